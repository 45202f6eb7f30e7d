/* Changing a pod's cpu and memory. The work is done on a copy that has its defaults. */
#include <quantity/scaling.h>

#include "kube/pod_edit.h"
#include "kube/report.h"

typedef struct {
    resource_name name;
    qty_quantity step;
} scalable;

typedef struct {
    report out;
    qty_pod before, after;
    scalable resources[2];
    qty_qos qos;
} scaling;

static void start(scaling *s, const qty_pod *pod)
{
    *s = (scaling){.resources = {{NAME("cpu"), {1, MILLI_SCALE, QTY_DECIMAL_SI}},
                                 {NAME("memory"), {1 << 20, 0, QTY_BINARY_SI}}}};
    if (succeeds(&s->out, qty_pod_draft(&s->before, pod)) &&
        succeeds(&s->out, qty_pod_apply_defaults(&s->before, NULL, 0)))
        succeeds(&s->out, qty_pod_draft(&s->after, &s->before));
    s->qos = qty_pod_qos(&s->before);
}

/** NULL unless the amount is there and above zero. */
static const qty_quantity *amount_in(qty_pod *pod, size_t owner, qty_pod_field which,
                                     const scalable *resource)
{
    const qty_quantity *amount = list_find(lists_of(pod, owner)[which], &resource->name);

    return amount && qty_sign(amount) > 0 ? amount : NULL;
}

/** Sets an amount to a ratio of another, in whole steps. */
static void put_ratio(scaling *s, size_t owner, qty_pod_field which, const scalable *resource,
                      const qty_quantity *amount, int64_t numerator, int64_t denominator)
{
    qty_quantity result = {0};

    if (succeeds(&s->out, qty_mul_ratio(&result, amount, numerator, denominator, &resource->step,
                                        QTY_ROUND_UP)) &&
        succeeds(&s->out, qty_set_format(&result, qty_get_format(&resource->step))))
        succeeds(&s->out, qty_pod_put(&s->after, &lists_of(&s->after, owner)[which],
                                      &resource->name, result));
    else
        qty_clear(&result);
}

static void copy_amount(scaling *s, size_t owner, qty_pod_field which, const scalable *resource,
                        const qty_quantity *amount)
{
    qty_quantity copy = {0};

    if (succeeds(&s->out, qty_copy(&copy, amount)))
        succeeds(&s->out,
                 qty_pod_put(&s->after, &lists_of(&s->after, owner)[which], &resource->name, copy));
}

/** Raises an amount that is there to `least`, which may be NULL. */
static void raise_to(scaling *s, size_t owner, qty_pod_field which, const scalable *resource,
                     const qty_quantity *least)
{
    const qty_quantity *amount = list_find(lists_of(&s->after, owner)[which], &resource->name);

    if (amount && least && qty_cmp(amount, least) < 0)
        put_ratio(s, owner, which, resource, least, 1, 1);
}

/** Whether the class rests on a request that equals its limit. */
static bool is_tied(scaling *s, size_t owner, const scalable *resource)
{
    const qty_quantity *request = amount_in(&s->before, owner, QTY_FIELD_REQUESTS, resource);
    const qty_quantity *limit = amount_in(&s->before, owner, QTY_FIELD_LIMITS, resource);

    return s->qos == QTY_QOS_GUARANTEED && request && limit && qty_cmp(request, limit) == 0;
}

static void follow_request(scaling *s, size_t owner, const scalable *resource)
{
    const qty_quantity *request = amount_in(&s->after, owner, QTY_FIELD_REQUESTS, resource);

    if (request && is_tied(s, owner, resource))
        copy_amount(s, owner, QTY_FIELD_LIMITS, resource, request);
    else
        raise_to(s, owner, QTY_FIELD_LIMITS, resource, request);
}

