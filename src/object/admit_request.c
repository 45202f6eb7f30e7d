/* The request of an AdmissionReview, and the update that it may ask for. */
#include "kube/updates.h"
#include "object/application.h"

typedef enum { TO_CREATE, TO_UPDATE } operation;
typedef enum { OTHER_SUBRESOURCE = -1, WHOLE_OBJECT, RESIZE, SCALE } subresource;

typedef struct {
    qty_policy *policy;
    const qty_reader *host;
    qty_findings *findings;
    uint32_t flags;
    const char *namespace_name;
    subresource part;
    const void *object, *old_object;
} request;

/** Reads a version in an update, where no class gives it a default. */
static void read_version(application *out, reading *in, const request *asked, const void *node)
{
    const field root = qty_start_verdict(in, node);

    qty_read_application(out, &root, asked->policy->release, asked->namespace_name);
    if (in->out.status == QTY_OK && out->subject.pod)
        succeeds(&in->out, qty_decode_pod(&out->pod));
    qty_count_application(&in->out, out, asked->policy, QTY_ADMIT_AS_IS);
}

static bool is_unchanged(const application *old, const application *a)
{
    report differences = {0};

    qty_check_pod_update(&differences, &old->pod, &a->pod);
    for (size_t i = 0; i < old->claims.count && i < a->claims.count; i++)
        differences.refusals += !qty_same_claim(&old->claims.items[i], &a->claims.items[i]);
    return old->rules == a->rules && differences.refusals == 0 &&
           old->claims.count == a->claims.count &&
           (!a->subject.pod || old->pod.details.has_deadline == a->pod.details.has_deadline) &&
           (!old->ruling || !a->ruling || qty_rule_alike(old->ruling, a->ruling)) &&
           (a->subject.pod || a->subject.claim || qty_list_equal(&old->usage, &a->usage));
}

/** Whether an update leaves the faults of a stored object as they are, and changes nothing else
   that is judged here. Refusing that could keep a finalizer on it for good. */
static bool keeps_old_faults(report *r, const request *asked, const application *old, size_t faults)
{
    reading in = {.host = asked->host};
    application a = {0};

    read_version(&a, &in, asked, asked->object);

    const bool is_kept =
        in.out.status == QTY_OK && in.out.refusals <= faults && is_unchanged(old, &a);

    if (in.out.status != QTY_ERROR_OBJECT)
        succeeds(r, in.out.status);
    qty_application_release(&a);
    return is_kept;
}

static void take_resize(report *r, application *a, const application *old, const request *asked)
{
    const qty_policy defaults =
        defaults_under(asked->policy, old->subject.is_terminating ? QTY_ADMIT_AS_IS : asked->flags);
    qty_pod resized = {0};

    qty_draft_resize(r, &resized, &old->pod, &a->pod);
    if (r->status == QTY_OK)
        succeeds(r, qty_apply_resize_defaults(&resized, &defaults));
    qty_pod_finish(&a->pod, &resized, r->status);
    a->subject.is_resize = true;
}

/** Makes `a` what the server would store: an update does not write the status. */
static void take_update(report *r, application *a, const application *old, const request *asked)
{
    a->subject.old = &old->subject;
    if (a->subject.pod && asked->part == WHOLE_OBJECT) {
        a->pod.details.stated_class = old->pod.details.stated_class;
        a->subject.usage = &old->usage;
        return;
    }
    if (a->subject.pod)
        take_resize(r, a, old, asked);
    if (a->subject.claim)
        succeeds(r, qty_list_copy(&a->claims.items->allocated, &old->subject.claim->allocated));
    qty_count_application(r, a, asked->policy, QTY_ADMIT_AS_IS);
}

/** The rules of the kinds that qty_judge does not know. */
static void check_fixed_parts(reading *in, const application *old, const application *a,
                              const request *asked)
{
    const field root = qty_root(in, asked->object);
    const size_t claims = old->claims.count > a->claims.count ? old->claims.count : a->claims.count;

    if (a->rules != old->rules) {
        qty_report_at(&root, INVALID_OBJECT, "an update cannot change the kind");
        return;
    }
    for (size_t i = 0; a->rules->claims && i < claims; i++)
        qty_check_claim_template_update(
            &in->out, i < old->claims.count ? &old->claims.items[i] : NULL,
            i < a->claims.count ? &a->claims.items[i] : NULL,
            (place){qty_kept_node(&root), qty_phrase("%s", a->rules->claims)});
    if (a->rules->role == ROLE_JOB)
        qty_check_job_update(&in->out, &old->pod, &a->pod, old->is_suspended);
    if (a->ruling)
        qty_check_quota_update(&in->out, &old->ruling->quota, &a->ruling->quota);
    if (!qty_list_equal(&old->devices.devices, &a->devices.devices))
        qty_report_at(&root, INVALID_UPDATE, "the requests of a ResourceClaim cannot change");
}

