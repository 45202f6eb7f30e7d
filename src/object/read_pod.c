/* A pod's spec and status. */
#include "object/readers.h"

typedef struct {
    qty_pod *pod;
    report *out;
    qty_list scratch;
} pod_reader;

static bool is_thorough(const reading *in)
{
    return in->out.findings || in->is_for_verdict;
}

/** Reads one list of the pod itself (holder 0), or of a container. */
static void read_list(pod_reader *p, size_t holder_number, qty_pod_field which, const field *parent,
                      const char *name)
{
    const field list = qty_object_field(parent, name);
    const bool is_status = which >= QTY_FIELD_ALLOCATED && which != QTY_FIELD_OVERHEAD;
    qty_list **lists = holder_number ? p->pod->containers[holder_number - 1].lists : p->pod->lists;

    if (!list.node)
        return;
    qty_read_amounts(&p->scratch, &list, is_status ? AMOUNTS_REPORTED : AMOUNTS_OF_POD,
                     is_status ? NULL : &p->pod->details.nodes, pod_part(holder_number, which));
    succeeds(p->out, qty_pod_replace(p->pod, &lists[which], &p->scratch));
}

static void read_resources(pod_reader *p, size_t holder_number, const field *owner)
{
    const field resources = qty_object_field(owner, "resources");

    qty_keep_origin(owner, &p->pod->details.nodes, pod_part(holder_number, WHOLE_HOLDER));
    read_list(p, holder_number, QTY_FIELD_REQUESTS, &resources, "requests");
    read_list(p, holder_number, QTY_FIELD_LIMITS, &resources, "limits");
    if (holder_number == 0 && resources.node) {
        p->pod->details.has_resources = true;
        p->pod->details.seen.is_best_effort = !has_pod_level(p->pod);
    } else if (resources.node) {
        p->pod->containers[holder_number - 1].traits = HAS_RESOURCES;
    }
    if (is_thorough(owner->in))
        qty_inspect_resources(&resources);
}

static void read_string(pod_reader *p, pod_string *out, const field *parent, const char *name)
{
    const slice text = qty_text_field(parent, name);

    succeeds(p->out, qty_pod_keep_text(p->pod, out, text.text, text.length));
}

static void read_containers(pod_reader *p, const field *list, bool are_init)
{
    for (field item = {0}; qty_next_object(list, &item);) {
        const qty_container_kind kind = !are_init ? QTY_CONTAINER_APP
                                        : qty_field_is(&item, "restartPolicy", "Always")
                                            ? QTY_CONTAINER_SIDECAR
                                            : QTY_CONTAINER_INIT;

        if (p->out->status == QTY_ERROR_LIMIT ||
            !succeeds(p->out, qty_pod_add_container(p->pod, kind, NULL, NULL)))
            return;
        read_string(p, &p->pod->containers[p->pod->count - 1].name, &item, "name");
        read_resources(p, p->pod->count, &item);
        if (is_thorough(list->in))
            p->pod->containers[p->pod->count - 1].traits |= qty_read_traits(&item, list->parent);
    }
}

static bool looks_at_other_namespaces(const field *term)
{
    const field namespaces = qty_array_field(term, "namespaces");

    return qty_item_count(&namespaces) > 0 || qty_field(term, "namespaceSelector").node;
}

static bool has_foreign_term(const field *affinity, const char *name)
{
    const field rules = qty_object_field(affinity, name);
    const field required =
        qty_array_field(&rules, "requiredDuringSchedulingIgnoredDuringExecution");
    const field preferred =
        qty_array_field(&rules, "preferredDuringSchedulingIgnoredDuringExecution");
    bool found = false;

    for (field term = {0}; qty_next_object(&required, &term);)
        found |= looks_at_other_namespaces(&term);
    for (field weighted = {0}; qty_next_object(&preferred, &weighted);) {
        const field term = qty_object_field(&weighted, "podAffinityTerm");

        found |= looks_at_other_namespaces(&term);
    }
    return found;
}

/** What only a quota's scopes ask about. A fault here spoils no total. */
static void read_scope_facts(pod_reader *p, const field *spec)
{
    pod_details *details = &p->pod->details;
    const field affinity = qty_object_field(spec, "affinity");

    read_string(p, &details->priority_class, spec, "priorityClassName");
    details->has_deadline = qty_field(spec, "activeDeadlineSeconds").node != NULL;
    details->has_foreign_affinity =
        affinity.node && (has_foreign_term(&affinity, "podAffinity") ||
                          has_foreign_term(&affinity, "podAntiAffinity"));
}

static void keep_path(pod_reader *p, const field *spec)
{
    pod_string *path = &p->pod->details.spec_path;

    if (!spec->parent)
        return;
    if (!spec->parent->parent && spec->key && text_is(spec->key, spec->key_length, "spec")) {
        succeeds(p->out, qty_pod_keep_text(p->pod, path, "spec.", strlen("spec.")));
        return;
    }

    const phrase longer = qty_phrase("%s.", qty_path(spec).text);

    succeeds(p->out, qty_pod_keep_text(p->pod, path, longer.text, strlen(longer.text)));
}

void qty_read_pod_spec(qty_pod *out, const field *spec)
{
    pod_reader p = {.pod = out, .out = &spec->in->out};
    const field lenient = leniently(spec);
    const field init = qty_array_field(spec, "initContainers");
    const field apps = qty_array_field(spec, "containers");

    keep_path(&p, spec);
    read_containers(&p, &init, true);
    read_containers(&p, &apps, false);
    read_resources(&p, 0, spec);
    read_list(&p, 0, QTY_FIELD_OVERHEAD, spec, "overhead");
    read_string(&p, &out->details.runtime_class, spec, "runtimeClassName");
    read_scope_facts(&p, &lenient);
    qty_origins_sort(&out->details.nodes);
    list_release(&p.scratch);
    if (is_thorough(spec->in)) {
        qty_read_spec_facts(out, &lenient);
        qty_inspect_pod_spec(spec);
    }
}

