#include "manifest/cost.h"

static pairs overhead_of(inventory *all, const pod_spec *spec)
{
    if (has_pairs(spec->overhead) || !spec->runtime_class || spec->is_admitted)
        return spec->overhead;

    const pairs *fixed =
        *inventory_slot(all, SLOT_OVERHEAD, KIND_RUNTIME_CLASS, NULL, spec->runtime_class);

    return fixed ? *fixed : spec->overhead;
}

/** The library limits a pod's containers times its resource names, and says so here. */
static void must_fit(qty_status status, const workload *subject)
{
    const place *where = &subject->id.where;

    if (status != QTY_OK)
        die("%s%s: %s: %s", where->file->name, position_phrase(where->at).text,
            describe(&subject->id).text, qty_status_text(status));
}

static qty_status add_container(const pod_cost *cost, const container *source, size_t index)
{
    qty_status status = qty_pod_add_container(cost->pod, source->kind, NULL, NULL);

    for (qty_pod_field field = 0; status == QTY_OK && field < CONTAINER_FIELDS; field++)
        if (pairs_to_list(cost->scratch, source->lists[field]))
            status = qty_pod_set_container_list(cost->pod, index, field, cost->scratch);
    return status;
}

static qty_status set_pod_list(const pod_cost *cost, qty_pod_field field, pairs amounts)
{
    return pairs_to_list(cost->scratch, amounts) ? qty_pod_set_list(cost->pod, field, cost->scratch)
                                                 : QTY_OK;
}

void measure_pod(pod_cost *cost, inventory *all, const workload *subject)
{
    const pod_spec *spec = &subject->pod;
    const namespace_contents *home = subject->id.home;
    const size_t range_count = spec->is_admitted ? 0 : home->defaults.count;

    if (!cost->scratch)
        *cost = (pod_cost){.requests = new_list(), .limits = new_list(), .scratch = new_list()};
    qty_pod_free(cost->pod);
    must(qty_pod_new(&cost->pod));
    for (size_t i = 0; i < spec->container_count; i++)
        must_fit(add_container(cost, &spec->containers[i], i), subject);
    must_fit(set_pod_list(cost, QTY_FIELD_REQUESTS, spec->requests), subject);
    must_fit(set_pod_list(cost, QTY_FIELD_LIMITS, spec->limits), subject);
    must_fit(set_pod_list(cost, QTY_FIELD_OVERHEAD, overhead_of(all, spec)), subject);
    qty_pod_set_resize_infeasible(cost->pod, spec->resize_is_infeasible);
    must_fit(qty_pod_apply_defaults(cost->pod, home->defaults.items, range_count), subject);
    must_fit(qty_pod_requests(cost->requests, cost->pod, NULL, COST_FLAGS), subject);
    must_fit(qty_pod_limits(cost->limits, cost->pod, COST_FLAGS), subject);
}

void pod_cost_free(pod_cost *cost)
{
    qty_pod_free(cost->pod);
    qty_list_free(cost->requests);
    qty_list_free(cost->limits);
    qty_list_free(cost->scratch);
}

void add_amount(qty_list *total, const char *name, size_t length, const qty_quantity *each,
                int64_t copies)
{
    const qty_quantity *before = qty_list_get(total, name, length);
    qty_quantity sum = {0};

    must(qty_mul_int64(&sum, each, copies));
    if (before)
        must(qty_add(&sum, before, &sum));
    must(qty_list_set(total, name, length, &sum));
    qty_clear(&sum);
}

void add_amounts(qty_list *total, const qty_list *each, int64_t copies)
{
    const qty_quantity *amount;
    const char *name;
    size_t length;

    for (size_t i = 0; (amount = qty_list_at(each, i, &name, &length)); i++)
        add_amount(total, name, length, amount, copies);
}
