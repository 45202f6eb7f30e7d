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

static void round_lists(pod_edit *e, size_t owner, qty_pod_field count)
{
    for (qty_pod_field field = 0; field < count; field++) {
        const qty_list *list = lists_of(e->original, owner)[field];

        for (size_t i = 0; i < list_count(list); i++) {
            const table_entry *entry = list_at(list, i);

            if (!is_inline(&entry->amount) || amount_of(&entry->amount).scale < MILLI_SCALE)
                qty_edit_put(e, owner, field, &entry->name, &entry->amount);
        }
    }
}

static void apply_limit_range(pod_edit *e, size_t owner, const qty_limit_range *range)
{
    const qty_list *const limits[] = {range->default_limits, range->max};
    const qty_list *const requests[] = {range->default_requests, limits[0], limits[1], range->min};

    for (size_t i = 0; i < COUNT_OF(limits); i++)
        fill(e, owner, QTY_FIELD_LIMITS, limits[i], any_name);
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        fill(e, owner, QTY_FIELD_REQUESTS, requests[i], any_name);
}

/** Gives a pod-level list each wanted total of the containers that it lacks, unless `except` has
    the name. */
static void fill_from_containers(pod_edit *e, qty_pod_field field, name_filter *wanted,
                                 const qty_list *except)
{
    const uint32_t containers_only = QTY_POD_SKIP_POD_LEVEL | QTY_POD_EXCLUDE_OVERHEAD;
    qty_list totals = {0};

    if (e->status == QTY_OK)
        e->status = field == QTY_FIELD_LIMITS
                        ? qty_pod_limits(&totals, &e->draft, containers_only)
                        : qty_pod_requests(&totals, &e->draft, NULL, containers_only);
    for (size_t i = 0; i < list_count(except); i++)
        qty_list_remove(&totals, list_at(except, i)->name.text, list_at(except, i)->name.length);
    fill(e, POD_LEVEL, field, &totals, wanted);
    list_release(&totals);
}

static void default_pod_level(pod_edit *e)
{
    qty_list *const *lists = e->draft.lists;

    if (list_count(lists[QTY_FIELD_REQUESTS]) + list_count(lists[QTY_FIELD_LIMITS]) > 0)
        fill_from_containers(e, QTY_FIELD_LIMITS, is_hugepages, lists[QTY_FIELD_REQUESTS]);
    if (list_count(lists[QTY_FIELD_LIMITS]) > 0) {
        fill_from_containers(e, QTY_FIELD_REQUESTS, is_cpu_or_memory, NULL);
        fill(e, POD_LEVEL, QTY_FIELD_REQUESTS, lists[QTY_FIELD_LIMITS], is_pod_level_name);
    }
}

qty_status qty_pod_apply_defaults(qty_pod *pod, const qty_limit_range *ranges, size_t range_count)
{
    pod_edit e = start_edit(pod);

    round_lists(&e, POD_LEVEL, POD_FIELDS);
    for (size_t i = 0; i < pod->count; i++) {
        round_lists(&e, i, CONTAINER_FIELDS);
        fill(&e, i, QTY_FIELD_REQUESTS, pod->containers[i].lists[QTY_FIELD_LIMITS], any_name);
    }
    /* The server sets its defaults as it decodes a pod: before admission, and again from storage.
     */
    default_pod_level(&e);
    for (size_t i = 0; i < pod->count; i++)
        for (size_t j = 0; j < range_count; j++)
            apply_limit_range(&e, i, &ranges[j]);
    default_pod_level(&e);
    return qty_edit_finish(&e);
}
