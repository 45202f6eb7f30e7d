/* Which objects a quota covers, and what it requires of their containers. */
#include "kube/policy.h"
#include "kube/resource_classes.h"

scope qty_scope_named(const char *name)
{
    static const char *const names[] = {"Terminating",
                                        "NotTerminating",
                                        "BestEffort",
                                        "NotBestEffort",
                                        "CrossNamespacePodAffinity",
                                        "PriorityClass",
                                        "VolumeAttributesClass",
                                        NULL};
    const int index = qty_word_index(name, strlen(name), names);

    return index < 0 ? SCOPE_UNKNOWN : (scope)index;
}

scope_facts qty_pod_facts(const qty_pod *pod)
{
    return (scope_facts){
        .is_pod = true,
        .has_deadline = pod->details.has_deadline,
        .is_best_effort = stated_class(pod) == QTY_QOS_BEST_EFFORT,
        .has_foreign_affinity = pod->details.has_foreign_affinity,
        .class_name = pod_text(pod, pod->details.priority_class),
    };
}

scope_facts qty_claim_facts(const claim *subject)
{
    return (scope_facts){.is_claim = true, .class_name = subject->attributes_class};
}

static bool is_in_scope(const requirement *wanted, const scope_facts *facts)
{
    const scope kind = qty_scope_named(wanted->key);

    if (!(kind == SCOPE_ATTRIBUTES_CLASS ? facts->is_claim : facts->is_pod))
        return false;
    switch (kind) {
    case SCOPE_TERMINATING:
    case SCOPE_NOT_TERMINATING:
        return facts->has_deadline == (kind == SCOPE_TERMINATING);
    case SCOPE_BEST_EFFORT:
    case SCOPE_NOT_BEST_EFFORT:
        return facts->is_best_effort == (kind == SCOPE_BEST_EFFORT);
    case SCOPE_FOREIGN_AFFINITY:
        return facts->has_foreign_affinity;
    case SCOPE_PRIORITY_CLASS:
    case SCOPE_ATTRIBUTES_CLASS:
        return qty_requirement_holds(wanted, *facts->class_name ? facts->class_name : NULL);
    default:
        return false;
    }
}

bool qty_quota_covers(const quota *subject, const scope_facts *facts)
{
    for (size_t i = 0; i < subject->scopes.count; i++)
        if (!is_in_scope(&subject->scopes.items[i], facts))
            return false;
    return true;
}

place qty_quota_place(const quota *subject, const resource_name *key)
{
    const void *whole = qty_origin(&subject->nodes, 0, NULL, NULL);

    if (!key)
        return (place){.node = whole};
    return (place){qty_origin(&subject->nodes, 0, key, whole),
                   qty_phrase("spec.hard[%s]", resource_phrase(key).text)};
}

static bool has_key(const quota *subject, const char *key)
{
    return qty_list_get(&subject->hard, key, strlen(key)) != NULL;
}

void qty_require_stated(report *r, const quota *subject, const qty_pod *pod)
{
    static const struct {
        const char *key, *resource;
        qty_pod_field field;
    } required[] = {
        {"requests.cpu", "cpu", QTY_FIELD_REQUESTS},
        {"requests.memory", "memory", QTY_FIELD_REQUESTS},
        {"limits.cpu", "cpu", QTY_FIELD_LIMITS},
        {"limits.memory", "memory", QTY_FIELD_LIMITS},
    };

    if (has_pod_level(pod) && !pod_follows(pod, QUOTAS_REQUIRE_EACH_AMOUNT))
        return;
    for (size_t i = 0; i < COUNT_OF(required); i++) {
        const resource_name name = name_of(required[i].resource, strlen(required[i].resource));
        const qty_pod_field field = required[i].field;
        const bool is_required = has_key(subject, required[i].key) ||
                                 (field == QTY_FIELD_REQUESTS && has_key(subject, name.text));

        if (!is_required || list_find(pod->lists[field], &name))
            continue;
        for (holder h = pod_level(pod); next_container(&h);)
            if (!list_find(h.lists[field], &name))
                qty_report(r, QUOTA_UNSTATED, qty_holder_place(&h, field, &name),
                           "%s sets no %s, without which ResourceQuota/%s refuses its pod",
                           qty_holder_phrase(&h).text, required[i].key,
                           qty_name_phrase(subject->name).text);
    }
}
