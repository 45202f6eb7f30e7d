/*
 * All-or-nothing changes to the amounts of a pod. The draft shares the pod's memory, and copies a
 * list only as it first changes it, so a pod that needs no change costs no allocation.
 */
#ifndef KUBE_POD_EDIT_H
#define KUBE_POD_EDIT_H

#include "kube/pod.h"

/** After a failure every call does nothing. */
typedef struct {
    qty_pod *original;
    qty_pod draft;
    qty_status status;
} pod_edit;

/** In place of a container's index. */
#define POD_LEVEL SIZE_MAX

static inline qty_list **lists_of(qty_pod *pod, size_t owner)
{
    return owner == POD_LEVEL ? pod->lists : pod->containers[owner].lists;
}

static inline pod_edit start_edit(qty_pod *pod)
{
    return (pod_edit){pod, *pod, QTY_OK};
}

/** Sets a name in one of the draft's lists to `amount`, rounded as the server stores it. */
void qty_edit_put(pod_edit *e, size_t owner, qty_pod_field field, const resource_name *name,
                  const qty_quantity *amount);

/* The steps of the server's defaults, in their order. */
void qty_default_on_arrival(pod_edit *e);
void qty_default_from_range(pod_edit *e, const qty_limit_range *range);
void qty_default_for_storage(pod_edit *e);

/** Gives one of the draft's lists each amount of `defaults` that it lacks. */
void qty_edit_fill(pod_edit *e, size_t owner, qty_pod_field field, const qty_list *defaults);

/** Gives the pod every change or, after a failure, none. Returns the status. */
qty_status qty_edit_finish(pod_edit *e);

#endif
