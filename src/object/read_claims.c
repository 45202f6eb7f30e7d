/* PersistentVolumeClaims, ResourceClaims and Services: what quotas count besides pods. */
#include "object/readers.h"

/** The most devices that one claim can be given, which a request for all of them is charged. */
enum { MOST_DEVICES = 32 };

/** Sets `out` to an amount of storage that may be absent. */
static bool read_size(qty_quantity *out, const field *value, amount_author author)
{
    const resource_name storage = NAME("storage");

    return value->node && qty_read_amount(out, value, &storage, author) &&
           succeeds(&value->in->out, round_as_stored(out, out));
}

static void read_claim_status(claim *out, const field *object)
{
    const field status = qty_object_field(object, "status"), lenient = leniently(&status);
    const field capacity = qty_field(&lenient, "capacity.storage");

    qty_read_stored(&out->allocated, &status, "allocatedResources", AMOUNTS_REPORTED, NULL, 0);
    read_size(&out->capacity, &capacity, AMOUNTS_REPORTED);
    out->has_current_class = has_member(&lenient, "currentVolumeAttributesClassName");
    out->is_bound = qty_field_is(&lenient, "phase", "Bound");
}

void qty_read_claim(claim *out, const field *object, arena *pool)
{
    reading *in = object->in;
    const field annotations = qty_object_field(object, "metadata.annotations");
    const field spec = qty_object_field(object, "spec");
    const field resources = qty_object_field(&spec, "resources"), lenient = leniently(&resources);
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
    read_claim_status(out, object);

    const field limit = qty_field(&lenient, "limits.storage");

    if (read_size(&out->limit, &limit, AMOUNTS_WRITTEN) && qty_sign(&out->limit) < 0)
        qty_report_at(&limit, INVALID_NEGATIVE, "storage must not be negative");
    qty_inspect_resources(&resources);
}

/** Raises the amount under the request's DeviceClass to its number of devices. */
static void read_device_request(qty_list *largest, const field *request)
{
    report *r = &request->in->out;
    const int64_t stated = qty_count_field(request, "count", 0);
    const bool takes_all = qty_field_is(request, "allocationMode", "All");
    const slice name = qty_text_field(request, "deviceClassName");
    const phrase class_name = qty_excerpt(name.text, name.length);
    const qty_quantity *before = qty_list_get(largest, class_name.text, strlen(class_name.text));
    qty_quantity count = {0};

    if (takes_all && stated > 0)
        qty_report_at(request, INVALID_CLAIM, "a request for All devices takes no count");
    succeeds(r, qty_from_int64(&count,
                               takes_all ? MOST_DEVICES
                               : stated  ? stated
                                         : 1,
                               QTY_DECIMAL_SI));
    if (name.length == 0)
        qty_report_at(request, INVALID_CLAIM, "a request for devices needs a deviceClassName");
    else if (!before || qty_cmp(&count, before) > 0)
        succeeds(r, qty_list_set(largest, class_name.text, strlen(class_name.text), &count));
}

void qty_read_device_claim(device_claim *out, const field *object)
{
    const field annotations = qty_object_field(object, "metadata.annotations");
    const field mark = qty_member(&annotations, "resource.kubernetes.io/extended-resource-claim");
    const field requests = qty_array_field(object, "spec.devices.requests");
    const slice text = qty_text(&mark);
    qty_list largest = {0};

    out->is_for_pod = text_is(text.text, text.length, "true");
    for (field request = {0}; qty_next_object(&requests, &request);) {
        const field exactly = qty_object_field(&request, "exactly");
        const field choices = qty_array_field(&request, "firstAvailable");

        qty_list_clear(&largest);
        for (field choice = {0}; qty_next_object(&choices, &choice);)
            read_device_request(&largest, &choice);
        /* In v1beta1 a request has no `exactly` around its fields. */
        if (qty_item_count(&choices) == 0)
            read_device_request(&largest, exactly.node ? &exactly : &request);
        succeeds(&object->in->out, qty_list_add(&out->devices, &out->devices, &largest));
    }
    list_release(&largest);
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
