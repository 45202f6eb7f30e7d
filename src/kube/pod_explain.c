/* How one of a pod's totals came about. */
#include "kube/pod_query.h"

static bool is_limit(const qty_quantity *amount)
{
    return amount && qty_sign(amount) > 0;
}

static bool limits_every_container(const query *q, qty_pod_field view, const resource_name *name)
{
    if (view != q->spec && has_pod_status(q))
        return is_limit(list_find(q->pod->lists[view], name));
    for (size_t i = 0; i < q->pod->count; i++) {
        const container *c = &q->pod->containers[i];
        const bool has_only_spec = pod_follows(q->pod, TOTALS_LARGEST_SIZES) && !has_sizes(c);

        if (!is_limit(
                list_find(has_only_spec ? c->lists[q->spec] : container_list(q, c, view), name)))
            return false;
    }
    return true;
}

static bool is_bound(const query *q, const resource_name *name, const tally *total)
{
    /* Of any other resource a container gets only what it names. */
    if (!is_cpu_or_memory(name) && !name_is(name, NAME("ephemeral-storage")))
        return true;
    if (!is_limit(&total->amount))
        return false;
    return q->is_from_pod_level ||
           ((!counts_spec(q) || limits_every_container(q, QTY_FIELD_LIMITS, name)) &&
            (!has_flags(q, QTY_POD_USE_STATUS) ||
             limits_every_container(q, QTY_FIELD_ACTUATED_LIMITS, name)));
}

static qty_status explain(qty_explanation *out, query *q, resource_name name)
{
    tally total = qty_pod_total_of(q, &name);

    /* A removed container has no index for the caller. */
    if (total.source == QTY_SOURCE_INIT_CONTAINER && total.container >= q->pod->count)
        total = (tally){total.amount, QTY_SOURCE_STEADY_STATE, 0};

    const qty_explanation explanation = {
        .source = total.source,
        .is_bound = is_of_limits(q) && is_bound(q, &name, &total),
        .container = total.container,
        .overhead = overhead_on(q, &name, &total),
    };

    tally_clear(&total);
    if (q->status == QTY_OK)
        *out = explanation;
    return q->status;
}

qty_status qty_pod_explain_request(qty_explanation *out, const qty_pod *pod, const char *name,
                                   size_t name_length, const qty_list *missing, uint32_t flags)
{
    query q;

    start_query(&q, pod, QTY_FIELD_REQUESTS, missing, flags);
    return explain(out, &q, name_of(name, name_length));
}

qty_status qty_pod_explain_limit(qty_explanation *out, const qty_pod *pod, const char *name,
                                 size_t name_length, uint32_t flags)
{
    query q;

    start_query(&q, pod, QTY_FIELD_LIMITS, NULL, flags);
    return explain(out, &q, name_of(name, name_length));
}
