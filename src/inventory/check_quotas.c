/* Each quota against the ledger of its namespace. */
#include <stdlib.h>

#include "inventory/ledger.h"
#include "kube/resource_classes.h"

/** One quota, with what it covers. */
typedef struct {
    report *out;
    const object *id;
    const quota *subject;
    const qty_list *used;  /**< What the cluster has counted, or NULL. */
    const qty_list *known; /**< The `count/` keys of the kinds in the table. */
    const ledger *book;
    VECTOR(const account *) covered;
} audit;

/** A new version of a quota starts from what the live one has counted. */
static const qty_list *live_count(const ruling *rule)
{
    const ruling *live = rule->id.live_version ? (const ruling *)rule->id.live_version : rule;
    const quota *counted = live->own.quotas.items;

    return counted->scopes.count == rule->own.quotas.items->scopes.count ? &counted->used : NULL;
}

/** Adds to `*total` one sum of a key. Tells whether any object counts toward it. */
static bool add_sum(const audit *a, qty_quantity *total, sum_kind which, const resource_name *key)
{
    bool is_found = false;

    for (size_t i = 0; i < a->covered.count; i++) {
        const qty_quantity *part = list_find(&a->covered.items[i]->sums[which], key);

        if (part)
            succeeds(a->out, qty_add(total, total, part));
        is_found |= part != NULL;
    }
    return is_found;
}

static bool is_positive(const audit *a, sum_kind which, const resource_name *key)
{
    qty_quantity sum = {0};

    add_sum(a, &sum, which, key);

    const bool result = qty_sign(&sum) > 0;

    qty_clear(&sum);
    return result;
}

static void tell(const audit *a, finding_code code, const table_entry *hard,
                 const qty_quantity *total, const char *when)
{
    qty_report(a->out, code, qty_quota_place(a->subject, &hard->name),
               "the total of %s in namespace %s is %s%s, above the quota of %s in %s",
               resource_phrase(&hard->name).text, qty_name_phrase(a->id->home->name->text).text,
               qty_amount_phrase(total).text, when, qty_amount_phrase(&hard->amount).text,
               qty_object_phrase(a->id).text);
}

/** The extra pods of a rollout under way are in a live count already. */
static void warn_of_more(const audit *a, const table_entry *hard, const qty_quantity *total,
                         sum_kind which)
{
    qty_quantity most = {0};

    if (list_find(a->used, &hard->name))
        add_sum(a, &most, SUM_SPARE, &hard->name);
    succeeds(a->out, qty_sub(&most, total, &most));
    add_sum(a, &most, which, &hard->name);
    if (qty_cmp(&most, &hard->amount) > 0)
        tell(a, which == SUM_SURGE ? QUOTA_ROLLOUT : QUOTA_AUTOSCALER, hard, &most,
             which == SUM_SURGE ? " during a rollout" : " at the autoscalers' maximum");
    qty_clear(&most);
}

static bool has_prefix(const resource_name *key, const char *prefix)
{
    return text_starts_with(key->text, key->length, prefix);
}

/** Why a key is not checked in full, or NULL. */
static const char *gap_in(const audit *a, const resource_name *key, bool is_counted)
{
    const size_t prefix = strlen("requests.");
    fault unused;

    if (list_find(&a->book->made, key))
        return "controllers make such objects too";
    if (text_ends_with(key->text, key->length, ".storageclass.storage.k8s.io/requests.storage") ||
        text_ends_with(key->text, key->length,
                       ".storageclass.storage.k8s.io/persistentvolumeclaims"))
        return a->book->lacks_storage_class
                   ? "a claim names no class, and the default StorageClass is not in the input"
                   : NULL;
    if (is_counted || list_find(a->known, key) || qty_is_standard_key(key) ||
        qty_find_name_fault(&unused, key, NAME_OF_QUOTA))
        return NULL;
    if (has_prefix(key, "count/"))
        return "no object in the input is known to count toward it";
    if (has_prefix(key, "requests.")) {
        const resource_name resource = name_of(key->text + prefix, key->length - prefix);

        if (qty_is_extended(&resource))
            return NULL;
    }
    return "what counts toward it is not known; a device's key starts with requests.";
}

