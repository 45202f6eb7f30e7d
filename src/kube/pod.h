/* The inside of a qty_pod. */
#ifndef KUBE_POD_H
#define KUBE_POD_H

#include <quantity/pod.h>

#include "list/list.h"

enum { CONTAINER_FIELDS = QTY_FIELD_OVERHEAD, POD_FIELDS = QTY_FIELD_OVERHEAD + 1 };

typedef struct {
    qty_container_kind kind;
    qty_list *lists[CONTAINER_FIELDS]; /**< Owned; NULL where absent. */
} container;

struct qty_pod {
    container *containers;
    size_t count;
    size_t capacity;
    qty_list *lists[POD_FIELDS]; /**< Owned; NULL where absent. */
    bool resize_infeasible;
    /** Every name that any of the lists has had. */
    table names;
};

/** Whether the pod level can set a resource. */
static inline bool is_pod_level_name(const resource_name *name)
{
    return is_cpu_or_memory(name) || is_hugepages(name);
}

/** Whether a pod-level list names any such resource. */
static inline bool is_pod_level_set(const qty_pod *pod, qty_pod_field field)
{
    for (size_t i = 0; i < list_count(pod->lists[field]); i++)
        if (is_pod_level_name(&list_at(pod->lists[field], i)->name))
            return true;
    return false;
}

/** In place of a status: the pod or the flags need the general routine, and nothing is changed. */
enum { UNUSUAL = -2 };

/** Sets `out` to the totals of the spec's requests or limits. It may return UNUSUAL. */
qty_status qty_pod_sweep(qty_list *out, const qty_pod *pod, qty_pod_field field, uint32_t flags);

/** Sets a name in one of the pod's lists, which is made if it is absent. Takes `amount` over. */
qty_status qty_pod_put(qty_pod *pod, qty_list **list, const resource_name *name,
                       qty_quantity amount);

/** Moves `draft` into `pod` if `status` is QTY_OK, and releases it either way. Returns `status`. */
qty_status qty_pod_finish(qty_pod *pod, qty_pod *draft, qty_status status);

/** Fills the all-zero `draft` with a copy of `pod`. */
qty_status qty_pod_draft(qty_pod *draft, const qty_pod *pod);

#endif