static qty_status judge_update(const request *asked, const application *old, qty_verdict *verdict)
{
    reading in = {.host = asked->host, .out.findings = asked->findings};
    application a = {0};

    read_version(&a, &in, asked, asked->object);
    if (in.out.status == QTY_OK)
        check_fixed_parts(&in, old, &a, asked);
    if (in.out.status == QTY_OK)
        take_update(&in.out, &a, old, asked);
    if (in.out.status == QTY_OK)
        qty_conclude(&in.out, asked->policy, &a.subject, asked->flags, verdict);
    qty_application_release(&a);
    return qty_end_verdict(&in, verdict);
}

static qty_status admit_update(const request *asked, const field *old_object, qty_verdict *verdict)
{
    report *r = &old_object->in->out;
    reading in = {.host = asked->host, .forgets_nodes = true};
    application old = {0};

    read_version(&old, &in, asked, asked->old_object);
    if (in.out.status == QTY_ERROR_OBJECT)
        qty_report_at(old_object, INVALID_OBJECT, "the oldObject is not one that a server stores");
    else if (succeeds(r, in.out.status) && in.out.refusals > 0 && asked->part == WHOLE_OBJECT &&
             keeps_old_faults(r, asked, &old, in.out.refusals))
        *verdict = QTY_VERDICT_ADMITTED;
    else if (r->status == QTY_OK)
        succeeds(r, judge_update(asked, &old, verdict));
    qty_application_release(&old);
    return r->status;
}

static qty_status admit_scale(const request *asked, qty_verdict *verdict)
{
    reading in = {.host = asked->host, .out.findings = asked->findings};
    const field root = qty_start_verdict(&in, asked->object);

    qty_count_field(&root, "spec.replicas", 0);
    if (in.out.status == QTY_OK)
        *verdict = QTY_VERDICT_ADMITTED;
    return qty_end_verdict(&in, verdict);
}

static int word_in(const field *root, const char *name, const char *const *words)
{
    const slice text = qty_text_field(root, name);

    return qty_word_index(text.text, text.length, words);
}

static const void *require(const field *object)
{
    if (!object->node && object->in->out.status == QTY_OK)
        qty_report_at(object, INVALID_OBJECT, "this request has no %s", object->key);
    return object->node;
}

static qty_status admit(request *asked, const field *root, qty_verdict *verdict)
{
    static const char *const operations[] = {"CREATE", "UPDATE", "DELETE", "CONNECT", NULL};
    static const char *const parts[] = {"", "resize", "scale", NULL};
    const report *r = &root->in->out;
    const int action = word_in(root, "operation", operations);
    const field object = qty_object_field(root, "object"),
                old = qty_object_field(root, "oldObject");

    asked->part = (subresource)word_in(root, "subResource", parts);
    if (action < 0 && r->status == QTY_OK)
        qty_report_at(root, INVALID_OBJECT,
                      "expected the request of an AdmissionReview, whose operation is CREATE, "
                      "UPDATE, DELETE or CONNECT");

    const bool creates = action == TO_CREATE && asked->part == WHOLE_OBJECT;
    const bool updates = action == TO_UPDATE && asked->part != OTHER_SUBRESOURCE;

    asked->object = creates || updates ? require(&object) : NULL;
    asked->old_object = updates ? require(&old) : NULL;
    if (r->status != QTY_OK)
        return r->status;
    if (creates)
        return qty_admit_new(asked->policy, root->in, asked->object, asked->namespace_name,
                             asked->flags, verdict);
    if (updates)
        return asked->part == SCALE ? admit_scale(asked, verdict)
                                    : admit_update(asked, &old, verdict);
    *verdict = QTY_VERDICT_ADMITTED;
    return QTY_OK;
}

qty_status qty_admit_request(qty_policy *policy, const qty_reader *reader, const void *node,
                             uint32_t flags, qty_findings *findings, qty_verdict *verdict)
{
    if (flags & ~(uint32_t)ADMIT_FLAGS)
        return QTY_ERROR_ARGUMENT;

    reading in = {.host = reader, .out.findings = findings};
    const field root = qty_root(&in, node);
    arena text = {0};
    request asked = {policy, reader, findings, flags,
                     .namespace_name = qty_kept_field(&root, "namespace", &text)};

    if (qty_flag_field(&root, "dryRun", false))
        asked.flags |= QTY_ADMIT_DRY_RUN;

    const qty_status status = admit(&asked, &root, verdict);

    qty_arena_release(&text);
    return status;
}
