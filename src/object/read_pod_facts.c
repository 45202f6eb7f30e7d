/* What decides whether a pod is admitted or may be resized, besides its amounts. */
#include "object/readers.h"

uint32_t qty_read_traits(const field *item, const field *spec)
{
    const field lenient = leniently(item), resources = qty_member(&lenient, "resources");
    const field claims = qty_member(&resources, "claims");
    const field policies = qty_array_field(&lenient, "resizePolicy");
    uint32_t traits = qty_item_count(&claims) > 0 ? HAS_CLAIMS : 0;

    for (field policy = {0}; qty_next_object(&policies, &policy);) {
        if (!qty_field_is(&policy, "restartPolicy", "RestartContainer"))
            continue;
        traits |= qty_field_is(&policy, "resourceName", "memory") ? RESTARTS_FOR_MEMORY
                                                                  : RESTARTS_FOR_CPU;
        if (qty_field_is(spec, "restartPolicy", "Never"))
            qty_report_at(
                &policy, INVALID_POD,
                "a resizePolicy cannot be RestartContainer where the pod's restartPolicy is Never");
    }
    return traits;
}

void qty_read_spec_facts(qty_pod *pod, const field *spec)
{
    pod->details.has_node = qty_text_field(spec, "nodeName").length > 0;
    pod->details.is_windows = qty_field_is(spec, "os.name", "windows");
    if (!pod->details.is_windows || !pod_follows(pod, HAS_POD_LEVEL))
        return;

    const field resources = qty_member(spec, "resources");

    if (resources.node)
        qty_report_at(&resources, INVALID_POD, "a Windows pod cannot have pod-level resources");
}

/** The first container that runs shows whether the kubelet can resize. */
static bool lacks_resize_support(const field *status)
{
    const field list = qty_member(status, "containerStatuses");

    for (field item = {0}; qty_next(&list, &item);)
        if (qty_field(&item, "state.running").node)
            return !qty_member(&item, "resources").node;
    return false;
}

void qty_read_status_facts(qty_pod *pod, const field *status)
{
    const slice name = qty_text_field(status, "qosClass");

    for (qty_qos qos = QTY_QOS_BEST_EFFORT; qos <= QTY_QOS_GUARANTEED; qos++)
        if (text_is(name.text, name.length, qty_qos_text(qos)))
            pod->details.stated_class = (uint8_t)(qos + 1);
    pod->details.lacks_resize_support = lacks_resize_support(status);
}

void qty_read_pod_metadata(qty_pod *pod, const field *metadata)
{
    const field annotations = qty_member(metadata, "annotations");

    pod->details.is_static = qty_member(&annotations, "kubernetes.io/config.mirror").node != NULL;
}

bool qty_is_suspended_job(const field *object)
{
    const field lenient = leniently(object), status = qty_object_field(&lenient, "status");
    const field conditions = qty_array_field(&status, "conditions");
    bool has_stopped = !qty_member(&status, "startTime").node;

    for (field item = {0}; qty_next_object(&conditions, &item);)
        has_stopped |=
            qty_field_is(&item, "type", "Suspended") && qty_field_is(&item, "status", "True");
    return has_stopped && qty_flag_field(&lenient, "spec.suspend", false) &&
           qty_count_field(&status, "active", 0) == 0;
}
