/* The steps of admission in their order, and the accounts of quotas. */
#include <stdlib.h>

#include "kube/policy.h"
#include "kube/resource_classes.h"

static scope_facts facts_of(const applicant *subject)
{
    if (subject->pod)
        return qty_pod_facts(subject->pod);
    return subject->claim ? qty_claim_facts(subject->claim) : (scope_facts){0};
}

static bool covers(const quota *account, const applicant *subject, const scope_facts *facts)
{
    return may_be_same_namespace(account->namespace_name, subject->namespace_name) &&
           qty_quota_covers(account, facts);
}

/** A key that is already exceeded refuses only what adds to it. */
static void check_room(report *r, const quota *subject, const table_entry *added)
{
    const qty_quantity none = {0};
    const qty_quantity *hard = list_find(&subject->hard, &added->name);
    const qty_quantity *used = list_find(&subject->used, &added->name);
    qty_quantity total = {0};

    if (hard && qty_sign(&added->amount) > 0 &&
        succeeds(r, qty_add(&total, used ? used : &none, &added->amount)) &&
        qty_cmp(&total, hard) > 0)
        qty_report(r, QUOTA_EXCEEDED, qty_quota_place(subject, &added->name),
                   "ResourceQuota/%s has no room for %s more of %s: %s of its %s are used",
                   qty_name_phrase(subject->name).text, qty_amount_phrase(&added->amount).text,
                   resource_phrase(&added->name).text, qty_amount_phrase(used ? used : &none).text,
                   qty_amount_phrase(hard).text);
    qty_clear(&total);
}

static void check_quotas(report *r, const qty_policy *policy, const applicant *subject)
{
    const scope_facts facts = facts_of(subject);

    for (size_t i = 0; i < policy->quotas.count; i++) {
        const quota *account = &policy->quotas.items[i];

        if (!covers(account, subject, &facts))
            continue;
        if (subject->pod)
            qty_require_stated(r, account, subject->pod);
        for (size_t j = 0; j < list_count(subject->usage); j++)
            check_room(r, account, list_at(subject->usage, j));
    }
}

static qty_verdict judge(report *r, const qty_policy *policy, const applicant *subject)
{
    if (subject->pod)
        qty_check_pod(r, subject->pod);

    const size_t invalid = r->refusals;

    if (subject->pod)
        qty_limit_pod(r, policy, subject->pod);
    if (subject->claim)
        qty_limit_claim(r, policy, subject->claim);

    const size_t out_of_range = r->refusals - invalid;

    check_quotas(r, policy, subject);
    return invalid        ? QTY_VERDICT_INVALID
           : out_of_range ? QTY_VERDICT_LIMIT_RANGE
           : r->refusals  ? QTY_VERDICT_QUOTA
                          : QTY_VERDICT_ADMITTED;
}

static qty_status draft_charge(qty_list *used, const quota *account, const qty_list *usage)
{
    const qty_status status = qty_list_mask(used, usage, &account->hard);

    return status == QTY_OK ? qty_list_add(used, &account->used, used) : status;
}

/** Adds the usage to every quota that covers the object, or on failure to none. */
static qty_status charge(qty_policy *policy, const applicant *subject)
{
    const scope_facts facts = facts_of(subject);
    const size_t count = policy->quotas.count;
    const quota *quotas = policy->quotas.items;
    qty_list *drafts = count ? calloc(count, sizeof *drafts) : NULL;
    qty_status status = QTY_OK;

    if (count && !drafts)
        return QTY_ERROR_MEMORY;
    for (size_t i = 0; status == QTY_OK && i < count; i++)
        status = covers(&quotas[i], subject, &facts)
                     ? draft_charge(&drafts[i], &quotas[i], subject->usage)
                     : qty_list_copy(&drafts[i], &quotas[i].used);
    if (status == QTY_OK)
        qty_policy_swap_used(policy, drafts);
    for (size_t i = 0; i < count; i++)
        list_release(&drafts[i]);
    free(drafts);
    return status;
}

/** Sets the all-zero `stored` to `pod` with its defaults, and `usage` to what that uses. */
static bool prepare(report *r, qty_pod *stored, qty_list *usage, const qty_policy *policy,
                    const qty_pod *pod)
{
    if (!succeeds(r, qty_pod_draft(stored, pod)))
        return false;
    qty_pod_forget_status(stored);
    return succeeds(r, qty_policy_apply_defaults(stored, policy)) &&
           succeeds(r, qty_pod_usage(usage, stored));
}

qty_status qty_admit_pod(qty_policy *policy, qty_pod *pod, uint32_t flags, qty_findings *findings,
                         qty_verdict *verdict)
{
    report r = {.findings = findings};
    qty_pod stored = {0};
    qty_list usage = {0};
    const applicant subject = {
        .pod = &stored, .usage = &usage, .namespace_name = namespace_of(pod)};

    if (flags & ~(uint32_t)QTY_ADMIT_DRY_RUN)
        return QTY_ERROR_ARGUMENT;
    if (prepare(&r, &stored, &usage, policy, pod))
        qty_conclude(&r, policy, &subject, flags, verdict);
    list_release(&usage);
    return qty_pod_finish(pod, &stored, r.status);
}

void qty_conclude(report *r, qty_policy *policy, const applicant *subject, uint32_t flags,
                  qty_verdict *verdict)
{
    const qty_verdict found = judge(r, policy, subject);

    if (r->status == QTY_OK && found == QTY_VERDICT_ADMITTED && !(flags & QTY_ADMIT_DRY_RUN))
        succeeds(r, charge(policy, subject));
    if (r->status == QTY_OK)
        *verdict = found;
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

static int64_t room_for(report *r, const qty_policy *policy, const applicant *subject)
{
    const scope_facts facts = facts_of(subject);
    qty_list left = {0};
    int64_t fewest = INT64_MAX;

    for (size_t i = 0; i < policy->quotas.count; i++) {
        const quota *account = &policy->quotas.items[i];
        int64_t count;

        if (covers(account, subject, &facts) &&
            succeeds(r, qty_list_sub(&left, &account->hard, &account->used)) &&
            succeeds(r, qty_list_mask(&left, &left, &account->hard)) &&
            succeeds(r, qty_list_fit_count(subject->usage, &left, QTY_ABSENT_UNLIMITED, &count)) &&
            count < fewest)
            fewest = count;
    }
    list_release(&left);
    return fewest;
}

qty_status qty_policy_fit_count(const qty_policy *policy, const qty_pod *pod, int64_t *count)
{
    report r = {0};
    qty_pod stored = {0};
    qty_list usage = {0};
    const applicant subject = {
        .pod = &stored, .usage = &usage, .namespace_name = namespace_of(pod)};
    const bool is_admitted = prepare(&r, &stored, &usage, policy, pod) &&
                             judge(&r, policy, &subject) == QTY_VERDICT_ADMITTED;
    const int64_t room = is_admitted ? room_for(&r, policy, &subject) : 0;

    if (r.status == QTY_OK)
        *count = room;
    list_release(&usage);
    qty_pod_release(&stored);
    return r.status;
}
