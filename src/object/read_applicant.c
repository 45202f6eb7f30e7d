/* A new object of any kind, as admission sees it. */
#include "object/readers.h"

void qty_read_claim(claim *out, const field *object, arena *pool)
{
    reading *in = object->in;
    const field annotations = qty_object_field(object, "metadata.annotations");
    const field spec = qty_object_field(object, "spec");
    const field resources = qty_object_field(&spec, "resources");
    const field requests = qty_field(&resources, "requests");
    const size_t refusals = in->out.refusals;
    field storage_class = qty_member(&annotations, "volume.beta.kubernetes.io/storage-class");

    if (!storage_class.node)
        storage_class = qty_field(&spec, "storageClassName");
    if (storage_class.node)
        out->storage_class = qty_keep_text(in, pool, qty_text(&storage_class));
    out->attributes_class = qty_kept_field(&spec, "volumeAttributesClassName", pool);
    out->namespace_name = "";
    out->where = qty_place(&requests);
    qty_read_stored(&out->requests, &resources, "requests", AMOUNTS_WRITTEN, &out->nodes, 0);
    qty_origins_sort(&out->nodes);
    /* An amount that could not be read is not also missing. */
    if (in->out.refusals == refusals)
        qty_check_claim(&in->out, out);
    qty_read_stored(&out->allocated, object, "status.allocatedResources", AMOUNTS_REPORTED, NULL,
                    0);
    qty_check_amount_field(&resources, "limits.storage", "storage");
    qty_inspect_resources(&resources);
}

service qty_read_service(const field *object)
{
    const field spec = qty_object_field(object, "spec");
    const field ports = qty_array_field(&spec, "ports");
    service found = {.is_load_balancer = qty_field_is(&spec, "type", "LoadBalancer")};

    if (!found.is_load_balancer && !qty_field_is(&spec, "type", "NodePort"))
        return found;

    const bool allocates =
        !found.is_load_balancer || qty_flag_field(&spec, "allocateLoadBalancerNodePorts", true);

    for (field port = {0}; qty_next_object(&ports, &port);)
        found.node_ports += allocates || qty_count_field(&port, "nodePort", 0) > 0;
    return found;
}

/** An applicant, and all that it points to. */
typedef struct {
    applicant subject;
    qty_pod pod;
    claim claim;
    qty_list usage;
    arena text;
} application;

static void apply_as_pod(application *a, const qty_policy *policy, const field *object)
{
    report *r = &object->in->out;

    qty_read_pod(&a->pod, object);
    qty_pod_forget_status(&a->pod);
    if (r->status == QTY_OK && succeeds(r, qty_policy_apply_defaults(&a->pod, policy)))
        succeeds(r, qty_pod_usage(&a->usage, &a->pod));
    a->subject.pod = &a->pod;
}

static void apply_as_core_kind(application *a, const qty_policy *policy, const field *object,
                               const char *kind)
{
    report *r = &object->in->out;

    if (strcmp(kind, "Pod") == 0) {
        apply_as_pod(a, policy, object);
    } else if (strcmp(kind, "PersistentVolumeClaim") == 0) {
        qty_read_claim(&a->claim, object, &a->text);
        qty_list_clear(&a->claim.allocated);
        qty_count_claim(r, &a->usage, policy, &a->claim);
        a->claim.namespace_name = a->subject.namespace_name;
        a->subject.claim = &a->claim;
    } else if (strcmp(kind, "Service") == 0) {
        const service found = qty_read_service(object);

        qty_count_service(r, &a->usage, &found);
    } else if (strcmp(kind, "LimitRange") == 0) {
        qty_policy_object_free(qty_read_policy_object(POLICY_LIMIT_RANGE, object));
    } else if (strcmp(kind, "ResourceQuota") == 0) {
        qty_policy_object_free(qty_read_policy_object(POLICY_QUOTA, object));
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

/** Fills the all-zero `a`. */
static void read_application(application *a, const qty_policy *policy, const field *object)
{
    const char *kind = qty_kept_field(object, "kind", &a->text);
    const slice version = qty_text_field(object, "apiVersion");
    const char *slash = memchr(version.text, '/', version.length);
    const char *group =
        version.length == 0
            ? usual_group(kind)
            : qty_keep_text(object->in, &a->text,
                            (slice){version.text, slash ? (size_t)(slash - version.text) : 0});

    a->subject.usage = &a->usage;
    a->subject.namespace_name = qty_kept_field(object, "metadata.namespace", &a->text);
    if (!*kind && object->in->out.status == QTY_OK)
        qty_report_at(object, INVALID_OBJECT, "this object has no kind");
    qty_count_object(&object->in->out, &a->usage, kind, group);
    if (!*group)
        apply_as_core_kind(a, policy, object, kind);
}

static void release(application *a)
{
    qty_pod_release(&a->pod);
    qty_claim_release(&a->claim);
    list_release(&a->usage);
    qty_arena_release(&a->text);
}

qty_status qty_object_usage(qty_list *out, const qty_policy *policy, const qty_reader *reader,
                            const void *node, qty_findings *findings)
{
    reading in = {.host = reader, .out.findings = findings};
    const field root = qty_root(&in, node);
    application a = {0};

    read_application(&a, policy, &root);
    if (in.out.status == QTY_OK)
        in.out.status = qty_list_copy(out, &a.usage);
    release(&a);
    return in.out.status;
}

qty_status qty_admit_object(qty_policy *policy, const qty_reader *reader, const void *node,
                            uint32_t flags, qty_findings *findings, qty_verdict *verdict)
{
    if (flags & ~(uint32_t)QTY_ADMIT_DRY_RUN)
        return QTY_ERROR_ARGUMENT;

    reading in = {.host = reader, .out.findings = findings, .is_for_verdict = true};
    const field root = qty_root(&in, node);
    application a = {0};

    read_application(&a, policy, &root);
    if (in.out.status == QTY_OK)
        qty_conclude(&in.out, policy, &a.subject, flags, verdict);
    release(&a);
    if (in.out.status != QTY_ERROR_OBJECT)
        return in.out.status;
    *verdict = QTY_VERDICT_INVALID;
    return QTY_OK;
}
