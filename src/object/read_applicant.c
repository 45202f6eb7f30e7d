#include <stdlib.h>

#include "object/application.h"

static void add_claim(application *a, const field *object)
{
    if (!has_memory(&object->in->out, RESERVE(a->claims, 1)))
        return;

    claim *added = &a->claims.items[a->claims.count++];

    *added = (claim){0};
    qty_read_claim(added, object, &a->text);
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

static void read_by_kind(application *a, const field *object)
{
    report *r = &object->in->out;

    if (strcmp(a->kind, "ResourceClaim") == 0) {
        qty_read_device_claim(&a->devices, object);
    } else if (*a->group) {
        return;
    } else if (strcmp(a->kind, "Pod") == 0) {
        read_pod(a, object);
    } else if (strcmp(a->kind, "PersistentVolumeClaim") == 0) {
        add_claim(a, object);
        a->subject.claim = a->claims.items;
    } else if (strcmp(a->kind, "Service") == 0) {
        const service found = qty_read_service(object);

        qty_count_service(r, &a->usage, &found);
    } else if (strcmp(a->kind, "LimitRange") == 0) {
        a->ruling = qty_read_policy_object(POLICY_LIMIT_RANGE, object);
    } else if (strcmp(a->kind, "ResourceQuota") == 0) {
        a->ruling = qty_read_policy_object(POLICY_QUOTA, object);
    }
}

/** The items of a typed list have no apiVersion. "" for the core, and for a kind that is unknown.
 */
static const char *usual_group(const char *kind)
{
    static const struct {
        const char *group, *kinds[6];
    } groups[] = {
        {"apps", {"Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "ControllerRevision"}},
        {"batch", {"Job", "CronJob"}},
        {"autoscaling", {"HorizontalPodAutoscaler"}},
        {"policy", {"PodDisruptionBudget"}},
        {"networking.k8s.io", {"Ingress", "NetworkPolicy"}},
    };

    for (size_t i = 0; i < COUNT_OF(groups); i++)
        if (qty_word_index(kind, strlen(kind), groups[i].kinds) >= 0)
            return groups[i].group;
    return "";
}

void qty_read_application(application *out, const field *object, qty_release release,
                          const char *namespace_name)
{
    const field metadata = qty_object_field(object, "metadata");
    const char *own_namespace = qty_kept_field(&metadata, "namespace", &out->text);

    out->kind = qty_kept_field(object, "kind", &out->text);

    const slice version = qty_text_field(object, "apiVersion");
    const char *slash = memchr(version.text, '/', version.length);

    out->group =
        version.length == 0
            ? usual_group(out->kind)
            : qty_keep_text(object->in, &out->text,
                            (slice){version.text, slash ? (size_t)(slash - version.text) : 0});
    out->pod.release = release;
    out->subject = (applicant){.usage = &out->usage,
                               .namespace_name = *own_namespace ? own_namespace : namespace_name,
                               .is_from_tree = true,
                               .is_terminating = has_member(&metadata, "deletionTimestamp")};
    if (!*out->kind && object->in->out.status == QTY_OK)
        qty_report_at(object, INVALID_OBJECT, "this object has no kind");
    read_by_kind(out, object);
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
    else if (list_count(&a->devices.devices) > 0)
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
