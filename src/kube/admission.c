/* The steps of admission, in their order. */
#include "kube/updates.h"

static void validate(report *r, const qty_policy *policy, const applicant *subject)
{
    (void)policy;
    if (subject->pod && (!subject->old || subject->is_resize))
        qty_check_pod(r, subject->pod);
    if (subject->pod && subject->old)
        (subject->is_resize ? qty_check_resize : qty_check_pod_update)(r, subject->old->pod,
                                                                       subject->pod);
    if (subject->claim && subject->old)
        qty_check_claim_update(r, subject->old->claim, subject->claim);
}

static void hold_to_ranges(report *r, const qty_policy *policy, const applicant *subject)
{
    const applicant *old = subject->old;

    if (old && old->is_terminating)
        return;
    if (subject->pod && (!old || subject->is_resize))
        qty_limit_resize(r, policy, old ? old->pod : NULL, subject->pod);
    if (subject->claim &&
        (!old || !qty_list_equal(&old->claim->requests, &subject->claim->requests)))
        qty_limit_claim(r, policy, subject->claim);
}

static void forbid(report *r, const qty_policy *policy, const applicant *subject)
{
    if (subject->pod && subject->is_from_tree && !subject->old)
        qty_check_overhead(r, policy, subject->pod);
    if (subject->is_resize)
        qty_check_resize_on_node(r, subject->old->pod, subject->pod, subject->allocatable);
    if (subject->claim && subject->old)
        qty_check_expansion(r, policy, subject->old->claim, subject->claim);
}

qty_verdict qty_judge(report *r, const qty_policy *policy, const applicant *subject)
{
    static const struct {
        void (*take)(report *, const qty_policy *, const applicant *);
        qty_verdict refusal;
    } steps[] = {{validate, QTY_VERDICT_INVALID},
                 {hold_to_ranges, QTY_VERDICT_LIMIT_RANGE},
                 {forbid, QTY_VERDICT_FORBIDDEN},
                 {qty_hold_to_quotas, QTY_VERDICT_QUOTA}};
    const size_t refusals = r->refusals;
    qty_verdict verdict = QTY_VERDICT_ADMITTED;

    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        steps[i].take(r, policy, subject);
        if (verdict == QTY_VERDICT_ADMITTED && r->refusals > refusals)
            verdict = steps[i].refusal;
    }
    return verdict;
}

void qty_conclude(report *r, qty_policy *policy, const applicant *subject, uint32_t flags,
                  qty_verdict *verdict)
{
    const bool is_invalid = r->refusals > 0;
    const qty_verdict judged = qty_judge(r, policy, subject);
    const qty_verdict found = is_invalid ? QTY_VERDICT_INVALID : judged;

    qty_warn_of_release(r, policy->release);
    if (r->status == QTY_OK && found == QTY_VERDICT_ADMITTED && !(flags & QTY_ADMIT_DRY_RUN))
        qty_charge(r, policy, subject);
    if (r->status == QTY_OK)
        *verdict = found;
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
    const qty_policy defaults = defaults_under(policy, flags);
    qty_pod stored = {0};
    qty_list usage = {0};
    const applicant subject = {
        .pod = &stored, .usage = &usage, .namespace_name = namespace_of(pod)};

    if (flags & ~(uint32_t)ADMIT_FLAGS)
        return QTY_ERROR_ARGUMENT;
    if (prepare(&r, &stored, &usage, &defaults, pod))
        qty_conclude(&r, policy, &subject, flags, verdict);
    list_release(&usage);
    return qty_pod_finish(pod, &stored, r.status);
}

qty_status qty_policy_fit_count(const qty_policy *policy, const qty_pod *pod, int64_t *count)
{
    report r = {0};
    qty_pod stored = {0};
    qty_list usage = {0};
    const applicant subject = {
        .pod = &stored, .usage = &usage, .namespace_name = namespace_of(pod)};
    const bool is_admitted = prepare(&r, &stored, &usage, policy, pod) &&
                             qty_judge(&r, policy, &subject) == QTY_VERDICT_ADMITTED;
    const int64_t room = is_admitted ? qty_room_in_quotas(&r, policy, &subject) : 0;

    if (r.status == QTY_OK)
        *count = room;
    list_release(&usage);
    qty_pod_release(&stored);
    return r.status;
}
