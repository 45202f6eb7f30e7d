/* Which objects of a policy count. A name has one: the new version if there is one, which then
   holds the live one. */
#include <stdlib.h>

#include "kube/policy.h"
#include "kube/versions.h"

/* ---- What the rules read ---- */

/* By name, so that the order of adding does not matter. Within one name, the last item wins. */
static void show_ranges(qty_policy *policy, const range_item *items, size_t count)
{
    if (count == 0)
        return;

    range_item *ranges = policy->ranges.items;
    size_t at = policy->ranges.count;

    while (at > 0 && strcmp(ranges[at - 1].name, items->name) >= 0)
        at--;
    memmove(ranges + at + count, ranges + at, (policy->ranges.count - at) * sizeof *ranges);
    for (size_t i = 0; i < count; i++)
        ranges[at + i] = items[count - 1 - i];
    policy->ranges.count += count;
}

/** Above zero if `a` was created later. What has no time is yet to be created. */
static int compare_ages(const policy_object *a, const policy_object *b)
{
    const char *first = (a->live_version ? a->live_version : a)->created;
    const char *second = (b->live_version ? b->live_version : b)->created;

    return *first && *second ? strcmp(first, second) : !*first - !*second;
}

/** Of several defaults the server takes the lowest priority, or the newest StorageClass. */
static bool outranks(const policy_object *a, const policy_object *b)
{
    const int order = a->kind == POLICY_STORAGE_CLASS ? compare_ages(a, b)
                                                      : (a->settings.value < b->settings.value) -
                                                            (a->settings.value > b->settings.value);

    return order ? order > 0 : strcmp(a->name, b->name) < 0;
}

static void show_class(cluster_classes *classes, const policy_object *added)
{
    const policy_object **usual = added->kind == POLICY_STORAGE_CLASS ? &classes->default_storage
                                                                      : &classes->default_priority;

    classes->all.items[classes->all.count++] = added;
    if (added->settings.is_default && (!*usual || outranks(added, *usual)))
        *usual = added;
}

/** The room has been reserved. */
static void show(qty_policy *policy, const policy_object *object)
{
    if (object->kind == POLICY_LIMIT_RANGE)
        show_ranges(policy, object->items.items, object->items.count);
    else if (object->kind == POLICY_QUOTA)
        policy->quotas.items[policy->quotas.count++] = object->quota;
    else
        show_class(&policy->own_classes, object);
}

static void show_all(qty_policy *policy)
{
    policy->ranges.count = policy->quotas.count = policy->own_classes.all.count = 0;
    policy->own_classes.default_priority = policy->own_classes.default_storage = NULL;
    for (size_t i = 0; i < policy->objects.count; i++)
        show(policy, policy->objects.items[i]);
}

void qty_policy_swap_used(qty_policy *policy, qty_list *used)
{
    for (size_t i = 0, index = 0; i < policy->objects.count; i++) {
        quota *account = &policy->objects.items[i]->quota;

        if (policy->objects.items[i]->kind == POLICY_QUOTA) {
            list_swap(&account->used, &used[index]);
            policy->quotas.items[index++] = *account;
        }
    }
}

/* ---- Replacing ---- */

static bool is_namesake(const qty_policy *policy, const policy_object *held,
                        const policy_object *added)
{
    if (held->kind != added->kind || !*added->name || strcmp(held->name, added->name) != 0)
        return false;
    if (policy->keeps_namesakes && added->kind <= POLICY_QUOTA && !held->is_live && !added->is_live)
        return false;
    if (!*held->namespace_name && held->live_version)
        held = held->live_version;
    return may_be_same_namespace(held->namespace_name, added->namespace_name);
}

/** NULL if the name is new. */
static policy_object **find_slot(qty_policy *policy, const policy_object *added)
{
    for (size_t i = 0; i < policy->objects.count; i++)
        if (is_namesake(policy, policy->objects.items[i], added))
            return &policy->objects.items[i];
    return NULL;
}

/** A quota's account goes on in its next version, if that covers the same objects. */
static void pass_account(policy_object *from, policy_object *to)
{
    if (from && to && qty_same_scopes(&from->quota, &to->quota))
        list_swap(&from->quota.used, &to->quota.used);
}

