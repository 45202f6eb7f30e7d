/* Keeping a policy, and giving a pod its defaults. */
#include "kube/policy.h"

#include <stdlib.h>

#include "kube/pod_edit.h"

const char *const qty_range_fields[RANGE_LISTS] = {"min", "max", "default", "defaultRequest",
                                                   "maxLimitRequestRatio"};

qty_status qty_policy_new(qty_policy **out)
{
    qty_policy *policy = calloc(1, sizeof *policy);

    if (!policy)
        return QTY_ERROR_MEMORY;
    *out = policy;
    return QTY_OK;
}

void qty_range_item_release(range_item *item)
{
    for (range_list which = 0; which < RANGE_LISTS; which++)
        list_release(&item->lists[which]);
    free(item->nodes.items);
}

void qty_quota_release(quota *subject)
{
    list_release(&subject->hard);
    list_release(&subject->used);
    free(subject->nodes.items);
}

void qty_claim_release(claim *subject)
{
    list_release(&subject->requests);
    list_release(&subject->allocated);
    free(subject->nodes.items);
}

void qty_policy_release(qty_policy *policy)
{
    for (size_t i = 0; i < policy->ranges.count; i++)
        qty_range_item_release(&policy->ranges.items[i]);
    for (size_t i = 0; i < policy->quotas.count; i++)
        qty_quota_release(&policy->quotas.items[i]);
    for (size_t i = 0; i < policy->own_classes.runtimes.count; i++)
        list_release(&policy->own_classes.runtimes.items[i].overhead);
    free(policy->ranges.items);
    free(policy->quotas.items);
    free(policy->own_classes.runtimes.items);
    qty_arena_release(&policy->text);
}

void qty_policy_free(qty_policy *policy)
{
    if (policy)
        qty_policy_release(policy);
    free(policy);
}

qty_status qty_policy_set_release(qty_policy *policy, qty_release release)
{
    if (release < 0)
        return QTY_ERROR_ARGUMENT;
    policy->release = release;
    return QTY_OK;
}

/* By name, so that the order of adding does not matter. Within one name, the last item wins. */
qty_status qty_policy_take_ranges(qty_policy *policy, const range_item *items, size_t count)
{
    if (count == 0)
        return QTY_OK;
    if (!RESERVE(policy->ranges, count))
        return QTY_ERROR_MEMORY;

    range_item *ranges = policy->ranges.items;
    size_t at = policy->ranges.count;

    while (at > 0 && strcmp(ranges[at - 1].name, items->name) >= 0)
        at--;
    memmove(ranges + at + count, ranges + at, (policy->ranges.count - at) * sizeof *ranges);
    for (size_t i = 0; i < count; i++)
        ranges[at + i] = items[count - 1 - i];
    policy->ranges.count += count;
    return QTY_OK;
}

static void apply_runtime_class(pod_edit *e, const cluster_classes *classes)
{
    const char *name = pod_text(&e->draft, e->draft.details.runtime_class);

    for (size_t i = classes->runtimes.count; *name && i-- > 0;)
        if (list_count(e->draft.lists[QTY_FIELD_OVERHEAD]) == 0 &&
            strcmp(classes->runtimes.items[i].name, name) == 0)
            qty_edit_fill(e, POD_LEVEL, QTY_FIELD_OVERHEAD, &classes->runtimes.items[i].overhead);
}

qty_status qty_policy_apply_defaults(qty_pod *pod, const qty_policy *policy)
{
    const char *usual = classes_of(policy)->default_priority;
    pod_string priority = pod->details.priority_class;

    /* After a failure the pod keeps this text, but nothing refers to it. */
    if (usual && !priority && qty_pod_keep_text(pod, &priority, usual, strlen(usual)) != QTY_OK)
        return QTY_ERROR_MEMORY;

    pod_edit e = start_edit(pod);

    e.draft.release = policy->release;
    e.draft.details.priority_class = priority;
    qty_default_on_arrival(&e);
    apply_runtime_class(&e, classes_of(policy));
    for (size_t i = 0; i < policy->ranges.count; i++) {
        const qty_list *lists = policy->ranges.items[i].lists;

        if (strcmp(policy->ranges.items[i].type, "Container") == 0)
            qty_default_from_range(&e, &(qty_limit_range){&lists[RANGE_MIN], &lists[RANGE_MAX],
                                                          &lists[RANGE_DEFAULT],
                                                          &lists[RANGE_DEFAULT_REQUEST]});
    }
    qty_default_for_storage(&e);
    return qty_edit_finish(&e);
}
