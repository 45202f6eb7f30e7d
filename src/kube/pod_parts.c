/* Getting and setting the parts of a pod. */
#include "kube/pod.h"

size_t qty_pod_container_count(const qty_pod *pod)
{
    return pod->count;
}

int qty_pod_is_finished(const qty_pod *pod)
{
    return pod->details.is_finished;
}

const char *qty_pod_container_name(const qty_pod *pod, size_t index, qty_container_kind *kind)
{
    if (index >= pod->count)
        return NULL;
    if (kind)
        *kind = pod->containers[index].kind;
    return pod_text(pod, pod->containers[index].name);
}

static bool is_container_list(const qty_pod *pod, size_t index, qty_pod_field field)
{
    return index < pod->count && field >= 0 && field < CONTAINER_FIELDS;
}

static bool is_pod_list(qty_pod_field field)
{
    return field >= 0 && field <= QTY_FIELD_OVERHEAD;
}

qty_status qty_pod_set_container_list(qty_pod *pod, size_t index, qty_pod_field field,
                                      const qty_list *list)
{
    if (!is_container_list(pod, index, field))
        return QTY_ERROR_ARGUMENT;
    return qty_pod_replace(pod, &pod->containers[index].lists[field], list);
}

qty_status qty_pod_set_list(qty_pod *pod, qty_pod_field field, const qty_list *list)
{
    const qty_status status =
        is_pod_list(field) ? qty_pod_replace(pod, &pod->lists[field], list) : QTY_ERROR_ARGUMENT;

    if (status == QTY_OK && field <= QTY_FIELD_LIMITS)
        pod->details.seen = (first_sight){0};
    return status;
}

const qty_list *qty_pod_get_container_list(const qty_pod *pod, size_t index, qty_pod_field field)
{
    return is_container_list(pod, index, field) ? pod->containers[index].lists[field] : NULL;
}

const qty_list *qty_pod_get_list(const qty_pod *pod, qty_pod_field field)
{
    return is_pod_list(field) ? pod->lists[field] : NULL;
}

void qty_pod_set_resize_infeasible(qty_pod *pod, int infeasible)
{
    pod->resize_infeasible = infeasible;
}

static void forget_lists(qty_list **lists, qty_pod_field first, qty_pod_field last)
{
    for (qty_pod_field field = first; field <= last; field++) {
        qty_list_free(lists[field]);
        lists[field] = NULL;
    }
}

void qty_pod_forget_status(qty_pod *pod)
{
    for (size_t i = 0; i < pod->count + pod->removed; i++) {
        forget_lists(pod->containers[i].lists, QTY_FIELD_ALLOCATED, QTY_FIELD_ACTUATED_LIMITS);
        pod->containers[i].traits &= ~(uint32_t)HAS_STATUS_RESOURCES;
    }
    forget_lists(pod->lists, QTY_FIELD_ALLOCATED, QTY_FIELD_ACTUATED_LIMITS);
    forget_lists(pod->lists, FIELD_CLAIMED_REQUESTS, FIELD_CLAIMED_LIMITS);
    pod->removed = pod->details.stated_class = 0;
    pod->details.has_status = pod->details.lacks_resize_support = false;
    pod->resize_infeasible = pod->details.is_finished = pod->details.has_actuated = false;
}
