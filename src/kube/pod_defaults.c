/* What the API server does to the resources of a new pod. */
#include "kube/pod_edit.h"

typedef bool name_filter(const resource_name *name);

static bool any_name(const resource_name *name)
{
    (void)name;
    return true;
}

/** Gives a list each wanted amount of `defaults` that it lacks. */
static void fill(pod_edit *e, size_t owner, qty_pod_field field, const qty_list *defaults,
                 name_filter *wanted)
{
    for (size_t i = 0; e->status == QTY_OK && i < list_count(defaults); i++) {
        const table_entry *entry = list_at(defaults, i);

        if (!list_find(lists_of(&e->draft, owner)[field], &entry->name) && wanted(&entry->name))
            qty_edit_put(e, owner, field, &entry->name, &entry->amount);
    }
}

void qty_edit_fill(pod_edit *e, size_t owner, qty_pod_field field, const qty_list *defaults)
{
    fill(e, owner, field, defaults, any_name);
}

static void round_lists(pod_edit *e, size_t owner, qty_pod_field count)
{
    for (qty_pod_field field = 0; field < count; field++) {
        const qty_list *list = lists_of(&e->draft, owner)[field];

        for (size_t i = 0; i < list_count(list); i++) {
            const table_entry *entry = list_at(list, i);

            if (UNLIKELY(!is_inline(&entry->amount) ||
                         amount_of(&entry->amount).scale < MILLI_SCALE))
                qty_edit_put(e, owner, field, &entry->name, &entry->amount);
        }
    }
}

static bool can_be_requested(const resource_name *name)
{
    return !is_swap_or_pids(name);
}

/** Sets the all-zero `totals` to the containers'. */
static void add_up(pod_edit *e, qty_list *totals, qty_pod_field field)
{
    if (e->status == QTY_OK)
        e->status = containers_total(totals, &e->draft, field);
}

/** A limit of hugepages follows the containers', unless the pod level requests them. */
static void default_hugepage_limits(pod_edit *e)
{
    const qty_list *requests = e->draft.lists[QTY_FIELD_REQUESTS];
    qty_list totals = {0};

    add_up(e, &totals, QTY_FIELD_LIMITS);
    for (size_t i = 0; i < list_count(requests); i++)
        qty_list_remove(&totals, list_at(requests, i)->name.text,
                        list_at(requests, i)->name.length);
    fill(e, POD_LEVEL, QTY_FIELD_LIMITS, &totals, is_hugepages);
    list_release(&totals);
}

static void default_requests(pod_edit *e)
{
    qty_list totals = {0};

    add_up(e, &totals, QTY_FIELD_REQUESTS);
    fill(e, POD_LEVEL, QTY_FIELD_REQUESTS, &totals, is_cpu_or_memory);
    fill(e, POD_LEVEL, QTY_FIELD_REQUESTS, e->draft.lists[QTY_FIELD_LIMITS], is_pod_level_name);
    list_release(&totals);
}

/** Where every container has a limit, the pod's is their total, and no less than its request. */
static void default_limits(pod_edit *e)
{
    const qty_pod *pod = &e->draft;
    const qty_list *requests = pod->lists[QTY_FIELD_REQUESTS];
    qty_list totals = {0};

    add_up(e, &totals, QTY_FIELD_LIMITS);
    for (size_t i = 0; i < list_count(requests); i++) {
        const resource_name *name = &list_at(requests, i)->name;
        const qty_quantity *request = &list_at(requests, i)->amount,
                           *total = list_find(&totals, name);

        if (total && is_pod_level_name(name) && !list_find(pod->lists[QTY_FIELD_LIMITS], name) &&
            qty_containers_with_limit(pod, name, true) == pod->count)
            qty_edit_put(e, POD_LEVEL, QTY_FIELD_LIMITS, name,
                         qty_cmp(request, total) > 0 ? request : total);
    }
    list_release(&totals);
}

static void default_pod_level(pod_edit *e)
{
    qty_list *const *lists = e->draft.lists;
    const bool is_recent = pod_follows(&e->draft, DEFAULTS_POD_LEVEL_ONCE);

    if (list_count(lists[QTY_FIELD_REQUESTS]) + list_count(lists[QTY_FIELD_LIMITS]) == 0 ||
        (pod_follows(&e->draft, SKIPS_UNSET_POD_LEVEL) && !has_pod_level(&e->draft)))
        return;
    default_hugepage_limits(e);
    if (is_recent || list_count(lists[QTY_FIELD_LIMITS]) > 0)
        default_requests(e);
    if (is_recent)
        default_limits(e);
}

static void keep_as_stored(pod_edit *e)
{
    if (!pod_follows(&e->draft, HAS_POD_LEVEL)) {
        e->draft.lists[QTY_FIELD_REQUESTS] = e->draft.lists[QTY_FIELD_LIMITS] = NULL;
        e->draft.details.seen = (first_sight){0};
    }
    round_lists(e, POD_LEVEL, POD_FIELDS);
    for (size_t i = 0; i < e->draft.count; i++)
        round_lists(e, i, CONTAINER_FIELDS);
}

void qty_default_on_arrival(pod_edit *e)
{
    const qty_pod *pod = e->original;

    keep_as_stored(e);
    for (size_t i = 0; i < pod->count; i++)
        fill(e, i, QTY_FIELD_REQUESTS, pod->containers[i].lists[QTY_FIELD_LIMITS],
             pod_follows(&e->draft, HAS_LIMIT_ONLY_RESOURCES) ? can_be_requested : any_name);
    /* 1.34 does this whenever it decodes a pod: before admission, and again from storage. */
    if (!pod_follows(&e->draft, DEFAULTS_POD_LEVEL_ONCE))
        default_pod_level(e);
}

void qty_default_from_range(pod_edit *e, const qty_limit_range *range)
{
    const qty_list *const limits[] = {range->default_limits, range->max};
    const qty_list *const requests[] = {range->default_requests, limits[0], limits[1], range->min};

    for (size_t owner = 0; owner < e->draft.count; owner++) {
        for (size_t i = 0; i < COUNT_OF(limits); i++)
            qty_edit_fill(e, owner, QTY_FIELD_LIMITS, limits[i]);
        for (size_t i = 0; i < COUNT_OF(requests); i++)
            qty_edit_fill(e, owner, QTY_FIELD_REQUESTS, requests[i]);
    }
}

void qty_default_for_storage(pod_edit *e)
{
    qty_pod *pod = &e->draft;

    if (!pod_follows(pod, DEFAULTS_POD_LEVEL_ONCE) && has_pod_level(pod)) {
        pod->details.seen.is_best_effort |= qty_pod_qos(pod) == QTY_QOS_BEST_EFFORT;
        pod->details.seen.lacks_cpu_and_memory |= !names_cpu_or_memory(pod->lists);
    }
    default_pod_level(e);
}

qty_status qty_pod_apply_defaults(qty_pod *pod, const qty_limit_range *ranges, size_t range_count)
{
    pod_edit e = start_edit(pod);

    qty_default_on_arrival(&e);
    for (size_t i = 0; i < range_count; i++)
        qty_default_from_range(&e, &ranges[i]);
    qty_default_for_storage(&e);
    return qty_edit_finish(&e);
}

qty_status qty_decode_pod(qty_pod *pod)
{
    pod_edit e = start_edit(pod);

    qty_default_on_arrival(&e);
    return qty_edit_finish(&e);
}

qty_status qty_store_template(qty_pod *pod)
{
    pod_edit e = start_edit(pod);

    keep_as_stored(&e);
    return qty_edit_finish(&e);
}
