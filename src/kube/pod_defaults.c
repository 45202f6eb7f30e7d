/* What the API server does to the resources of a new pod. */
#include "kube/pod.h"

/** A copy of the pod being changed. After a failure every step does nothing. */
typedef struct {
    qty_pod pod;
    qty_status status;
} admission;

typedef bool name_filter(const resource_name *name);

static bool any_name(const resource_name *name)
{
    (void)name;
    return true;
}

/** Gives `list` each wanted amount of `defaults` that it lacks, as stored. */
static void fill(admission *a, qty_list **list, const qty_list *defaults, name_filter *wanted)
{
    for (size_t i = 0; a->status == QTY_OK && i < list_count(defaults); i++) {
        const table_entry *entry = list_at(defaults, i);
        qty_quantity amount = {0};

        if (!wanted(&entry->name) || list_find(*list, &entry->name))
            continue;
        a->status = round_as_stored(&amount, &entry->amount);
        if (a->status == QTY_OK)
            a->status = qty_pod_put(&a->pod, list, &entry->name, amount);
    }
}

static void round_lists(admission *a, qty_list **lists, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; a->status == QTY_OK && j < list_count(lists[i]); j++) {
            qty_quantity *amount = &lists[i]->contents.entries[j].amount;

            a->status = round_as_stored(amount, amount);
        }
}

static void apply_limit_range(admission *a, qty_list **lists, const qty_limit_range *range)
{
    const qty_list *const limits[] = {range->default_limits, range->max};
    const qty_list *const requests[] = {range->default_requests, limits[0], limits[1], range->min};

    for (size_t i = 0; i < COUNT_OF(limits); i++)
        fill(a, &lists[QTY_FIELD_LIMITS], limits[i], any_name);
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        fill(a, &lists[QTY_FIELD_REQUESTS], requests[i], any_name);
}

/** Gives a pod-level list each wanted total of the containers that it lacks, unless `except` has
    the name. */
static void fill_from_containers(admission *a, qty_pod_field field, name_filter *wanted,
                                 const qty_list *except)
{
    const uint32_t containers_only = QTY_POD_SKIP_POD_LEVEL | QTY_POD_EXCLUDE_OVERHEAD;
    qty_list totals = {0};

    if (a->status == QTY_OK)
        a->status = field == QTY_FIELD_LIMITS
                        ? qty_pod_limits(&totals, &a->pod, containers_only)
                        : qty_pod_requests(&totals, &a->pod, NULL, containers_only);
    for (size_t i = 0; i < list_count(except); i++)
        qty_list_remove(&totals, list_at(except, i)->name.text, list_at(except, i)->name.length);
    fill(a, &a->pod.lists[field], &totals, wanted);
    list_release(&totals);
}

static void default_pod_level(admission *a)
{
    qty_list **requests = &a->pod.lists[QTY_FIELD_REQUESTS];
    qty_list **limits = &a->pod.lists[QTY_FIELD_LIMITS];

    if (list_count(*requests) + list_count(*limits) > 0)
        fill_from_containers(a, QTY_FIELD_LIMITS, is_hugepages, *requests);
    if (list_count(*limits) > 0) {
        fill_from_containers(a, QTY_FIELD_REQUESTS, is_cpu_or_memory, NULL);
        fill(a, requests, *limits, is_pod_level_name);
    }
}

qty_status qty_pod_apply_defaults(qty_pod *pod, const qty_limit_range *ranges, size_t range_count)
{
    admission a = {0};

    a.status = qty_pod_draft(&a.pod, pod);
    round_lists(&a, a.pod.lists, POD_FIELDS);
    for (size_t i = 0; i < a.pod.count; i++) {
        qty_list **lists = a.pod.containers[i].lists;

        round_lists(&a, lists, CONTAINER_FIELDS);
        fill(&a, &lists[QTY_FIELD_REQUESTS], lists[QTY_FIELD_LIMITS], any_name);
    }
    /* The server sets its defaults as it decodes a pod: before admission, and again from storage.
     */
    default_pod_level(&a);
    for (size_t i = 0; i < a.pod.count; i++)
        for (size_t j = 0; j < range_count; j++)
            apply_limit_range(&a, a.pod.containers[i].lists, &ranges[j]);
    default_pod_level(&a);
    return qty_pod_finish(pod, &a.pod, a.status);
}
