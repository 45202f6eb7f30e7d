/* Pods and their controllers: what their pods are made from, and what owns them. */
#include "inventory/readers.h"

/** A Deployment names a ReplicaSet after itself and the template's hash, and a CronJob names a Job
    after itself and the time. So a pod leads to them even where its own owner is not at hand. */
static const symbol *grandparent_name(qty_inventory *all, const reference *owner,
                                      const field *metadata)
{
    const char *name = owner->name->text, *dash = strrchr(name, '-');
    const field labels = qty_field(metadata, "labels");

    if (!dash || !dash[1])
        return NULL;

    const bool is_derived = owner->type->rules->role == ROLE_JOB
                                ? !dash[1 + strspn(dash + 1, "0123456789")]
                                : strcmp(symbol_text(owner->type->kind), "ReplicaSet") == 0 &&
                                      qty_field_is(&labels, "pod-template-hash", dash + 1);

    return is_derived ? qty_pack_text(&metadata->in->out, &all->store,
                                      (slice){name, (size_t)(dash - name)})
                      : NULL;
}

/** The controller among the owners, else the first that makes objects of this kind. */
static void read_owner(qty_inventory *all, qty_workload *out, const field *metadata)
{
    const field references = qty_array_field(metadata, "ownerReferences");

    for (field item = {0}; qty_next_object(&references, &item);) {
        const reference found = {qty_read_type(all, &item, ""),
                                 qty_symbol_field(all, &item, "name")};
        const char *makes = found.type ? found.type->rules->makes : NULL;
        const bool is_maker =
            makes && !out->id.rules->is_custom && strcmp(makes, out->id.rules->kind) == 0;

        if ((qty_flag_field(&item, "controller", false) || (is_maker && !out->controller.type)) &&
            found.type && found.name) {
            out->controller = found;
            out->controller_uid = qty_uid_field(&item);
            out->grandparent = is_maker ? grandparent_name(all, &found, metadata) : NULL;
        }
    }
}

/** A fault in a label spoils no total. */
static const symbol *read_labels(qty_inventory *all, const field *source)
{
    const field lenient = leniently(source), labels = qty_object_field(&lenient, "metadata.labels");

    return qty_read_labels(&all->store, &labels);
}

static void add_claim(qty_inventory *all, pod_template *out, const field *source, bool is_ephemeral)
{
    kept_claim *added = qty_keep_claim(all, source);

    if (added) {
        added->name = qty_symbol_field(all, source, "metadata.name");
        added->is_ephemeral = is_ephemeral;
        added->next = out->claims;
        out->claims = added;
    }
}

/** No total depends on the first ordinal, so a bad one leaves the workload readable. */
static void read_claim_templates(qty_inventory *all, qty_workload *out, const field *root)
{
    const field lenient = leniently(root);
    const field claims = qty_array_field(root, out->id.rules->claims);

    for (field item = {0}; qty_next_object(&claims, &item);)
        add_claim(all, &out->template, &item, false);
    out->first_ordinal = (int32_t)qty_count_field(&lenient, "spec.ordinals.start", 0);
}

/** The pod's reader has made their findings. */
static void read_ephemeral_claims(qty_inventory *all, pod_template *out, const field *spec)
{
    reading quiet;
    const field unseen = read_quietly(&quiet, spec), volumes = qty_array_field(&unseen, "volumes");

    for (field volume = {0}; qty_next_object(&volumes, &volume);) {
        const field source = qty_object_field(&volume, "ephemeral.volumeClaimTemplate");

        if (source.node)
            add_claim(all, out, &source, true);
    }
    end_quietly(&quiet, spec);
}

static void read_template(qty_inventory *all, qty_workload *out, qty_pod *pod, const field *source)
{
    const field spec = qty_object_field(source, "spec");
    const size_t refusals = source->in->out.refusals;

    qty_read_pod_spec(pod, &spec);
    if (source->in->out.refusals == refusals &&
        (pod->count == 0 || pod->containers[pod->count - 1].kind != QTY_CONTAINER_APP))
        qty_record(
            &source->in->out, INVALID_OBJECT, source->is_lenient, &(place){.node = out->id.origin},
            qty_phrase("%s has no containers to read", qty_object_phrase(&out->id).text).text);
    out->template.labels = source->parent ? read_labels(all, source) : out->labels;
    out->template.node_name = qty_symbol_field(all, &spec, "nodeName");
    if (!out->template.node_name || role_of(out) != ROLE_POD)
        out->template.rules = qty_keep_constraints(all, &spec);
    if (!out->is_admitted)
        read_ephemeral_claims(all, &out->template, &spec);
}

static void read_operator_list(qty_pod *pod, const field *resources, qty_pod_field which)
{
    const field source =
        qty_object_field(resources, which == QTY_FIELD_REQUESTS ? "requests" : "limits");
    qty_list amounts = {0};

    qty_read_amounts(&amounts, &source, AMOUNTS_OF_POD, &pod->details.nodes, pod_part(1, which));
    succeeds(&source.in->out, qty_pod_set_container_list(pod, 0, which, &amounts));
    list_release(&amounts);
}

