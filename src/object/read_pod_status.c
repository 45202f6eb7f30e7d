/* A pod's status. */
#include "object/pod_reader.h"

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
        const int64_amount number = {(int64_t)i + 1, 0};

        succeeds(p->out, table_put(numbers, &name, inline_quantity(number, QTY_DECIMAL_SI)));
    }
}

static void read_container_statuses(pod_reader *p, const table *numbers, field list,
                                    qty_container_kind kind)
{
    for (field item = {0}; qty_next_object(&list, &item);) {
        const slice text = qty_text_field(&item, "name");
        const resource_name container_name = name_of(text.text, text.length);
        const table_entry *entry = table_find(numbers, &container_name);

        if (entry)
            read_status_lists(p, (size_t)amount_of(&entry->amount).value, &item);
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
    usual_block room;
    table numbers = {0};

    if (!status->node)
        return;
    pod->details.has_status = true;
    table_borrow(&numbers, &room);
    number_containers(&p, &numbers);
    read_container_statuses(&p, &numbers, qty_array_field(status, "containerStatuses"),
                            QTY_CONTAINER_APP);
    read_container_statuses(&p, &numbers, qty_array_field(status, "initContainerStatuses"),
                            QTY_CONTAINER_INIT);
    read_claimed(&p, status);
    read_status_lists(&p, 0, status);
    pod->resize_infeasible = is_resize_infeasible(status);

    const slice phase = qty_text_field(status, "phase");

    pod->details.is_finished = text_is(phase.text, phase.length, "Succeeded") ||
                               text_is(phase.text, phase.length, "Failed");
    if (is_thorough(status->in))
        qty_read_status_facts(pod, &lenient);
    qty_table_release(&numbers);
}
