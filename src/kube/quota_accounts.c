/* What an object is charged by each quota, and whether there is room for that. */
#include <stdlib.h>

#include "kube/policy.h"
#include "kube/resource_classes.h"

static scope_facts facts_of(const applicant *subject)
{
    if (subject->pod)
        return qty_pod_facts(subject->pod);
    return subject->claim ? qty_claim_facts(subject->claim) : (scope_facts){0};
}

/** An applicant, as all of a policy's quotas see it. */
typedef struct {
    const applicant *subject;
    scope_facts facts, old_facts;
} entrant;

static entrant entrant_of(const applicant *subject)
{
    return (entrant){subject, facts_of(subject), facts_of(subject->old ? subject->old : subject)};
}

/** Quotas see a plain update of a pod only if that gives it a deadline. */
static bool covers(const quota *account, const entrant *e)
{
    const applicant *subject = e->subject;

    if (subject->pod && subject->old && !subject->is_resize &&
        e->facts.has_deadline == e->old_facts.has_deadline)
        return false;
    return may_be_same_namespace(account->namespace_name, subject->namespace_name) &&
           qty_quota_covers(account, &e->facts);
}

static qty_status growth(qty_quantity *out, const table_entry *entry, const void *old)
{
    const qty_quantity *before = list_find(old, &entry->name);

    if (!before)
        return qty_copy(out, &entry->amount);
    return qty_cmp(&entry->amount, before) > 0 ? qty_sub(out, &entry->amount, before) : LEAVE_OUT;
}

/** Sets `out` to what a quota charges. An update pays for its growth, if the quota covered the old
    version, and is credited nothing. */
static bool find_charge(report *r, qty_list *out, const quota *account, const entrant *e)
{
    const applicant *old = e->subject->old;

    return succeeds(r, qty_list_mask(out, e->subject->usage, &account->hard)) &&
           (!old || !qty_quota_covers(account, &e->old_facts) ||
            succeeds(r, qty_list_map(out, out, growth, old->usage)));
}

/** A key that is already exceeded refuses only what adds to it. */
static void check_room(report *r, const quota *subject, const table_entry *added)
{
    const qty_quantity none = {0};
    const qty_quantity *hard = list_find(&subject->hard, &added->name);
    const qty_quantity *used = list_find(&subject->used, &added->name);
    qty_quantity total = {0};

    if (qty_sign(&added->amount) > 0 &&
        succeeds(r, qty_add(&total, used ? used : &none, &added->amount)) &&
        qty_cmp(&total, hard) > 0)
        qty_report(r, QUOTA_EXCEEDED, qty_quota_place(subject, &added->name),
                   "ResourceQuota/%s has no room for %s more of %s: %s of its %s are used",
                   qty_name_phrase(subject->name).text, qty_amount_phrase(&added->amount).text,
                   resource_phrase(&added->name).text, qty_amount_phrase(used ? used : &none).text,
                   qty_amount_phrase(hard).text);
    qty_clear(&total);
}

void qty_hold_to_quotas(report *r, const qty_policy *policy, const applicant *subject)
{
    const entrant e = entrant_of(subject);
    qty_list charge = {0};

    for (size_t i = 0; i < policy->quotas.count; i++) {
        const quota *account = &policy->quotas.items[i];

        if (!covers(account, &e))
            continue;
        if (subject->pod)
            qty_require_stated(r, account, subject->pod);
        if (subject->usage && find_charge(r, &charge, account, &e))
            for (size_t j = 0; j < list_count(&charge); j++)
                check_room(r, account, list_at(&charge, j));
    }
    list_release(&charge);
}

void qty_charge(report *r, qty_policy *policy, const applicant *subject)
{
    const entrant e = entrant_of(subject);
    const size_t count = policy->quotas.count;
    qty_list *drafts = count ? calloc(count, sizeof *drafts) : NULL;

    if (count == 0 || !has_memory(r, drafts))
        return;
    for (size_t i = 0; i < count; i++) {
        const quota *account = &policy->quotas.items[i];

        if (!covers(account, &e) || find_charge(r, &drafts[i], account, &e))
            succeeds(r, qty_list_add(&drafts[i], &account->used, &drafts[i]));
    }
    if (r->status == QTY_OK)
        qty_policy_swap_used(policy, drafts);
    for (size_t i = 0; i < count; i++)
        list_release(&drafts[i]);
    free(drafts);
}

int64_t qty_room_in_quotas(report *r, const qty_policy *policy, const applicant *subject)
{
    const entrant e = entrant_of(subject);
    qty_list left = {0};
    int64_t fewest = INT64_MAX;

    for (size_t i = 0; i < policy->quotas.count; i++) {
        const quota *account = &policy->quotas.items[i];
        int64_t count;

        if (covers(account, &e) &&
            succeeds(r, qty_list_sub(&left, &account->hard, &account->used)) &&
            succeeds(r, qty_list_mask(&left, &left, &account->hard)) &&
            succeeds(r, qty_list_fit_count(subject->usage, &left, QTY_ABSENT_UNLIMITED, &count)) &&
            count < fewest)
            fewest = count;
    }
    list_release(&left);
    return fewest;
}

const char *qty_policy_quota(const qty_policy *policy, size_t index, const qty_list **hard,
                             const qty_list **used)
{
    if (index >= policy->quotas.count)
        return NULL;
    if (hard)
        *hard = &policy->quotas.items[index].hard;
    if (used)
        *used = &policy->quotas.items[index].used;
    return policy->quotas.items[index].name;
}
