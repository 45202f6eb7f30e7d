/* The HorizontalPodAutoscaler's choice. Its ratios are doubles, whose rounding shows in the
   replicas (a ratio of 0.28 over 25 pods wants 8), so the same steps round here. */
#include <stdlib.h>

#include <quantity/autoscaling.h>

#include "list/diagnosis.h"
#include "node/units.h"

enum { PERCENT = 100 };

static const double DEFAULT_TOLERANCE = 0.1;

/** Pods in one state. The sums are in thousandths. */
typedef struct {
    int64_t pods, usage, requests;
} group;

struct qty_autoscaler {
    qty_target_kind kind;
    int64_t target; /**< A percentage, or thousandths. */
    int64_t min_replicas, max_replicas;
    double tolerance_down, tolerance_up;
    group measured, unready;
    group missing; /**< Its usage is the most that these pods are assumed to have. */
};

static bool has_one_value(const qty_autoscaler *autoscaler)
{
    return autoscaler->kind == QTY_TARGET_VALUE || autoscaler->kind == QTY_TARGET_VALUE_PER_REPLICA;
}

qty_status qty_autoscaler_new(qty_autoscaler **out, qty_target_kind kind,
                              const qty_quantity *target, int64_t min_replicas,
                              int64_t max_replicas)
{
    qty_autoscaler made = {.kind = kind,
                           .min_replicas = min_replicas,
                           .max_replicas = max_replicas,
                           .tolerance_down = DEFAULT_TOLERANCE,
                           .tolerance_up = DEFAULT_TOLERANCE};

    if (kind < QTY_TARGET_UTILIZATION || kind > QTY_TARGET_VALUE_PER_REPLICA ||
        qty_sign(target) <= 0 || min_replicas < 0 || max_replicas < min_replicas ||
        max_replicas == 0 || max_replicas > INT32_MAX)
        return QTY_ERROR_ARGUMENT;
    if (kind != QTY_TARGET_UTILIZATION) {
        if (qty_milli_value(target, &made.target) != QTY_OK)
            return QTY_ERROR_OVERFLOW;
    } else if (qty_as_int64(target, &made.target) != QTY_OK || made.target > INT32_MAX) {
        return QTY_ERROR_ARGUMENT;
    }

    qty_autoscaler *autoscaler = malloc(sizeof *autoscaler);
    if (!autoscaler)
        return QTY_ERROR_MEMORY;
    *autoscaler = made;
    *out = autoscaler;
    return QTY_OK;
}

void qty_autoscaler_free(qty_autoscaler *autoscaler)
{
    free(autoscaler);
}

/** The controller multiplies the canonical text's digits by its unit, and so rounds twice. */
static double tolerance_of(const qty_quantity *tolerance)
{
    static const double units[] = {1, 1e-3, 1e-6, 1e-9};
    int64_t digits = 0;

    if (!tolerance)
        return DEFAULT_TOLERANCE;
    for (int32_t i = 0; i < (int32_t)COUNT_OF(units); i++)
        if (qty_scaled_value(tolerance, i * MILLI_SCALE, QTY_ROUND_EXACT, &digits) == QTY_OK)
            return (double)digits * units[i];
    return qty_to_double(tolerance);
}

qty_status qty_autoscaler_set_tolerances(qty_autoscaler *autoscaler, const qty_quantity *down,
                                         const qty_quantity *up)
{
    if ((down && qty_sign(down) < 0) || (up && qty_sign(up) < 0))
        return QTY_ERROR_ARGUMENT;
    autoscaler->tolerance_down = tolerance_of(down);
    autoscaler->tolerance_up = tolerance_of(up);
    return QTY_OK;
}

static qty_status join(group *into, group more)
{
    if (__builtin_add_overflow(into->usage, more.usage, &more.usage) ||
        __builtin_add_overflow(into->requests, more.requests, &more.requests))
        return QTY_ERROR_OVERFLOW;
    more.pods += into->pods;
    *into = more;
    return QTY_OK;
}

/** A pod without a metric may be at its target, or use all that it requests if that is more. */
static qty_status assume_usage(const qty_autoscaler *autoscaler, group *pod)
{
    const int64_t percent = autoscaler->target > PERCENT ? autoscaler->target : PERCENT;

    if (autoscaler->kind != QTY_TARGET_UTILIZATION)
        pod->usage = autoscaler->target;
    else if (pod->requests <= INT64_MAX / percent)
        pod->usage = pod->requests * percent / PERCENT;
    else
        return QTY_ERROR_OVERFLOW;
    return QTY_OK;
}

qty_status qty_autoscaler_add_pod(qty_autoscaler *autoscaler, const qty_quantity *usage,
                                  const qty_quantity *request, uint32_t flags)
{
    group pod = {.pods = 1};
    qty_status status = QTY_OK;

    if ((flags & ~(uint32_t)QTY_AUTOSCALER_UNREADY) || (usage && has_one_value(autoscaler)))
        return QTY_ERROR_ARGUMENT;
    if (autoscaler->kind == QTY_TARGET_UTILIZATION)
        status = request ? count_units(request, MILLI_SCALE, &pod.requests) : QTY_ERROR_ARGUMENT;
    if (status != QTY_OK)
        return status;
    if (flags & QTY_AUTOSCALER_UNREADY)
        return join(&autoscaler->unready, pod);
    if (has_one_value(autoscaler))
        return join(&autoscaler->measured, pod);

    status = usage ? qty_milli_value(usage, &pod.usage) : assume_usage(autoscaler, &pod);
    return status == QTY_OK ? join(usage ? &autoscaler->measured : &autoscaler->missing, pod)
                            : status;
}