static void read_status_lists(pod_reader *p, size_t holder_number, const field *status)
{
    const field actuated = qty_object_field(status, "resources");

    if (holder_number == 0)
        p->pod->details.has_actuated = actuated.node != NULL;
    else if (actuated.node)
        p->pod->containers[holder_number - 1].traits |= HAS_STATUS_RESOURCES;
    read_list(p, holder_number, QTY_FIELD_ALLOCATED, status, "allocatedResources");
    read_list(p, holder_number, QTY_FIELD_ACTUATED_REQUESTS, &actuated, "requests");
    read_list(p, holder_number, QTY_FIELD_ACTUATED_LIMITS, &actuated, "limits");
}

/** Fills `numbers` with each container's holder number, under its name. */
static void number_containers(pod_reader *p, table *numbers)
{
    for (size_t i = 0; i < p->pod->count; i++) {
        const char *text = pod_text(p->pod, p->pod->containers[i].name);
        const resource_name name = name_of(text, strlen(text));
        qty_quantity number = {0};

        if (succeeds(p->out, qty_from_int64(&number, (int64_t)i + 1, QTY_DECIMAL_SI)))
            succeeds(p->out, qty_table_put(numbers, &name, number));
    }
}

static void read_container_statuses(pod_reader *p, const table *numbers, const field *status,
                                    const char *name, qty_container_kind kind)
{
    const field list = qty_array_field(status, name);

    for (field item = {0}; qty_next_object(&list, &item);) {
        const slice text = qty_text_field(&item, "name");
        const resource_name container_name = name_of(text.text, text.length);
        const table_entry *entry = table_find(numbers, &container_name);
        int64_t number;

        if (entry && qty_as_int64(&entry->amount, &number) == QTY_OK)
            read_status_lists(p, (size_t)number, &item);
        else if (qty_field(&item, "state.running").node &&
                 succeeds(p->out, qty_pod_add_removed(p->pod, kind)))
            read_status_lists(p, p->pod->count + p->pod->removed, &item);
    }
}

/** The entry that names no container is for the whole pod. */
static void read_claimed(pod_reader *p, const field *status)
{
    const field list = qty_array_field(status, "extraNodeAllocatableResources");

    for (field item = {0}; qty_next_object(&list, &item);)
        if (qty_field_is(&item, "containerName", "")) {
            read_list(p, 0, FIELD_CLAIMED_REQUESTS, &item, "requests");
            read_list(p, 0, FIELD_CLAIMED_LIMITS, &item, "limits");
            return;
        }
}

/** As in Kubernetes, the first such condition decides, whatever its `status`. */
static bool is_resize_infeasible(const field *status)
{
    const field conditions = qty_array_field(status, "conditions");

    for (field item = {0}; qty_next_object(&conditions, &item);)
        if (qty_field_is(&item, "type", "PodResizePending"))
            return qty_field_is(&item, "reason", "Infeasible");
    return false;
}

void qty_read_pod_status(qty_pod *pod, const field *status)
{
    pod_reader p = {.pod = pod, .out = &status->in->out};
    const field lenient = leniently(status);
    table numbers = {0};

    if (!status->node)
        return;
    number_containers(&p, &numbers);
    read_container_statuses(&p, &numbers, status, "containerStatuses", QTY_CONTAINER_APP);
    read_container_statuses(&p, &numbers, status, "initContainerStatuses", QTY_CONTAINER_INIT);
    read_claimed(&p, status);
    read_status_lists(&p, 0, status);
    pod->resize_infeasible = is_resize_infeasible(status);

    const slice phase = qty_text_field(status, "phase");

    pod->details.is_finished = text_is(phase.text, phase.length, "Succeeded") ||
                               text_is(phase.text, phase.length, "Failed");
    if (is_thorough(status->in))
        qty_read_status_facts(pod, &lenient);
    qty_table_release(&numbers);
    list_release(&p.scratch);
}

/** A PodMetrics has `containers` too, and no kind where it is an item of a list. */
static bool is_bare_spec(const field *object)
{
    return !qty_field(object, "window").node && !qty_field_is(object, "kind", "PodMetrics");
}

void qty_read_pod(qty_pod *out, const field *object)
{
    const field inner = qty_object_field(object, "spec");
    const field *spec = inner.node ? &inner : object;
    const field status = qty_object_field(object, "status");

    if (object->in->out.status == QTY_OK && !qty_field(spec, "containers").node)
        qty_report_at(
            spec, INVALID_OBJECT,
            "found no containers: give a pod, a pod spec, or the spec.template of a workload");
    else if (!inner.node && !is_bare_spec(object))
        qty_report_at(object, INVALID_OBJECT, "expected a pod, not a PodMetrics");
    if (inner.node)
        read_string(&(pod_reader){.pod = out, .out = &object->in->out},
                    &out->details.namespace_name, object, "metadata.namespace");
    qty_read_pod_spec(out, spec);
    qty_read_pod_status(out, &status);
}

qty_status qty_pod_read(qty_pod *out, const qty_reader *reader, const void *node,
                        qty_findings *findings)
{
    reading in = {.host = reader, .out.findings = findings};
    const field root = qty_root(&in, node);
    qty_pod draft = {.release = out->release};

    qty_read_pod(&draft, &root);
    return qty_pod_finish(out, &draft, in.out.status);
}
