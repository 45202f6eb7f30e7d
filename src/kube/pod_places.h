/* The holders of a pod's amounts, which are its containers and the pod itself, and where a finding
 * on them points. */
#ifndef KUBE_POD_PLACES_H
#define KUBE_POD_PLACES_H

#include "kube/pod.h"
#include "kube/report.h"

/** In place of a qty_pod_field: the holder as a whole. */
enum { WHOLE_HOLDER = POD_FIELDS };

typedef struct {
    const qty_pod *pod;
    const container *container; /**< NULL for the pod itself. */
    qty_list *const *lists;
    size_t containers_seen, apps_seen; /**< This one among them. */
} holder;

/** The number of a part in `details.nodes`. Holders count from 1, after the pod itself. */
static inline size_t pod_part(size_t holder_number, qty_pod_field which)
{
    return holder_number * (WHOLE_HOLDER + 1) + (size_t)which;
}

static inline holder pod_level(const qty_pod *pod)
{
    return (holder){.pod = pod, .lists = pod->lists};
}

/** Steps from the pod level to the first container, or to the next. False after the last. */
static inline bool next_container(holder *h)
{
    if (h->containers_seen == h->pod->count)
        return false;
    h->container = &h->pod->containers[h->containers_seen++];
    h->lists = h->container->lists;
    h->apps_seen += h->container->kind == QTY_CONTAINER_APP;
    return true;
}

/** Whether a default supplied an amount. That is not known of a pod that was not read. */
bool qty_is_defaulted(const holder *h, qty_pod_field which, const resource_name *name);

/** The place of an amount; with WHOLE_HOLDER and NULL, that of the holder's `resources`. */
place qty_holder_place(const holder *h, qty_pod_field which, const resource_name *name);

/** The place of a field of the pod's spec. */
place qty_spec_place(const qty_pod *pod, const char *name);

/** Such as `container web`, or `the pod`. */
phrase qty_holder_phrase(const holder *h);

#endif
