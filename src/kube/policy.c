/* Keeping a policy, and giving a pod its defaults. */
#include "kube/policy.h"

#include <stdlib.h>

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

static qty_status apply_classes(qty_pod *pod, const cluster_classes *classes)
{
    const char *runtime = pod_text(pod, pod->details.runtime_class);
    const char *priority = classes->default_priority;
    qty_status status = QTY_OK;

    for (size_t i = classes->runtimes.count; *runtime && status == QTY_OK && i-- > 0;)
        if (list_count(pod->lists[QTY_FIELD_OVERHEAD]) == 0 &&
            strcmp(classes->runtimes.items[i].name, runtime) == 0)
            status =
                qty_pod_set_list(pod, QTY_FIELD_OVERHEAD, &classes->runtimes.items[i].overhead);
    if (status == QTY_OK && priority && !pod->details.priority_class)
        status = qty_pod_keep_text(pod, &pod->details.priority_class, priority, strlen(priority));
    return status;
}

qty_status qty_default_draft(qty_pod *draft, const qty_policy *policy)
{
    VECTOR(qty_limit_range) defaults = {0};
    qty_status status = apply_classes(draft, classes_of(policy));

    for (size_t i = 0; status == QTY_OK && i < policy->ranges.count; i++) {
        const qty_list *lists = policy->ranges.items[i].lists;
        const qty_limit_range range = {&lists[RANGE_MIN], &lists[RANGE_MAX], &lists[RANGE_DEFAULT],
                                       &lists[RANGE_DEFAULT_REQUEST]};

        if (strcmp(policy->ranges.items[i].type, "Container") == 0 &&
            !APPEND_ALL(defaults, &range, 1))
            status = QTY_ERROR_MEMORY;
    }
    draft->release = policy->release;
    if (status == QTY_OK)
        status = qty_pod_apply_defaults(draft, defaults.items, defaults.count);
    free(defaults.items);
    return status;
}

qty_status qty_policy_apply_defaults(qty_pod *pod, const qty_policy *policy)
{
    qty_pod draft = {0};
    qty_status status = qty_pod_draft(&draft, pod);

    if (status == QTY_OK)
        status = qty_default_draft(&draft, policy);
    return qty_pod_finish(pod, &draft, status);
}