/** Makes the one container of an operator's pod, which is named after the kind. */
static void read_operator_pod(const object *id, qty_pod *pod, const field *root)
{
    report *r = &root->in->out;
    const field resources = qty_object_field(root, id->rules->resources);
    const field spec = qty_field(root, "spec");
    const resource_name memory = NAME("memory");
    const char *usual = id->rules->usual_memory;
    qty_quantity amount = {0};

    if (!succeeds(r, qty_pod_add_container(pod, QTY_CONTAINER_APP, NULL, NULL)))
        return;

    qty_list **requests = &pod->containers[0].lists[QTY_FIELD_REQUESTS];

    succeeds(r, qty_pod_keep_text(pod, &pod->containers[0].name, id->type->kind->text,
                                  id->type->kind->length));
    qty_keep_origin(&resources, &pod->details.nodes, pod_part(1, WHOLE_HOLDER));
    qty_keep_origin(root, &pod->details.nodes, pod_part(0, WHOLE_HOLDER));
    read_operator_list(pod, &resources, QTY_FIELD_REQUESTS);
    read_operator_list(pod, &resources, QTY_FIELD_LIMITS);
    qty_origins_sort(&pod->details.nodes);
    if (usual && !list_find(*requests, &memory) &&
        succeeds(r, qty_parse(&amount, usual, strlen(usual))))
        succeeds(r, qty_pod_put(pod, requests, &memory, amount));
    qty_inspect_resources(&resources);
    for (size_t i = 0; i < COUNT_OF(id->rules->sizes) && id->rules->sizes[i]; i++)
        qty_check_amount_field(root, id->rules->sizes[i], "storage");
    qty_search_amounts(&spec, resources.node);
}

static void read_pod(qty_inventory *all, qty_workload *out, qty_pod *pod, const field *root)
{
    const field metadata = qty_field(root, "metadata"), status = qty_object_field(root, "status");

    out->is_admitted = out->id.uid && qty_field(&metadata, "creationTimestamp").node;
    root->in->forgets_nodes = out->is_admitted;
    read_template(all, out, pod, root);
    qty_read_pod_status(pod, &status);
    out->is_finished = pod->details.is_finished;
    out->is_terminating = qty_field(&metadata, "deletionTimestamp").node != NULL;
    out->is_pending = qty_field_is(&status, "phase", "Pending");
    out->is_unready = out->is_terminating ||
                      (qty_field(&status, "phase").node && !qty_has_condition(&status, "Ready"));
    out->replicas = !out->is_finished;
}

static void read_controller(qty_inventory *all, qty_workload *out, qty_pod *pod, const field *root)
{
    const kind_rules *rules = out->id.rules;
    const field absent = {.in = root->in};
    const field source =
        rules->update == UPDATE_AS_ARGO ? qty_object_field(root, "spec.workloadRef") : absent;

    qty_read_replicas(out, root);
    if (source.node) {
        out->template_from =
            (reference){qty_read_type(all, &source, ""), qty_symbol_field(all, &source, "name")};
        out->retires_source = qty_field_is(&source, "scaleDown", "onsuccess") ||
                              qty_field_is(&source, "scaleDown", "progressively");
    } else if (rules->resources) {
        read_operator_pod(&out->id, pod, root);
    } else {
        const field template = qty_object_field(root, rules->template);

        read_template(all, out, pod, &template);
    }
    if (rules->claims)
        read_claim_templates(all, out, root);
}

/** A pod that cannot be read is never checked, so its other faults are told now. */
static void validate_remains(report *r, qty_pod *pod)
{
    if (r->findings && succeeds(r, qty_pod_apply_defaults(pod, NULL, 0)))
        qty_check_pod(r, pod);
}

static void keep_pod(report *r, qty_inventory *all, pod_template *out, const qty_pod *pod)
{
    out->pod = qty_pack_pod(r, &all->store, pod);
    out->node_count = pod->details.nodes.count;
    if (out->node_count > 0)
        out->nodes = qty_hold(r, all, pod->details.nodes.items, out->node_count * sizeof(origin));
}

object *qty_read_workload(qty_inventory *all, const object *id, const field *root)
{
    report *r = &root->in->out;
    const field metadata = qty_field(root, "metadata");
    qty_workload found = {.id = *id, .running = UNSTATED};
    qty_pod pod;

    memset(&pod, 0, sizeof pod); /* With its padding, which is packed too. */
    pod.release = all->cluster.release;
    found.labels = read_labels(all, root);
    read_owner(all, &found, &metadata);
    if (id->rules->role == ROLE_POD)
        read_pod(all, &found, &pod, root);
    else
        read_controller(all, &found, &pod, root);
    if (r->status == QTY_OK && pod.count > 0)
        keep_pod(r, all, &found.template, &pod);
    else if (r->status == QTY_ERROR_OBJECT && !found.is_admitted)
        validate_remains(r, &pod);
    qty_pod_release(&pod);

    found.is_lower_bound = id->rules->is_lower_bound;
    if (id->rules->is_custom && r->refusals > 0 && found.template.pod) {
        found.is_lower_bound = true;
        REPORT_ON(r, id, SLIP_UNCOUNTED,
                  "%s has a faulty field, which a check names, so it may be counted too low",
                  qty_object_phrase(id).text);
    }
    return qty_hold(r, all, &found, sizeof found);
}
