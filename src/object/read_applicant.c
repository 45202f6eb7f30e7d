#include <stdlib.h>

#include "object/application.h"
#include "object/strategy.h"

static void add_claim(application *a, const field *object)
{
    if (!has_memory(&object->in->out, RESERVE(a->claims, 1)))
        return;

    claim *added = &a->claims.items[a->claims.count++];

    *added = (claim){0};
    qty_read_claim(added, object, &a->text);
    if (!pod_follows(&a->pod, HAS_ATTRIBUTES_CLASSES))
        added->attributes_class = "";
    added->namespace_name = a->subject.namespace_name;
}

static void read_pod(application *a, const field *object)
{
    const field metadata = qty_member(object, "metadata");
    const char *name = a->subject.namespace_name;

    qty_read_pod(&a->pod, object);
    qty_read_pod_metadata(&a->pod, &metadata);
    if (!a->pod.details.namespace_name)
        succeeds(&object->in->out,
                 qty_pod_keep_text(&a->pod, &a->pod.details.namespace_name, name, strlen(name)));
    a->subject.pod = &a->pod;
}

static void read_templates(application *a, const field *object)
{
    report *r = &object->in->out;
    const field template = qty_object_field(object, a->rules->template);
    const field spec = qty_object_field(&template, "spec");
    const field claims =
        a->rules->claims ? qty_array_field(object, a->rules->claims) : (field){.in = object->in};

    qty_read_pod_spec(&a->pod, &spec);
    qty_origins_sort(&a->pod.details.nodes);
    if (r->status == QTY_OK && succeeds(r, qty_store_template(&a->pod)))
        qty_check_pod(r, &a->pod);
    for (field item = {0}; qty_next_object(&claims, &item);)
        add_claim(a, &item);
}

static void read_workload(application *a, const field *object)
{
    report *r = &object->in->out;
    const report before = *r;
    const bool is_lax = a->rules->claims && !pod_follows(&a->pod, VALIDATES_STATEFUL_SETS);

    /* Then only what cannot be read is refused, which no waiver hides. */
    if (is_lax)
        r->waived = with_refusals(r->waived, true);
    read_templates(a, object);
    r->waived = before.waived;
    if (is_lax)
        r->refusals = before.refusals;
    if (a->rules->replicas)
        qty_count_field(object, a->rules->replicas, 0);
    qty_read_strategy(a->rules, object);
    a->is_suspended = a->rules->role == ROLE_JOB && qty_is_suspended_job(object);
}

static void read_by_role(application *a, const field *object)
{
    const kind_role role = a->rules->role;
    /* What only a verdict asks about is no part of a usage, and the server knows no custom kind. */
    const bool validates = object->in->is_for_verdict && !a->rules->is_custom;

    if (role == ROLE_POD) {
        read_pod(a, object);
    } else if (role == ROLE_CLAIM) {
        add_claim(a, object);
        a->subject.claim = a->claims.items;
    } else if (role == ROLE_DEVICE_CLAIM) {
        qty_read_device_claim(&a->devices, object);
    } else if (role == ROLE_SERVICE) {
        const service found = qty_read_service(object);

        qty_count_service(&object->in->out, &a->usage, &found);
    } else if (role == ROLE_LIMIT_RANGE || role == ROLE_QUOTA) {
        a->ruling =
            qty_read_policy_object(role == ROLE_QUOTA ? POLICY_QUOTA : POLICY_LIMIT_RANGE, object);
    } else if (validates && role == ROLE_AUTOSCALER) {
        qty_check_autoscaler(object, a->pod.release);
    } else if (validates && is_workload(role)) {
        read_workload(a, object);
    }
}

/** The items of a typed list have no apiVersion, and take the group of their kind. */
static void read_type(application *a, const field *object)
{
    a->kind = qty_kept_field(object, "kind", &a->text);

    const slice version = qty_text_field(object, "apiVersion"), group = qty_group_of(version);

    a->rules = qty_find_kind((slice){a->kind, strlen(a->kind)}, group);
    a->group = version.length == 0 && a->rules->group ? a->rules->group
                                                      : qty_keep_text(object->in, &a->text, group);
    if (!*a->kind && object->in->out.status == QTY_OK)
        qty_report_at(object, INVALID_OBJECT, "this object has no kind");
}

void qty_read_application(application *out, const field *object, qty_release release,
                          const char *namespace_name)
{
    const field metadata = qty_object_field(object, "metadata");
    const char *own_namespace = qty_kept_field(&metadata, "namespace", &out->text);

    out->pod.release = release;
    out->subject = (applicant){.usage = &out->usage,
                               .namespace_name = *own_namespace ? own_namespace : namespace_name,
                               .is_from_tree = true,
                               .is_terminating = has_member(&metadata, "deletionTimestamp")};
    read_type(out, object);
    read_by_role(out, object);
}

void qty_count_application(report *r, application *a, const qty_policy *policy, uint32_t flags)
{
    const qty_policy defaults = defaults_under(policy, flags);

    if (r->status != QTY_OK)
        return;
    if (a->subject.pod)
        succeeds(r, qty_pod_usage(&a->usage, a->subject.pod));
    else if (a->subject.claim)
        qty_count_claim(r, &a->usage, &defaults, a->subject.claim);
    else if (a->rules->role == ROLE_DEVICE_CLAIM)
        qty_count_devices(r, &a->usage, policy, &a->devices);
    else
        qty_count_object(r, &a->usage, a->kind, a->group);
}

void qty_application_release(application *a)
{
    qty_pod_release(&a->pod);
    for (size_t i = 0; i < a->claims.count; i++)
        qty_claim_release(&a->claims.items[i]);
    free(a->claims.items);
    list_release(&a->devices.devices);
    qty_policy_object_free(a->ruling);
    list_release(&a->usage);
    qty_arena_release(&a->text);
}
