/* Pods and their controllers: how many pods each stands for, and what owns it. */
#include "manifest/objects.h"

#include "support/text.h"

#include <string.h>

const node *find_condition(reader *in, const node *status, const char *type)
{
    const node *conditions = records_field(in, status, "conditions");

    for (size_t i = 0; i < conditions->length; i++) {
        const node *condition = &conditions->children[i];

        if (field_is(in, condition, "type", type) && !field_is(in, condition, "status", "False"))
            return condition;
    }
    return NULL;
}

/** The controller among the owners, else the first that makes objects of this kind. */
static const node *find_owner(reader *in, const object *source, object_kind *kind)
{
    const node *references = records_field(in, source->metadata, "ownerReferences");
    const node *owner = NULL;

    for (size_t i = 0; i < references->length; i++) {
        const node *reference = &references->children[i];
        const char *name = string_field(in, reference, "kind");
        const object_kind found =
            find_kind(name ? name : "", string_field(in, reference, "apiVersion"));

        if (flag_field(in, reference, "controller") ||
            (!owner && kind_makes(found, source->id.kind))) {
            owner = reference;
            *kind = found;
        }
    }
    return owner;
}

/** A Deployment names a ReplicaSet after itself and the template's hash, and a CronJob names a Job
    after itself and the time. So a pod leads to them even where its own owner is not at hand. */
static const symbol *grandparent_name(reader *in, const object *source,
                                      const owner_reference *owner)
{
    const char *dash = strrchr(owner->name->text, '-');

    if (!dash || !dash[1])
        return NULL;

    const node *labels = peek(source->metadata, "labels");
    const bool is_derived = owner->kind == KIND_JOB
                                ? !dash[1 + strspn(dash + 1, "0123456789")]
                                : owner->kind == KIND_REPLICA_SET &&
                                      field_is(in, labels, "pod-template-hash", dash + 1);

    return is_derived
               ? inventory_keep(in->all, owner->name->text, (size_t)(dash - owner->name->text))
               : NULL;
}

static owner_reference read_owner(reader *in, const object *source)
{
    owner_reference owner = {0};
    const node *reference = find_owner(in, source, &owner.kind);

    owner.name = symbol_field(in, reference, "name");
    owner.uid = symbol_field(in, reference, "uid");
    if (!owner.name || !kind_makes(owner.kind, source->id.kind))
        return (owner_reference){0};
    owner.grandparent = grandparent_name(in, source, &owner);
    return owner;
}

static int64_t pods_of_job(reader *in, const node *spec, const node *status)
{
    const int64_t parallelism = count_field(in, spec, "parallelism", 1);
    const int64_t remaining =
        count_field(in, spec, "completions", INT64_MAX) - count_field(in, status, "succeeded", 0);

    if (flag_field(in, spec, "suspend") || remaining < 0 ||
        find_condition(in, status, "Complete") || find_condition(in, status, "Failed"))
        return 0;
    return parallelism < remaining ? parallelism : remaining;
}

/** Generated manifests carry a status of zeros, which says nothing. */
static int64_t pods_of_daemon_set(reader *in, const object *source, const node *status)
{
    const int64_t nodes = count_field(in, status, "desiredNumberScheduled", REPLICAS_UNKNOWN);

    if (in->all->nodes != REPLICAS_UNKNOWN)
        return in->all->nodes;
    return nodes == 0 && !source->id.uid ? REPLICAS_UNKNOWN : nodes;
}

/** Replaces `*surge`, which holds the default, with what a rolling update sets. */
static void read_surge(reader *in, const node *strategy, qty_int_or_percent *surge)
{
    if (field_is(in, strategy, "type", "Recreate") || field_is(in, strategy, "type", "OnDelete"))
        *surge = (qty_int_or_percent){0};
    else
        percent_field(in, mapping_field(in, strategy, "rollingUpdate"), "maxSurge", INT32_MAX,
                      surge);
}

/** The claims of a live StatefulSet are objects of their own, and are counted as such. */
static void read_claim_templates(reader *in, const object *source, int64_t replicas)
{
    const node *templates = records_field(in, source->spec, "volumeClaimTemplates");
    const int64_t copies = source->id.uid ? 0 : replicas == REPLICAS_UNKNOWN ? 1 : replicas;

    for (size_t i = 0; i < templates->length; i++)
        charge_claim(in, source->id.home, mapping_field(in, &templates->children[i], "spec"),
                     copies);
}

static void read_pod(reader *in, workload *out, const object *source, const node *status)
{
    const bool is_finished =
        field_is(in, status, "phase", "Succeeded") || field_is(in, status, "phase", "Failed");

    read_pod_spec(in, &out->pod, &source->id, source->whole);
    read_pod_status(in, &out->pod, status);
    out->pod.is_admitted = source->id.uid && peek(source->metadata, "creationTimestamp");
    out->replicas = is_finished ? 0 : 1;
}

static void read_controller(reader *in, workload *out, const object *source, const node *status)
{
    const object_kind kind = source->id.kind;
    const node *spec = source->spec;

    if (kind == KIND_CRON_JOB) {
        spec = mapping_field(in, mapping_field(in, source->spec, "jobTemplate"), "spec");
        out->replicas = pods_of_job(in, spec, NULL);
        if (flag_field(in, source->spec, "suspend"))
            out->replicas = 0;
    } else if (kind == KIND_JOB) {
        out->replicas = pods_of_job(in, spec, status);
    } else if (kind == KIND_DAEMON_SET) {
        out->replicas = pods_of_daemon_set(in, source, status);
        read_surge(in, mapping_field(in, spec, "updateStrategy"), &out->max_surge);
    } else {
        out->replicas = count_field(in, spec, "replicas", REPLICAS_UNKNOWN);
    }
    if (kind == KIND_DEPLOYMENT) {
        out->max_surge = (qty_int_or_percent){.value = 25, .is_percent = 1};
        read_surge(in, mapping_field(in, spec, "strategy"), &out->max_surge);
    }
    if (kind == KIND_STATEFUL_SET)
        read_claim_templates(in, source, out->replicas);
    read_pod_spec(in, &out->pod, &source->id, mapping_field(in, spec, "template"));
}

void read_workload(reader *in, const object *source)
{
    const node *status = mapping_field(in, source->whole, "status");
    workload found = {.id = source->id, .owned_by = read_owner(in, source)};

    if (source->id.kind == KIND_POD)
        read_pod(in, &found, source, status);
    else
        read_controller(in, &found, source, status);
    APPEND(in->all->workloads, found);
}

/* Charts leave `replicas` out where an autoscaler sets it, so its minimum stands in. */
void read_autoscaler(reader *in, const object *source)
{
    const node *target = mapping_field(in, source->spec, "scaleTargetRef");
    const char *kind_text = string_field(in, target, "kind");
    const object_kind kind =
        find_kind(kind_text ? kind_text : "", string_field(in, target, "apiVersion"));
    const symbol *name = symbol_field(in, target, "name");
    const int64_t minimum = count_field(in, source->spec, "minReplicas", 1);

    if (name && kind != KIND_UNKNOWN)
        *inventory_slot(in->all, SLOT_MIN_REPLICAS, kind, source->id.home, name) =
            arena_copy(&in->all->storage, &minimum, sizeof minimum);
}
