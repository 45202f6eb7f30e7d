/* The order in which the kernel kills containers when a node runs out of memory. */
#include <quantity/cgroups.h>

#include "kube/pod.h"
#include "node/units.h"

/** The kernel adds a process's use of the node's memory, in thousandths. So a Burstable container
    stays between a Guaranteed one that uses all of it and a BestEffort one that uses none. */
enum {
    PER_MILLE = 1000,
    GUARANTEED = -997,
    BEST_EFFORT = 1000,
    LOWEST_BURSTABLE = GUARANTEED + PER_MILLE,
    HIGHEST_BURSTABLE = BEST_EFFORT - 1
};

static const qty_quantity *memory_request(qty_list *const *lists)
{
    static const qty_quantity none = {0};

    return lists[QTY_FIELD_REQUESTS] ? qty_list_memory(lists[QTY_FIELD_REQUESTS]) : &none;
}

/** A sidecar must not be killed before the app containers, so it counts as at least the smallest.
 */
static const qty_quantity *protected_memory(const qty_pod *pod, const container *subject)
{
    const qty_quantity *own = memory_request(subject->lists), *smallest = NULL;

    for (size_t i = 0; subject->kind == QTY_CONTAINER_SIDECAR && i < pod->count; i++) {
        const qty_quantity *other = memory_request(pod->containers[i].lists);

        if (pod->containers[i].kind == QTY_CONTAINER_APP &&
            (!smallest || qty_cmp(other, smallest) < 0))
            smallest = other;
    }
    return smallest && qty_sign(own) >= 0 && qty_cmp(smallest, own) > 0 ? smallest : own;
}

/** Gives each container's even part of what the pod level requests beyond all of them. */
static qty_status spare_memory(const qty_pod *pod, int64_t *each)
{
    qty_list totals = {0};
    int64_t requested = 0, claimed = 0;
    qty_status status = count_units(memory_request(pod->lists), 0, &requested);

    if (status == QTY_OK && requested > 0)
        status =
            qty_pod_requests(&totals, pod, NULL, QTY_POD_SKIP_POD_LEVEL | QTY_POD_EXCLUDE_OVERHEAD);
    if (status == QTY_OK)
        status = count_units(qty_list_memory(&totals), 0, &claimed);
    list_release(&totals);
    *each = requested > claimed ? (requested - claimed) / (int64_t)pod->count : 0;
    return status;
}

static qty_status score_burstable(const qty_pod *pod, size_t index, int64_t capacity,
                                  int64_t *adjustment)
{
    int64_t bytes = 0, spare = 0;
    qty_status status = count_units(protected_memory(pod, &pod->containers[index]), 0, &bytes);

    if (status == QTY_OK)
        status = spare_memory(pod, &spare);
    if (status != QTY_OK)
        return status;
    if (bytes > INT64_MAX / PER_MILLE - spare)
        return QTY_ERROR_OVERFLOW;

    const int64_t score = BEST_EFFORT - (bytes + spare) * PER_MILLE / capacity;
    *adjustment = score < LOWEST_BURSTABLE    ? LOWEST_BURSTABLE
                  : score > HIGHEST_BURSTABLE ? HIGHEST_BURSTABLE
                                              : score;
    return QTY_OK;
}

qty_status qty_oom_score_adjustment(const qty_pod *pod, size_t index, const qty_quantity *capacity,
                                    uint32_t flags, int64_t *adjustment)
{
    int64_t bytes = 0;
    const qty_status status = count_units(capacity, 0, &bytes);

    if (status != QTY_OK)
        return status;
    if (index >= pod->count || bytes == 0 || (flags & ~(uint32_t)QTY_OOM_NODE_CRITICAL))
        return QTY_ERROR_ARGUMENT;

    const qty_qos qos = flags & QTY_OOM_NODE_CRITICAL ? QTY_QOS_GUARANTEED : qty_pod_qos(pod);
    if (qos == QTY_QOS_BURSTABLE)
        return score_burstable(pod, index, bytes, adjustment);
    *adjustment = qos == QTY_QOS_GUARANTEED ? GUARANTEED : BEST_EFFORT;
    return QTY_OK;
}