/** Raises a limit to `least`, which may be NULL, and with it a request that is tied to it. */
static void raise_limit(scaling *s, size_t owner, const scalable *resource,
                        const qty_quantity *least)
{
    raise_to(s, owner, QTY_FIELD_LIMITS, resource, least);
    if (is_tied(s, owner, resource))
        raise_to(s, owner, QTY_FIELD_REQUESTS, resource,
                 amount_in(&s->after, owner, QTY_FIELD_LIMITS, resource));
}

static void follow_containers(scaling *s, const scalable *resource)
{
    qty_list totals = {0};

    succeeds(&s->out, containers_total(&totals, &s->after, QTY_FIELD_REQUESTS));
    raise_to(s, POD_LEVEL, QTY_FIELD_REQUESTS, resource, list_find(&totals, &resource->name));
    follow_request(s, POD_LEVEL, resource);
    for (size_t i = 0; i < s->after.count; i++)
        if (s->after.containers[i].kind == QTY_CONTAINER_APP ||
            pod_follows(&s->after, BOUNDS_INIT_LIMITS))
            raise_limit(s, POD_LEVEL, resource,
                        amount_in(&s->after, i, QTY_FIELD_LIMITS, resource));
    list_release(&totals);
}

static bool has_changed(scaling *s, size_t owner, qty_pod_field which, const scalable *resource)
{
    const qty_quantity *before = amount_in(&s->before, owner, which, resource);
    const qty_quantity *after = amount_in(&s->after, owner, which, resource);

    return after && (!before || qty_cmp(before, after) != 0);
}

static bool has_moved(scaling *s, size_t owner, const scalable *resource)
{
    return has_changed(s, owner, QTY_FIELD_REQUESTS, resource) ||
           has_changed(s, owner, QTY_FIELD_LIMITS, resource);
}

/** Where a request has met its limit and made the pod Guaranteed, that limit moves up a step. */
static void keep_gap(scaling *s, size_t owner, const scalable *resource)
{
    const qty_quantity *limit = amount_in(&s->after, owner, QTY_FIELD_LIMITS, resource);
    qty_quantity higher = {0};

    if (limit && has_moved(s, owner, resource) && s->qos == QTY_QOS_BURSTABLE &&
        qty_pod_qos(&s->after) == QTY_QOS_GUARANTEED &&
        succeeds(&s->out, qty_add(&higher, limit, &resource->step)))
        put_ratio(s, owner, QTY_FIELD_LIMITS, resource, &higher, 1, 1);
    qty_clear(&higher);
}

static void write_back(pod_edit *e, scaling *s, size_t owner, const scalable *resource)
{
    for (qty_pod_field which = QTY_FIELD_REQUESTS; which <= QTY_FIELD_LIMITS; which++)
        if (amount_in(&s->after, owner, which, resource))
            qty_edit_put(e, owner, which, &resource->name,
                         amount_in(&s->after, owner, which, resource));
}

/** Completes the change, gives it to `pod`, and releases `s`. */
static qty_status finish(scaling *s, qty_pod *pod)
{
    pod_edit e = start_edit(pod);

    for (size_t i = 0; s->out.status == QTY_OK && i < COUNT_OF(s->resources); i++)
        follow_containers(s, &s->resources[i]);
    for (size_t i = 0; s->out.status == QTY_OK && i < COUNT_OF(s->resources); i++) {
        const scalable *resource = &s->resources[i];
        bool is_touched = has_moved(s, POD_LEVEL, resource);

        for (size_t owner = 0; owner < pod->count; owner++) {
            if (!has_moved(s, owner, resource))
                continue;
            if (!has_pod_level(&s->after))
                keep_gap(s, owner, resource);
            write_back(&e, s, owner, resource);
            is_touched = true;
        }
        keep_gap(s, POD_LEVEL, resource);
        /* Left to its defaults, the pod level would follow the containers, and might change class.
         */
        if (is_touched)
            write_back(&e, s, POD_LEVEL, resource);
    }
    if (qty_pod_qos(&s->after) != s->qos)
        succeeds(&s->out, QTY_ERROR_ARGUMENT);
    if (e.status == QTY_OK)
        e.status = s->out.status;
    qty_pod_release(&s->before);
    qty_pod_release(&s->after);
    return qty_edit_finish(&e);
}

