/* Admitting a new object. */
#include "object/application.h"

field qty_start_verdict(reading *in, const void *node)
{
    /* The requester writes the annotation, so no fault in it is a finding. */
    reading aside = {.host = in->host};
    const field unjudged = qty_any_root(&aside, node), metadata = qty_member(&unjudged, "metadata");

    in->is_for_verdict = true;
    const field annotations = qty_field(&metadata, "annotations");

    in->out.waived = with_refusals(qty_waivers_in(&annotations), false);
    if (aside.out.status != QTY_ERROR_OBJECT)
        succeeds(&in->out, aside.out.status);
    return qty_root(in, node);
}

qty_status qty_end_verdict(const reading *in, qty_verdict *verdict)
{
    if (in->out.status != QTY_ERROR_OBJECT)
        return in->out.status;
    *verdict = QTY_VERDICT_INVALID;
    return QTY_OK;
}

/** The server ignores the status of a new object, and gives it its defaults. */
static void create(report *r, application *a, const qty_policy *policy, uint32_t flags)
{
    const qty_policy defaults = defaults_under(policy, flags);

    if (r->status == QTY_OK && a->subject.pod) {
        qty_pod_forget_status(&a->pod);
        succeeds(r, qty_policy_apply_defaults(&a->pod, &defaults));
    }
    if (a->subject.claim)
        qty_list_clear(&a->claims.items->allocated);
    qty_count_application(r, a, policy, flags);
}

qty_status qty_object_usage(qty_list *out, const qty_policy *policy, const qty_reader *reader,
                            const void *node, qty_findings *findings)
{
    reading in = {.host = reader, .out.findings = findings};
    const field root = qty_root(&in, node);
    application a = {0};

    qty_read_application(&a, &root, policy->release, "");
    create(&in.out, &a, policy, 0);
    if (in.out.status == QTY_OK)
        in.out.status = qty_list_copy(out, &a.usage);
    qty_application_release(&a);
    return in.out.status;
}

qty_status qty_admit_new(qty_policy *policy, reading *in, const void *node,
                         const char *namespace_name, uint32_t flags, qty_verdict *verdict)
{
    const field root = qty_start_verdict(in, node);
    application a = {0};

    qty_read_application(&a, &root, policy->release, namespace_name);
    create(&in->out, &a, policy, flags);
    if (in->out.status == QTY_OK)
        qty_conclude(&in->out, policy, &a.subject, flags, verdict);
    qty_application_release(&a);
    return qty_end_verdict(in, verdict);
}

qty_status qty_admit_object(qty_policy *policy, const qty_reader *reader, const void *node,
                            uint32_t flags, qty_findings *findings, qty_verdict *verdict)
{
    reading in = {.host = reader, .out.findings = findings};

    if (flags & ~(uint32_t)ADMIT_FLAGS)
        return QTY_ERROR_ARGUMENT;
    return qty_admit_new(policy, &in, node, "", flags, verdict);
}
