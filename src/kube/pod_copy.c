/* Copying a whole pod, and putting a finished copy in its place. */
#include "kube/pod.h"

static qty_status replace_all(qty_pod *pod, qty_list **slots, qty_list *const *lists, size_t count)
{
    qty_status status = QTY_OK;

    for (size_t i = 0; status == QTY_OK && i < count; i++)
        status = qty_pod_replace(pod, &slots[i], lists[i]);
    return status;
}

static qty_status copy_details(pod_details *out, const pod_details *details)
{
    *out = *details;
    memset(&out->strings, 0, sizeof out->strings);
    out->nodes = (origins){0};
    return APPEND_ALL(out->strings, details->strings.items, details->strings.count) &&
                   APPEND_ALL(out->nodes, details->nodes.items, details->nodes.count)
               ? QTY_OK
               : QTY_ERROR_MEMORY;
}

qty_status qty_pod_draft(qty_pod *draft, const qty_pod *pod)
{
    qty_status status = replace_all(draft, draft->lists, pod->lists, POD_FIELDS);

    draft->resize_infeasible = pod->resize_infeasible;
    draft->release = pod->release;
    if (status == QTY_OK)
        status = copy_details(&draft->details, &pod->details);
    for (size_t i = 0; status == QTY_OK && i < pod->count + pod->removed; i++) {
        const container *c = &pod->containers[i];

        status = i < pod->count ? qty_pod_add_container(draft, c->kind, NULL, NULL)
                                : qty_pod_add_removed(draft, c->kind);
        if (status != QTY_OK)
            break;
        draft->containers[i].name = c->name;
        draft->containers[i].traits = c->traits;
        status = replace_all(draft, draft->containers[i].lists, c->lists, CONTAINER_FIELDS);
    }
    return status;
}

qty_status qty_pod_finish(qty_pod *pod, qty_pod *draft, qty_status status)
{
    qty_pod_release(status == QTY_OK ? pod : draft);
    if (status == QTY_OK)
        *pod = *draft;
    return status;
}

qty_status qty_pod_copy(qty_pod *out, const qty_pod *pod)
{
    qty_pod draft = {0};

    return qty_pod_finish(out, &draft, qty_pod_draft(&draft, pod));
}