static void scale_holder(scaling *s, size_t owner, const scalable *resource, const int64_t ratio[2],
                         uint32_t flags)
{
    const container *c = owner == POD_LEVEL ? NULL : &s->before.containers[owner];
    const bool is_resize = c && !(flags & QTY_SCALE_NEW_POD);
    const bool keeps_limit = is_resize && ratio[0] < ratio[1] &&
                             name_is(&resource->name, NAME("memory")) &&
                             !may_lower_memory_limit(&s->before, c);
    const qty_quantity *request = amount_in(&s->before, owner, QTY_FIELD_REQUESTS, resource);
    const qty_quantity *limit = amount_in(&s->before, owner, QTY_FIELD_LIMITS, resource);

    if ((is_resize && !is_resizable(&s->before, c)) || (keeps_limit && is_tied(s, owner, resource)))
        return;
    if (request)
        put_ratio(s, owner, QTY_FIELD_REQUESTS, resource, request, ratio[0], ratio[1]);
    if (limit && !keeps_limit && !(flags & QTY_SCALE_KEEP_LIMITS))
        put_ratio(s, owner, QTY_FIELD_LIMITS, resource, limit, ratio[0], ratio[1]);
    follow_request(s, owner, resource);
}

qty_status qty_pod_scale(qty_pod *pod, int64_t cpu, int64_t memory, int64_t denominator,
                         uint32_t flags)
{
    const int64_t ratios[][2] = {{cpu, denominator}, {memory, denominator}};
    scaling s;

    if (cpu <= 0 || memory <= 0 || denominator <= 0 ||
        flags & ~(uint32_t)(QTY_SCALE_KEEP_LIMITS | QTY_SCALE_NEW_POD))
        return QTY_ERROR_ARGUMENT;
    start(&s, pod);
    for (size_t i = 0; s.out.status == QTY_OK && i < COUNT_OF(ratios); i++) {
        if (ratios[i][0] == denominator)
            continue;
        for (size_t owner = 0; owner < pod->count; owner++)
            scale_holder(&s, owner, &s.resources[i], ratios[i], flags);
        scale_holder(&s, POD_LEVEL, &s.resources[i], ratios[i], flags);
    }
    return finish(&s, pod);
}

/** Whether the release refuses what has been done to a container, as a resize. */
static bool is_refused(scaling *s, size_t index, const scalable *resource)
{
    const container *c = &s->before.containers[index];
    const qty_quantity *before = amount_in(&s->before, index, QTY_FIELD_LIMITS, resource);
    const qty_quantity *after = amount_in(&s->after, index, QTY_FIELD_LIMITS, resource);

    if (!is_resizable(&s->before, c))
        return has_moved(s, index, resource);
    return name_is(&resource->name, NAME("memory")) && !may_lower_memory_limit(&s->before, c) &&
           before && after && qty_cmp(after, before) < 0;
}

qty_status qty_pod_resize_container(qty_pod *pod, size_t index, const qty_list *requests)
{
    scaling s;

    for (size_t i = 0; i < list_count(requests); i++)
        if (!is_cpu_or_memory(&list_at(requests, i)->name) ||
            qty_sign(&list_at(requests, i)->amount) <= 0)
            return QTY_ERROR_ARGUMENT;
    if (index >= pod->count)
        return QTY_ERROR_ARGUMENT;
    start(&s, pod);
    for (size_t i = 0; s.out.status == QTY_OK && i < COUNT_OF(s.resources); i++) {
        const qty_quantity *request = list_find(requests, &s.resources[i].name);

        if (request) {
            put_ratio(&s, index, QTY_FIELD_REQUESTS, &s.resources[i], request, 1, 1);
            follow_request(&s, index, &s.resources[i]);
            succeeds(&s.out, is_refused(&s, index, &s.resources[i]) ? QTY_ERROR_ARGUMENT : QTY_OK);
        }
    }
    return finish(&s, pod);
}
