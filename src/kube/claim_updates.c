/* When a claim may grow or shrink. */
#include "kube/resource_classes.h"
#include "kube/updates.h"

static bool is_same_class(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static int compare_sizes(const claim *a, const claim *b)
{
    return qty_cmp(qty_list_storage(&a->requests), qty_list_storage(&b->requests));
}

bool qty_same_claim(const claim *a, const claim *b)
{
    return qty_list_equal(&a->requests, &b->requests) && qty_cmp(&a->limit, &b->limit) == 0 &&
           is_same_class(a->storage_class, b->storage_class) &&
           is_same_class(a->attributes_class, b->attributes_class);
}

static place spec_place(const claim *subject, const char *name)
{
    return (place){subject->where.node, qty_phrase("spec.%s", name)};
}

static void check_size(report *r, const claim *old, const claim *subject)
{
    const resource_name storage = NAME("storage");
    const qty_quantity *size = qty_list_storage(&subject->requests);
    size_t position = 0;

    for (const resource_name *name;
         (name = qty_next_change(&old->requests, &subject->requests, &position));)
        if (!old->is_bound || !name_is(name, storage))
            qty_report(r, INVALID_UPDATE, qty_claim_place(subject, name),
                       "%s changes, but only the storage of a Bound claim can",
                       resource_phrase(name).text);
    if (compare_sizes(subject, old) < 0 && qty_cmp(size, &old->capacity) <= 0)
        qty_report(r, INVALID_UPDATE, qty_claim_place(subject, &storage),
                   "a claim cannot shrink to %s: it must stay above its capacity of %s",
                   qty_amount_phrase(size).text, qty_amount_phrase(&old->capacity).text);
}

void qty_check_claim_update(report *r, const claim *old, const claim *subject)
{
    check_size(r, old, subject);
    if (qty_cmp(&old->limit, &subject->limit) != 0)
        qty_report(r, INVALID_UPDATE, spec_place(subject, "resources.limits[storage]"),
                   "the limit of a claim cannot change");
    if (old->storage_class && !is_same_class(old->storage_class, subject->storage_class))
        qty_report(r, INVALID_UPDATE, spec_place(subject, "storageClassName"),
                   "the StorageClass of a claim cannot change");
    if (!old->is_bound && !is_same_class(old->attributes_class, subject->attributes_class))
        qty_report(r, INVALID_UPDATE, spec_place(subject, "volumeAttributesClassName"),
                   "the VolumeAttributesClass of a claim can change only once it is Bound");
    else if (old->has_current_class && *old->attributes_class && !*subject->attributes_class)
        qty_report(r, INVALID_UPDATE, spec_place(subject, "volumeAttributesClassName"),
                   "a VolumeAttributesClass that has been applied cannot be removed");
}

void qty_check_expansion(report *r, const qty_policy *policy, const claim *old,
                         const claim *subject)
{
    const resource_name storage = NAME("storage");
    const char *name = old->storage_class ? old->storage_class : "";
    const policy_object *found = qty_find_class(policy, POLICY_STORAGE_CLASS, name);

    if (!old->is_bound || compare_sizes(subject, old) <= 0 ||
        (found && found->settings.allows_expansion))
        return;

    const place where = qty_claim_place(subject, &storage);

    if (found)
        qty_report(r, INVALID_EXPANSION, where,
                   "the claim cannot grow, since StorageClass/%s lacks allowVolumeExpansion",
                   qty_name_phrase(name).text);
    else if (!*name)
        qty_report(r, INVALID_EXPANSION, where, "a claim without a StorageClass cannot grow");
    else
        qty_report(r, SLIP_UNCHECKED_UPDATE, where,
                   "the claim grows only if StorageClass/%s, which was not given, has "
                   "allowVolumeExpansion",
                   qty_name_phrase(name).text);
}

claim qty_judge_claim_manifest(report *r, const qty_policy *policy, const claim *live,
                               const claim *written)
{
    claim updated = *written;

    updated.allocated = live->allocated;
    if (!updated.storage_class)
        updated.storage_class = live->storage_class;
    if (!*updated.attributes_class)
        updated.attributes_class = live->attributes_class;
    if (qty_is_zero(&updated.limit))
        updated.limit = live->limit;

    const applicant old = {.claim = live},
                    subject = {.claim = &updated, .namespace_name = "", .old = &old};

    return qty_judge(r, policy, &subject) == QTY_VERDICT_ADMITTED ? updated : *live;
}
