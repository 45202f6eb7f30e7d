/* HorizontalPodAutoscalers, and the ScaledObjects of KEDA. */
#include "kube/releases.h"
#include "object/recorder.h"

enum { MOST_OF_KEDA = 100 };

static void check_target(const field *target, const char *name, const char *resource)
{
    const field value = qty_field(target, name);
    const resource_name about = name_of(resource, strlen(resource));
    qty_quantity amount = {0};

    if (value.node && qty_read_amount(&amount, &value, &about, AMOUNTS_WRITTEN) &&
        qty_sign(&amount) <= 0)
        qty_report_at(&value, INVALID_AUTOSCALER, "a target's %s must be above zero", name);
    qty_clear(&amount);
}

static void check_metrics(const field *spec, bool has_typed_targets)
{
    static const char *const sources[] = {"resource", "containerResource", "pods", "object",
                                          "external"};
    const field metrics = qty_array_field(spec, "metrics");

    for (field metric = {0}; qty_next_object(&metrics, &metric);) {
        for (size_t i = 0; i < COUNT_OF(sources); i++) {
            const field source = qty_object_field(&metric, sources[i]);
            const field target = qty_object_field(&source, "target");
            const char *resource = qty_field_is(&source, "name", "cpu")      ? "cpu"
                                   : qty_field_is(&source, "name", "memory") ? "memory"
                                                                             : "target";

            if (source.node && has_typed_targets && !qty_field(&target, "type").node)
                qty_report_at(&target, INVALID_AUTOSCALER,
                              "a metric needs a target with a type; since autoscaling/v2beta2 its "
                              "amount goes there");
            check_target(&target, "value", resource);
            check_target(&target, "averageValue", resource);
        }
    }
    qty_check_amount_field(spec, "behavior.scaleUp.tolerance", "tolerance");
    qty_check_amount_field(spec, "behavior.scaleDown.tolerance", "tolerance");
}

/** An annotation makes KEDA hold a workload at a number of pods. */
static void read_pause(autoscaler_record *out, const field *annotations)
{
    const field value = qty_member(annotations, "autoscaling.keda.sh/paused-replicas");
    const slice text = qty_text(&value);
    qty_int_or_percent pods;

    if (qty_percent_parse(&pods, text.text, text.length, QTY_PERCENT_ALLOW_INTEGER) == QTY_OK &&
        !pods.is_percent && pods.value >= 0)
        out->fewest = out->most = pods.value;
}

static bool has_metric_of_no_pod(const field *spec)
{
    const field metrics = qty_array_field(spec, "metrics");

    for (field metric = {0}; qty_next_object(&metrics, &metric);)
        if (qty_field_is(&metric, "type", "Object") || qty_field_is(&metric, "type", "External"))
            return true;
    return false;
}

static void check_reference(const field *spec, qty_release release)
{
    static const char *const needed[] = {"kind", "name", "apiVersion"};
    const field target = qty_object_field(spec, "scaleTargetRef");
    const bool needs_version = follows(release, TARGET_NEEDS_API_VERSION) &&
                               !qty_field_is(&target, "kind", "ReplicationController");

    for (size_t i = 0; i < COUNT_OF(needed) - !needs_version; i++)
        if (qty_text_field(&target, needed[i]).length == 0)
            qty_report_at(&target, INVALID_AUTOSCALER, "scaleTargetRef needs its %s", needed[i]);
}

/** Gives the upper bound, or UNSTATED if that is not allowed. */
static int64_t read_most(const field *spec, const char *name, int64_t usual, int64_t fewest)
{
    const field lenient = leniently(spec), value = qty_field(&lenient, name);
    const int64_t most = qty_count_field(&lenient, name, usual);

    if (most >= fewest && most > 0)
        return most;
    qty_report_at(&value, INVALID_AUTOSCALER, "%s must be at least %lld", name,
                  (long long)(fewest > 0 ? fewest : 1));
    return UNSTATED;
}

static void read_horizontal(autoscaler_record *out, const field *root, const field *spec,
                            qty_release release)
{
    const field lenient = leniently(spec), lower = qty_field(&lenient, "minReplicas");

    out->fewest = qty_count_field(spec, "minReplicas", 1);
    out->most = read_most(spec, "maxReplicas", 0, out->fewest);
    if (out->fewest == 0 && !follows(release, SCALES_TO_ZERO))
        qty_report_at(&lower, INVALID_AUTOSCALER, "minReplicas must be at least 1");
    else if (out->fewest == 0 && !has_metric_of_no_pod(&lenient))
        qty_report_at(&lower, INVALID_AUTOSCALER,
                      "minReplicas may be 0 only with an Object or External metric");
    check_reference(&lenient, release);
    check_metrics(&lenient, !qty_field_is(root, "apiVersion", "autoscaling/v2beta1"));
}

void qty_check_autoscaler(const field *root, qty_release release)
{
    const field spec = qty_object_field(root, "spec");

    read_horizontal(&(autoscaler_record){0}, root, &spec, release);
}

void qty_read_autoscaler(const recorder *into, const field *root)
{
    autoscaler_record *out = (autoscaler_record *)into->id;
    const field spec = qty_object_field(root, "spec");
    const field target = qty_object_field(&spec, "scaleTargetRef");

    out->wakes = out->id.rules->role == ROLE_SCALED_OBJECT;
    out->target.type = qty_read_type(into->known, &target, out->wakes ? "Deployment" : "");
    out->target.name = qty_share_field(into, &target, "name");
    if (!out->wakes) {
        read_horizontal(out, root, &spec, into->known->release);
        return;
    }
    out->fewest = qty_count_field(&spec, "minReplicaCount", 0);
    out->most = read_most(&spec, "maxReplicaCount", MOST_OF_KEDA, out->fewest);
    read_pause(out, &into->annotations);
}
