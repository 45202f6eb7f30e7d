/* What a pod's own lists, and the rules that are new in 1.38, do to its containers' totals. */
#include "kube/pod_query.h"

static tally pod_list_total(query *q, qty_pod_field view, const resource_name *name)
{
    const qty_quantity *amount = list_find(q->pod->lists[view], name);

    return amount ? tally_of(amount, QTY_SOURCE_POD_LEVEL, &q->status) : (tally){0};
}

/* The kubelet reports the overhead as part of the amount. From 1.38 it is not counted twice. */
tally qty_pod_status_total(query *q, qty_pod_field view, const resource_name *name)
{
    const qty_quantity *overhead = list_find(q->pod->lists[QTY_FIELD_OVERHEAD], name);
    tally total = pod_list_total(q, view, name);

    if (overhead && is_named(&total) && pod_follows(q->pod, STATUS_HOLDS_OVERHEAD)) {
        keep_failure(&q->status, qty_sub(&total.amount, &total.amount, overhead));
        if (qty_sign(&total.amount) < 0)
            qty_clear(&total.amount);
    }
    return total;
}

static bool pod_level_has_status(const query *q)
{
    qty_list *const *lists = q->pod->lists;

    if (!has_flags(q, QTY_POD_USE_STATUS | QTY_POD_USE_POD_STATUS))
        return false;
    return q->pod->details.has_actuated || lists[QTY_FIELD_ACTUATED_REQUESTS] ||
           lists[QTY_FIELD_ACTUATED_LIMITS] ||
           (pod_follows(q->pod, STATUS_HOLDS_OVERHEAD) && !is_of_limits(q) &&
            lists[QTY_FIELD_ALLOCATED]);
}

static tally pod_level_total(query *q, const resource_name *name)
{
    if (!pod_level_has_status(q))
        return pod_list_total(q, q->spec, name);

    const bool needs_spec = pod_follows(q->pod, TOTALS_LARGEST_SIZES);

    if (needs_spec && !list_find(q->pod->lists[q->spec], name))
        return (tally){0};

    tally total = counts_spec(q) ? pod_list_total(q, q->spec, name) : (tally){0};
    tally actuated = qty_pod_status_total(q, actuated_field(q), name);
    tally allocated =
        is_of_limits(q) ? (tally){0} : qty_pod_status_total(q, QTY_FIELD_ALLOCATED, name);

    tally_keep_larger(&total, &actuated);
    tally_keep_larger(&total, &allocated);
    if (needs_spec)
        total.source = QTY_SOURCE_POD_LEVEL;
    return total;
}

void qty_apply_pod_level(query *q, tally *totals)
{
    if (has_flags(q, QTY_POD_SKIP_POD_LEVEL) ||
        !(is_pod_level_set(q->pod, QTY_FIELD_REQUESTS) || is_pod_level_set(q->pod, q->spec)))
        return;
    for (size_t i = 0; i < q->count; i++) {
        const resource_name *name = &q->names[i].name;
        const tally pod_level = is_pod_level_name(name) ? pod_level_total(q, name) : (tally){0};

        if (is_named(&pod_level)) {
            tally_clear(&totals[i]);
            totals[i] = pod_level;
            q->is_from_pod_level = true;
        }
    }
}

/** NULL where claims do not count. They are part of the status. */
static const qty_list *claimed(const query *q)
{
    if (!pod_follows(q->pod, COUNTS_EXTRA_STATUS) || !has_flags(q, QTY_POD_USE_STATUS))
        return NULL;
    return q->pod->lists[is_of_limits(q) ? FIELD_CLAIMED_LIMITS : FIELD_CLAIMED_REQUESTS];
}

void qty_add_claimed(query *q, tally *totals)
{
    for (size_t i = 0; claimed(q) && i < q->count; i++) {
        const qty_quantity *amount = list_find(claimed(q), &q->names[i].name);

        if (amount)
            tally_add(&totals[i], amount,
                      is_named(&totals[i]) ? totals[i].source : QTY_SOURCE_POD_LEVEL, &q->status);
    }
}

size_t qty_containers_with_limit(const qty_pod *pod, const resource_name *name, bool counts_zero)
{
    size_t count = 0;

    for (size_t i = 0; i < pod->count; i++) {
        const qty_quantity *limit = list_find(pod->containers[i].lists[QTY_FIELD_LIMITS], name);

        count += limit && (counts_zero || !qty_is_zero(limit));
    }
    return count;
}

/** One container without a cpu or memory limit leaves the pod without one. A claim raises a limit
    on ephemeral storage, but makes none. */
static bool is_unlimited(const query *q, const resource_name *name)
{
    if (is_cpu_or_memory(name))
        return qty_containers_with_limit(q->pod, name, false) < q->pod->count;
    return name_is(name, NAME("ephemeral-storage")) && list_count(claimed(q)) > 0 &&
           qty_containers_with_limit(q->pod, name, true) == 0;
}

void qty_leave_out_unbounded(query *q, tally *totals)
{
    for (size_t i = 0; i < q->count; i++) {
        const resource_name *name = &q->names[i].name;

        if (is_limit_only(q->pod, name) || (is_of_limits(q) && is_unlimited(q, name)))
            tally_clear(&totals[i]);
    }
}
