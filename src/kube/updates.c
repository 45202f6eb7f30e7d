/* The amounts that never change: those of a pod outside a resize, and those of some templates. */
#include "kube/updates.h"

#include "kube/resource_classes.h"

static const qty_pod_field spec_lists[] = {QTY_FIELD_REQUESTS, QTY_FIELD_LIMITS};

const resource_name *qty_next_change(const qty_list *old, const qty_list *list, size_t *position)
{
    while (*position < list_count(list)) {
        const table_entry *entry = list_at(list, (*position)++);
        const qty_quantity *before = list_find(old, &entry->name);

        if (!before || qty_cmp(before, &entry->amount) != 0)
            return &entry->name;
    }
    while (*position < list_count(list) + list_count(old)) {
        const table_entry *entry = list_at(old, (*position)++ - list_count(list));

        if (!list_find(list, &entry->name))
            return &entry->name;
    }
    return NULL;
}

bool qty_same_containers(const qty_pod *a, const qty_pod *b)
{
    for (size_t i = 0; a->count == b->count && i < a->count; i++)
        if ((a->containers[i].kind == QTY_CONTAINER_APP) !=
                (b->containers[i].kind == QTY_CONTAINER_APP) ||
            strcmp(pod_text(a, a->containers[i].name), pod_text(b, b->containers[i].name)) != 0)
            return false;
    return a->count == b->count;
}

static void refuse_changes(report *r, const holder *h, qty_list *const *old, qty_pod_field which,
                           const char *rule)
{
    size_t position = 0;

    for (const resource_name *name;
         (name = qty_next_change(old[which], h->lists[which], &position));)
        qty_report(r, INVALID_UPDATE, qty_holder_place(h, which, name), "%s of %s changes, but %s",
                   resource_phrase(name).text, qty_holder_phrase(h).text, rule);
}

/** Finds each amount that differs, but with `may_resize` none of the containers'. */
static void require_same(report *r, const qty_pod *old, const qty_pod *pod, bool may_resize,
                         const char *rule)
{
    const holder whole = pod_level(pod);

    for (size_t i = 0; i < COUNT_OF(spec_lists); i++)
        refuse_changes(r, &whole, old->lists, spec_lists[i], rule);
    refuse_changes(r, &whole, old->lists, QTY_FIELD_OVERHEAD, rule);
    if (!qty_same_containers(old, pod)) {
        qty_report(r, INVALID_UPDATE, qty_spec_place(pod, "containers"),
                   "containers cannot be added, removed, renamed or reordered here");
        return;
    }
    for (holder h = whole; next_container(&h);) {
        const container *before = &old->containers[h.containers_seen - 1];

        if (before->kind != h.container->kind)
            qty_report(r, INVALID_UPDATE, qty_holder_place(&h, WHOLE_HOLDER, NULL),
                       "%s cannot become a sidecar, or cease to be one",
                       qty_holder_phrase(&h).text);
        for (size_t i = 0; !may_resize && i < COUNT_OF(spec_lists); i++)
            refuse_changes(r, &h, before->lists, spec_lists[i], rule);
    }
}

bool qty_same_amounts(const qty_pod *a, const qty_pod *b)
{
    report differences = {0};

    require_same(&differences, a, b, false, "");
    return differences.refusals == 0;
}

void qty_check_pod_update(report *r, const qty_pod *old, const qty_pod *pod)
{
    const scope_facts before = qty_pod_facts(old), after = qty_pod_facts(pod);
    const char *fixed = before.has_deadline && !after.has_deadline         ? "activeDeadlineSeconds"
                        : strcmp(before.class_name, after.class_name) != 0 ? "priorityClassName"
                        : before.has_foreign_affinity != after.has_foreign_affinity ? "affinity"
                                                                                    : NULL;

    require_same(r, old, pod, false, "a pod's amounts change only through its resize subresource");
    if (fixed)
        qty_report(r, INVALID_UPDATE, qty_spec_place(pod, fixed),
                   "the %s of a pod cannot change in this way", fixed);
}

void qty_check_job_update(report *r, const qty_pod *old, const qty_pod *template, bool is_suspended)
{
    const bool is_known = pod_follows(template, RESIZES_SUSPENDED_JOBS);

    require_same(r, old, template, is_known && is_suspended,
                 is_known ? "only the containers of a suspended Job can be resized"
                          : "the template of a Job cannot");
}

void qty_check_claim_template_update(report *r, const claim *old, const claim *template,
                                     place whole)
{
    const resource_name storage = NAME("storage");

    if (!old || !template || !qty_same_claim(old, template))
        qty_report(r, INVALID_UPDATE, template ? qty_claim_place(template, &storage) : whole,
                   "the volumeClaimTemplates of a StatefulSet cannot change");
}

static bool has_plain_scopes_of(const quota *subject, const quota *other)
{
    bool has[SCOPE_UNKNOWN + 1] = {0};

    for (size_t i = subject->scopes.count - subject->plain_scopes; i < subject->scopes.count; i++)
        has[qty_scope_named(subject->scopes.items[i].key)] = true;
    for (size_t i = other->scopes.count - other->plain_scopes; i < other->scopes.count; i++)
        if (!has[qty_scope_named(other->scopes.items[i].key)])
            return false;
    return true;
}

/* Unlike `scopes`, a `scopeSelector` may change. */
void qty_check_quota_update(report *r, const quota *old, const quota *subject)
{
    if (!has_plain_scopes_of(old, subject) || !has_plain_scopes_of(subject, old))
        qty_report(r, INVALID_UPDATE,
                   (place){qty_quota_place(subject, NULL).node, qty_phrase("spec.scopes")},
                   "the scopes of a ResourceQuota cannot change");
}