static void check_key(const audit *a, const table_entry *hard)
{
    const resource_name *key = &hard->name;
    const qty_quantity *used = list_find(a->used, key);
    qty_quantity total = {0};
    const char *gap = gap_in(a, key, add_sum(a, &total, SUM_WHOLE, key));

    if (used) {
        succeeds(a->out, qty_copy(&total, used));
        add_sum(a, &total, SUM_CHANGE, key);
    }
    if (qty_cmp(&total, &hard->amount) <= 0) {
        warn_of_more(a, hard, &total, SUM_SURGE);
        warn_of_more(a, hard, &total, SUM_GROWTH);
        if (gap)
            qty_report(a->out, QUOTA_UNCHECKED, qty_quota_place(a->subject, key),
                       "%s of %s is not checked in full: %s", resource_phrase(key).text,
                       qty_object_phrase(a->id).text, gap);
    } else if (used ? is_positive(a, SUM_ADDED, key) || is_positive(a, SUM_CHANGE, key)
                    : qty_sign(&total) > 0) {
        tell(a, QUOTA_EXCEEDED, hard, &total,
             used ? qty_phrase(" with the %s in use", qty_amount_phrase(used).text).text : "");
    } else {
        tell(a, QUOTA_ALREADY_EXCEEDED, hard, &total, " already");
    }
    qty_clear(&total);
}

static bool limits_pods_or_claims(const quota *subject)
{
    for (size_t i = 0; i < list_count(&subject->hard); i++) {
        const resource_name *key = &list_at(&subject->hard, i)->name;

        if (qty_is_in_cores(key) || qty_is_in_bytes(key) || has_prefix(key, "requests.") ||
            name_is(key, NAME("pods")) || name_is(key, NAME("count/pods")) ||
            text_ends_with(key->text, key->length, "persistentvolumeclaims"))
            return true;
    }
    return false;
}

static void warn_of_doubt(const audit *a)
{
    const object *found = NULL;

    for (size_t i = 0; !found && i < a->covered.count; i++) {
        const account *part = a->covered.items[i];

        found = part->new_doubt || list_count(a->used) > 0 ? part->new_doubt : part->live_doubt;
    }
    if (found && limits_pods_or_claims(a->subject))
        REPORT_ON(a->out, a->id, QUOTA_UNCHECKED, "%s is not checked in full: %s %s",
                  qty_object_phrase(a->id).text, qty_object_phrase(found).text,
                  found->is_uncounted                 ? "is not counted"
                  : found->rules->role == ROLE_DAEMON ? "runs on an unknown number of nodes"
                                                      : "may use more than is counted");
}

static void check_quota(audit *a, const ruling *rule)
{
    a->id = &rule->id;
    a->subject = rule->own.quotas.items;
    a->used = live_count(rule);
    a->covered.count = 0;
    a->out->waived = rule->id.waived;
    for (size_t i = 0; i < a->book->accounts.count; i++)
        if (qty_quota_covers(a->subject, &a->book->accounts.items[i].facts))
            (void)PUSH(a->out, a->covered, &a->book->accounts.items[i]);
    for (size_t i = 0; i < list_count(&a->subject->hard); i++)
        check_key(a, list_at(&a->subject->hard, i));
    warn_of_doubt(a);
}

void qty_check_quota_totals(report *r, const qty_inventory *all)
{
    ledger *ledgers = calloc(all->namespaces.count + 1, sizeof *ledgers);
    qty_list known = {0};
    audit a = {.out = r, .known = &known};
    const kind_rules *row;

    if (!has_memory(r, ledgers))
        return;
    for (size_t i = 0; (row = qty_kind_at(i)); i++)
        qty_count_object(r, &known, row->kind, row->group);
    qty_fill_ledgers(r, ledgers, all);
    for (size_t i = 0; i < all->namespaces.count; i++) {
        const namespace_record *home = all->namespaces.items[i];

        a.book = &ledgers[i];
        for (size_t j = 0; r->status == QTY_OK && j < home->quotas.count; j++)
            check_quota(&a, home->quotas.items[j]);
        qty_ledger_release(&ledgers[i]);
    }
    free(a.covered.items);
    list_release(&known);
    free(ledgers);
}