/** Takes a new version out of `*slot`, which is left with the live one or with NULL. */
static policy_object *take_new_version(policy_object **slot)
{
    policy_object *written = *slot;

    if (written->is_live)
        return NULL;
    *slot = written->live_version;
    written->live_version = NULL;
    pass_account(written, *slot);
    return written;
}

static bool is_edited_export(const policy_object *live, const policy_object *added)
{
    return live && !added->is_deleted && *added->uid && *added->version &&
           strcmp(live->uid, added->uid) == 0 && strcmp(live->version, added->version) == 0 &&
           !qty_rule_alike(live, added);
}

static policy_object *live_in(policy_object *held)
{
    return held->is_live ? held : held->live_version;
}

/** Takes `added` over. `*slot` ends as NULL if nothing is left of the name. */
static void replace(policy_object **slot, policy_object *added)
{
    policy_object *written = take_new_version(slot), *live = *slot, *dropped = added;

    if (!added->is_live || is_edited_export(live, added)) {
        added->is_live = false;
        pass_account(written, added);
        dropped = written;
        written = added;
    } else if (!live || !is_older_version(added->version, live->version)) {
        dropped = live;
        live = added->is_deleted ? NULL : added;
        if (added->is_deleted)
            qty_policy_object_free(added);
    }
    qty_policy_object_free(dropped);
    pass_account(live, written);
    if (written)
        written->live_version = live;
    *slot = written ? written : live;
}

/** Takes `added` over. Tells whether what was shown is now out of date. */
static bool apply(qty_policy *policy, policy_object *added, bool is_stale)
{
    policy_object **slot = find_slot(policy, added);

    if (slot) {
        replace(slot, added);
        if (!*slot)
            memmove(slot, slot + 1,
                    (size_t)(policy->objects.items + --policy->objects.count - slot) *
                        sizeof(policy_object *));
    } else if (added->is_deleted) {
        qty_policy_object_free(added);
    } else {
        policy->objects.items[policy->objects.count++] = added;
        if (!is_stale)
            show(policy, added);
    }
    return is_stale || slot;
}

static bool reserve(qty_policy *policy, const policy_changes *changes)
{
    size_t items = 0, quotas = 0, classes = 0;

    for (size_t i = 0; i < changes->count; i++) {
        items += changes->items[i]->items.count;
        quotas += changes->items[i]->kind == POLICY_QUOTA;
        classes += changes->items[i]->kind > POLICY_QUOTA;
    }
    return RESERVE_POINTERS(policy->objects, changes->count) && RESERVE(policy->ranges, items) &&
           RESERVE(policy->quotas, quotas) && RESERVE_POINTERS(policy->own_classes.all, classes);
}

static void warn_of_edit(report *r, qty_policy *policy, const policy_object *added)
{
    policy_object **slot = r->findings ? find_slot(policy, added) : NULL;

    if (slot && is_edited_export(live_in(*slot), added))
        qty_report(r, SLIP_EDITED_EXPORT, (place){.node = added->node},
                   "%s has the uid and resourceVersion of an earlier object but differs from it, "
                   "so it counts as its new version",
                   qty_name_phrase(added->name).text);
}

void qty_policy_commit(report *r, qty_policy *policy, policy_changes *changes)
{
    bool is_stale = false;

    for (size_t i = 0; r->status == QTY_OK && i < changes->count; i++)
        warn_of_edit(r, policy, changes->items[i]);
    if (r->status == QTY_OK)
        has_memory(r, reserve(policy, changes));
    for (size_t i = 0; i < changes->count; i++) {
        if (r->status == QTY_OK)
            is_stale = apply(policy, changes->items[i], is_stale);
        else
            qty_policy_object_free(changes->items[i]);
    }
    if (is_stale)
        show_all(policy);
    free(changes->items);
}

void qty_policy_absorb(report *r, qty_policy *into, const qty_policy *from)
{
    policy_changes changes = {0};

    for (size_t i = 0; i < from->objects.count && has_memory(r, RESERVE_POINTERS(changes, 2));
         i++) {
        policy_object *copy = qty_policy_object_copy(r, from->objects.items[i]);
        policy_object *written = copy ? take_new_version(&copy) : NULL;

        if (copy)
            changes.items[changes.count++] = copy;
        if (written)
            changes.items[changes.count++] = written;
    }
    qty_policy_commit(r, into, &changes);
}
