/* A pod's spec and status. */
#include "manifest/amounts.h"
#include "manifest/objects.h"

static void read_containers(reader *in, pod_spec *pod, const node *list, bool are_init)
{
    for (size_t i = 0; i < list->length; i++) {
        const node *source = &list->children[i];
        container *out = &pod->containers[pod->container_count++];

        *out = (container){.name = symbol_field(in, source, "name"), .at = source->at};
        if (are_init)
            out->kind = field_is(in, source, "restartPolicy", "Always") ? QTY_CONTAINER_SIDECAR
                                                                        : QTY_CONTAINER_INIT;
        read_resources(in, source, &out->lists[QTY_FIELD_REQUESTS], &out->lists[QTY_FIELD_LIMITS]);
    }
}

/** Volumes add nothing to a pod's totals, but their sizes may be wrong. */
static void check_volumes(reader *in, const identity *id, const node *spec)
{
    const node *volumes = records_field(in, spec, "volumes");

    for (size_t i = 0; i < volumes->length; i++) {
        const node *volume = &volumes->children[i];
        const node *size = peek(mapping_field(in, volume, "emptyDir"), "sizeLimit");
        const node *claim = peek(peek(volume, "ephemeral"), "volumeClaimTemplate");
        amount_text unused;

        if (size)
            read_amount(in, &unused, "sizeLimit", size, AMOUNTS_WRITTEN);
        if (claim)
            charge_claim(in, id->home, mapping_field(in, claim, "spec"), 0);
    }
}

void read_pod_spec(reader *in, pod_spec *out, const identity *id, const node *template)
{
    const node *spec = mapping_field(in, template, "spec");
    const node *init = records_field(in, spec, "initContainers");
    const node *apps = records_field(in, spec, "containers");

    if (apps->length == 0)
        add_note(in->all, NOTE_ERROR, id->where, "%s has no containers to read", describe(id).text);
    out->containers =
        arena_allocate(&in->all->storage, (init->length + apps->length) * sizeof(container));
    read_containers(in, out, init, true);
    read_containers(in, out, apps, false);
    read_resources(in, spec, &out->requests, &out->limits);
    out->overhead = amounts_field(in, spec, "overhead", AMOUNTS_WRITTEN);
    out->runtime_class = symbol_field(in, spec, "runtimeClassName");
    if (in->all->is_checking) {
        out->labels = labels_field(in, mapping_field(in, template, "metadata"), "labels");
        out->priority_class = symbol_field(in, spec, "priorityClassName");
        out->has_deadline = peek(spec, "activeDeadlineSeconds") != NULL;
        check_volumes(in, id, spec);
    }
}

static container *find_container(const pod_spec *pod, const symbol *name)
{
    for (size_t i = 0; i < pod->container_count; i++)
        if (symbols_equal(pod->containers[i].name, name))
            return &pod->containers[i];
    return NULL;
}

static void read_container_statuses(reader *in, pod_spec *pod, const node *statuses)
{
    for (size_t i = 0; i < statuses->length; i++) {
        const node *status = &statuses->children[i];
        const node *actuated = mapping_field(in, status, "resources");
        container *out = find_container(pod, symbol_field(in, status, "name"));

        if (!out)
            continue;
        out->lists[QTY_FIELD_ALLOCATED] =
            amounts_field(in, status, "allocatedResources", AMOUNTS_REPORTED);
        out->lists[QTY_FIELD_ACTUATED_REQUESTS] =
            amounts_field(in, actuated, "requests", AMOUNTS_REPORTED);
        out->lists[QTY_FIELD_ACTUATED_LIMITS] =
            amounts_field(in, actuated, "limits", AMOUNTS_REPORTED);
    }
}

void read_pod_status(reader *in, pod_spec *pod, const node *status)
{
    read_container_statuses(in, pod, records_field(in, status, "initContainerStatuses"));
    read_container_statuses(in, pod, records_field(in, status, "containerStatuses"));
    pod->resize_is_infeasible =
        field_is(in, find_condition(in, status, "PodResizePending"), "reason", "Infeasible");
}
