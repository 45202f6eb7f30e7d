/* Keeping a policy, and giving a pod its defaults. */
#include "kube/policy.h"

#include <stdlib.h>

#include "kube/pod_edit.h"

qty_status qty_policy_new(qty_policy **out)
{
    qty_policy *policy = calloc(1, sizeof *policy);

    if (!policy)
        return QTY_ERROR_MEMORY;
    *out = policy;
    return QTY_OK;
}

void qty_claim_release(claim *subject)
{
    list_release(&subject->requests);
    list_release(&subject->allocated);
    qty_clear(&subject->limit);
    qty_clear(&subject->capacity);
    free(subject->nodes.items);
}

void qty_policy_release(qty_policy *policy)
{
    for (size_t i = 0; i < policy->objects.count; i++)
        qty_policy_object_free(policy->objects.items[i]);
    free(policy->objects.items);
    free(policy->ranges.items);
    free(policy->quotas.items);
    free(policy->own_classes.all.items);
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

const policy_object *qty_find_class(const qty_policy *policy, policy_kind kind, const char *name)
{
    const cluster_classes *classes = classes_of(policy);

    for (size_t i = 0; *name && i < classes->all.count; i++)
        if (classes->all.items[i]->kind == kind && strcmp(classes->all.items[i]->name, name) == 0)
            return classes->all.items[i];
    return NULL;
}

bool qty_is_supplied_by_class(const qty_policy *policy, const resource_name *name)
{
    const cluster_classes *classes = classes_of(policy);
    const size_t skipped = strlen(DEVICE_CLASS_PREFIX);
    const bool names_class = text_starts_with(name->text, name->length, DEVICE_CLASS_PREFIX);

    if (!follows(policy->release, CLASSES_SUPPLY_RESOURCES))
        return false;
    for (size_t i = 0; i < classes->all.count; i++) {
        const policy_object *found = classes->all.items[i];

        if (found->kind == POLICY_DEVICE_CLASS &&
            (names_class ? text_is(name->text + skipped, name->length - skipped, found->name)
                         : text_is(name->text, name->length, found->settings.extended_resource)))
            return true;
    }
    return false;
}

static void apply_runtime_class(pod_edit *e, const qty_policy *policy)
{
    const policy_object *found = qty_find_class(
        policy, POLICY_RUNTIME_CLASS, pod_text(&e->draft, e->draft.details.runtime_class));

    if (found && list_count(e->draft.lists[QTY_FIELD_OVERHEAD]) == 0)
        qty_edit_fill(e, POD_LEVEL, QTY_FIELD_OVERHEAD, &found->settings.overhead);
}

qty_status qty_policy_apply_defaults(qty_pod *pod, const qty_policy *policy)
{
    const policy_object *usual = classes_of(policy)->default_priority;
    pod_string priority = pod->details.priority_class;

    /* After a failure the pod keeps this text, but nothing refers to it. */
    if (usual && !priority &&
        qty_pod_keep_text(pod, &priority, usual->name, strlen(usual->name)) != QTY_OK)
        return QTY_ERROR_MEMORY;

    pod_edit e = start_edit(pod);

    e.draft.release = policy->release;
    e.draft.details.priority_class = priority;
    qty_default_on_arrival(&e);
    apply_runtime_class(&e, policy);
    for (size_t i = 0; i < policy->ranges.count; i++) {
        const qty_list *lists = policy->ranges.items[i].lists;

        if (range_covers(&policy->ranges.items[i], "Container", namespace_of(pod)))
            qty_default_from_range(&e, &(qty_limit_range){&lists[RANGE_MIN], &lists[RANGE_MAX],
                                                          &lists[RANGE_DEFAULT],
                                                          &lists[RANGE_DEFAULT_REQUEST]});
    }
    qty_default_for_storage(&e);
    return qty_edit_finish(&e);
}

qty_status qty_apply_resize_defaults(qty_pod *pod, const qty_policy *policy)
{
    qty_policy ranges = {.release = policy->release};

    ranges.ranges = policy->ranges;
    return qty_policy_apply_defaults(pod, &ranges);
}

void qty_check_overhead(report *r, const qty_policy *policy, const qty_pod *pod)
{
    const char *name = pod_text(pod, pod->details.runtime_class);
    const policy_object *found = qty_find_class(policy, POLICY_RUNTIME_CLASS, name);
    const qty_list *overhead = pod->lists[QTY_FIELD_OVERHEAD];

    if (list_count(overhead) == 0)
        return;
    if (!*name)
        qty_report(r, INVALID_POD, qty_spec_place(pod, "overhead"),
                   "only a RuntimeClass sets an overhead, and the pod has no runtimeClassName");
    else if (found && !qty_list_equal(overhead, &found->settings.overhead))
        qty_report(r, INVALID_POD, qty_spec_place(pod, "overhead"),
                   "the overhead differs from that of RuntimeClass/%s", qty_name_phrase(name).text);
}
