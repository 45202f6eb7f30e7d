/* A pod, and its spec. */
#include "object/pod_reader.h"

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

static inline void read_string(pod_reader *p, pod_string *out, const field *parent,
                               const char *name)
{
    const slice text = qty_text_field(parent, name);

    if (text.length > 0)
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

/** `apps` is the spec's `containers`, of any type. */
static void read_spec(qty_pod *out, const field *spec, field apps)
{
    pod_reader p = {.pod = out, .out = &spec->in->out};
    const field lenient = leniently(spec);
    const field init = qty_array_field(spec, "initContainers");

    expect_type(&apps, QTY_VALUE_ARRAY, "a list");
    keep_path(&p, spec);
    read_containers(&p, &init, true);
    read_containers(&p, &apps, false);
    read_resources(&p, 0, spec);
    read_list(&p, 0, QTY_FIELD_OVERHEAD, spec, "overhead");
    read_string(&p, &out->details.runtime_class, spec, "runtimeClassName");
    read_scope_facts(&p, &lenient);
    if (is_thorough(spec->in)) {
        qty_read_spec_facts(out, &lenient);
        qty_inspect_pod_spec(spec);
    }
}

void qty_read_pod_spec(qty_pod *out, const field *spec)
{
    read_spec(out, spec, qty_field(spec, "containers"));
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
    const field apps = qty_field(spec, "containers");

    if (object->in->out.status == QTY_OK && !apps.node)
        qty_report_at(
            spec, INVALID_OBJECT,
            "found no containers: give a pod, a pod spec, or the spec.template of a workload");
    else if (!inner.node && !is_bare_spec(object))
        qty_report_at(object, INVALID_OBJECT, "expected a pod, not a PodMetrics");
    if (inner.node) {
        const field metadata = qty_object_field(object, "metadata");

        read_string(&(pod_reader){.pod = out, .out = &object->in->out},
                    &out->details.namespace_name, &metadata, "namespace");
    }
    read_spec(out, spec, apps);
    qty_origins_sort(&out->details.nodes);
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
