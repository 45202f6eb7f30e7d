/* Changing a pod's cpu and memory, as a mutating webhook or a right-sizer does. The rules at the
 * top of quantity.h apply.
 *
 * A valid pod stays valid under the rules of its release, and keeps its QoS class. Amounts that
 * change round up to whole millicores and Mi, and no other resource changes. A limit rises to its
 * request if it must, and stays equal to it in a Guaranteed pod. The pod level rises to hold the
 * containers. A cpu or memory amount that was left to the server's defaults may become explicit.
 * LimitRanges and quotas are for admission.h to judge.
 */
#ifndef QUANTITY_SCALING_H
#define QUANTITY_SCALING_H

#include <quantity/pod.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    /** Scales only requests. Limits then change only where they must. */
    QTY_SCALE_KEEP_LIMITS = 1,
    /** For a pod that is yet to be created: also changes what the release cannot resize. */
    QTY_SCALE_NEW_POD = 2
};

/**
 * Multiplies the requests and limits of cpu by `cpu / denominator`, and those of memory by
 * `memory / denominator`; percentages have a `denominator` of 100. A ratio of 1 leaves its resource
 * as it is. A number that is not above zero is QTY_ERROR_ARGUMENT.
 *
 * What the release cannot resize stays: up to 1.35 a plain init container, and in 1.33 a memory
 * limit that would fall. @since 1.2
 */
QTY_API qty_status qty_pod_scale(qty_pod *pod, int64_t cpu, int64_t memory, int64_t denominator,
                                 uint32_t flags);

/** Sets the requests that `requests` names for the container at `index`. They must be cpu or
   memory, and above zero. A BestEffort pod, whose class would change, is QTY_ERROR_ARGUMENT. So is
   what the release cannot resize, as qty_pod_scale lists it. @since 1.2 */
QTY_API qty_status qty_pod_resize_container(qty_pod *pod, size_t index, const qty_list *requests);

/**
 * Writes the JSON Patch (RFC 6902) that gives a Pod or a pod template the amounts of `pod`. `old`
 * is that object as qty_pod_read gave it. The patch is `[]` where the amounts differ only in
 * spelling. Pods with different containers are QTY_ERROR_ARGUMENT. It may fail with
 * QTY_ERROR_MEMORY.
 * @since 1.2
 */
QTY_API qty_status qty_pod_patch(const qty_pod *old, const qty_pod *pod, char *buffer, size_t size,
                                 size_t *length);

#ifdef __cplusplus
}
#endif

#endif