static bool is_tolerated(const qty_autoscaler *autoscaler, double ratio)
{
    const double lowest = 1 - autoscaler->tolerance_down, highest = 1 + autoscaler->tolerance_up;

    return lowest <= ratio && ratio <= highest;
}

/** Gives how the pods stand to the target. Their utilization or mean is truncated first. */
static qty_status ratio_of(const qty_autoscaler *autoscaler, const group *pods, double *ratio)
{
    if (pods->pods == 0 || (autoscaler->kind == QTY_TARGET_UTILIZATION && pods->requests == 0))
        return QTY_ERROR_ARGUMENT;

    int64_t level = pods->usage / pods->pods;
    if (autoscaler->kind == QTY_TARGET_UTILIZATION) {
        if (__builtin_mul_overflow(pods->usage, (int64_t)PERCENT, &level))
            return QTY_ERROR_OVERFLOW;
        level /= pods->requests;
        if (level < INT32_MIN || level > INT32_MAX)
            return QTY_ERROR_OVERFLOW;
    }
    *ratio = (double)level / (double)autoscaler->target;
    return QTY_OK;
}

/** Adds the pods whose usage is unknown, each as whatever speaks against a change by `ratio`. */
static qty_status add_doubts(const qty_autoscaler *autoscaler, double ratio, group *pods)
{
    const group idle = {.pods = autoscaler->missing.pods, .requests = autoscaler->missing.requests};

    if (ratio <= 1)
        return ratio < 1 ? join(pods, autoscaler->missing) : QTY_OK;

    const qty_status status = join(pods, idle);
    return status == QTY_OK ? join(pods, autoscaler->unready) : status;
}

static qty_status want_for_pods(const qty_autoscaler *autoscaler, int64_t current, int64_t *wanted)
{
    group pods = autoscaler->measured;
    double measured = 0, ratio = 0;
    qty_status status = ratio_of(autoscaler, &pods, &measured);

    if (status == QTY_OK)
        status = add_doubts(autoscaler, measured, &pods);
    if (status == QTY_OK)
        status = ratio_of(autoscaler, &pods, &ratio);
    *wanted = current;
    if (status != QTY_OK || is_tolerated(autoscaler, ratio) || (measured < 1) != (ratio < 1))
        return status;

    status = ceiling_of(ratio * (double)pods.pods, wanted);
    if (status != QTY_OK || *wanted < INT32_MIN || *wanted > INT32_MAX)
        return QTY_ERROR_OVERFLOW;
    /* Assumed usage may hold a change back, but never turn it round. */
    if (pods.pods > autoscaler->measured.pods && (ratio < 1) == (*wanted > current))
        *wanted = current;
    return QTY_OK;
}

static qty_status want_for_value(const qty_autoscaler *autoscaler, int64_t current,
                                 const qty_quantity *value, int64_t *wanted)
{
    int64_t reading = 0;
    const qty_status status = qty_milli_value(value, &reading);
    const double target = (double)autoscaler->target;
    double ratio = (double)reading / target, replicas = ratio;

    if (status != QTY_OK)
        return status;
    if (current > 0 && autoscaler->kind == QTY_TARGET_VALUE)
        replicas = ratio * (double)autoscaler->measured.pods;
    else if (current > 0)
        ratio = (double)reading / (target * (double)current);

    if (current > 0 && is_tolerated(autoscaler, ratio))
        replicas = (double)current;
    else if (current > 0 && autoscaler->kind == QTY_TARGET_VALUE &&
             autoscaler->measured.pods + autoscaler->unready.pods == 0)
        return QTY_ERROR_ARGUMENT;
    return ceiling_of(replicas < INT32_MAX ? replicas : INT32_MAX, wanted);
}

/** Why the metric gave no answer. */
static const char *obstacle(const qty_autoscaler *autoscaler, qty_status status)
{
    if (status == QTY_ERROR_OVERFLOW)
        return "the metric is too large";
    if (has_one_value(autoscaler))
        return "there are no pods";
    return autoscaler->measured.pods == 0 ? "no ready pod has a usage"
                                          : "the pods with a usage request nothing";
}

qty_status qty_autoscaler_replicas(const qty_autoscaler *autoscaler, int64_t current,
                                   const qty_quantity *value, int64_t *replicas,
                                   qty_diagnosis *diagnosis)
{
    const int64_t min = autoscaler->min_replicas, max = autoscaler->max_replicas;
    const bool is_off = current == 0 && (min > 0 || !value);
    int64_t wanted = current;

    if (current < 0)
        return diagnose(diagnosis, QTY_ERROR_ARGUMENT, 0, "negative replicas");
    if (has_one_value(autoscaler) != (value != NULL))
        return diagnose(diagnosis, QTY_ERROR_ARGUMENT, 0,
                        value ? "this target takes no value" : "this target needs a value");

    /* Replicas that are out of bounds move to the nearer one, whatever the metric says. */
    if (!is_off && current >= min && current <= max) {
        const qty_status status = value ? want_for_value(autoscaler, current, value, &wanted)
                                        : want_for_pods(autoscaler, current, &wanted);
        if (status != QTY_OK)
            return diagnose(diagnosis, status, 0, obstacle(autoscaler, status));
    }
    *replicas = is_off ? 0 : wanted < min ? min : wanted > max ? max : wanted;
    return diagnose(diagnosis, QTY_OK, 0, "");
}
