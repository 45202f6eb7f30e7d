/* How full the Nodes of an inventory are, and whether its pending pods would fit. The rules at
 * the top of quantity.h and findings.h apply.
 */
#ifndef QUANTITY_PLACEMENT_H
#define QUANTITY_PLACEMENT_H

#include <quantity/inventory.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * One way to pack the pending pods: DaemonSets first, then the largest, each on the first node by
 * name that takes it. It honours cordons, taints, `nodeSelector` and required node affinity. It is
 * not a forecast of the scheduler's choices, and a later release may pack better. @since 1.1
 */
typedef struct qty_placement qty_placement;

/**
 * Packs a settled inventory, which must outlive the result. Release the result with
 * qty_placement_free. Findings warn of constraints that are not weighed, and of pods on nodes that
 * are missing.
 *
 * `new_node`, unless NULL, is the allocatable amounts of nodes that could be added for the pods
 * that do not fit. `pods` is 110 if the list lacks it. A new node runs the DaemonSets, has no
 * taints, and has whatever labels a pod asks for. @since 1.1
 */
QTY_API qty_status qty_placement_new(qty_placement **out, const qty_inventory *inventory,
                                     const qty_list *new_node, qty_findings *findings);

/** Releases a placement. NULL is allowed. @since 1.1 */
QTY_API void qty_placement_free(qty_placement *placement);

/** The name of the node at `index`, in the order of names; NULL past the last. Also gives the
    number of unfinished pods that were on it, and whether it is cordoned; either may be NULL.
    @since 1.1 */
QTY_API const char *qty_placement_node(const qty_placement *placement, size_t index, int64_t *pods,
                                       int *is_cordoned);

/** A list of a node, before any pending pod is placed. @since 1.1 */
typedef int32_t qty_node_field;
enum {
    QTY_NODE_ALLOCATABLE = 0,
    QTY_NODE_REQUESTS = 1,
    QTY_NODE_LIMITS = 2,
    QTY_NODE_FREE = 3, /**< As from qty_node_available. */
    /** For each allocatable resource but `pods`: the whole percentage that `kubectl describe node`
        gives. It is 0 if the allocatable amount is 0. */
    QTY_NODE_REQUEST_PERCENTAGES = 4,
    QTY_NODE_LIMIT_PERCENTAGES = 5
};

/** Sets `out` to a list of the node at `index`. @since 1.1 */
QTY_API qty_status qty_placement_node_list(qty_list *out, const qty_placement *placement,
                                           size_t index, qty_node_field which);

/** The workload at `index` among those with pending pods, in the order of packing; NULL past the
    last. Unless `lacking` is NULL, also gives the resources that some node is short of for a pod
    that does not fit, each with the smallest such shortfall. That list is borrowed. @since 1.1 */
QTY_API const qty_workload *qty_placement_pending(const qty_placement *placement, size_t index,
                                                  const qty_list **lacking);

/** A number about a workload with pending pods. @since 1.1 */
typedef int32_t qty_pending_field;
enum {
    QTY_PENDING_PODS = 0,
    QTY_PENDING_PLACED = 1,       /**< Those that fit on the nodes of the inventory. */
    QTY_PENDING_ON_NEW_NODES = 2, /**< Those of the rest that fit on new nodes. */
    /* If some pods do not fit, the nodes ruled out for each reason. Each node counts once.
     */
    QTY_PENDING_CORDONED_NODES = 3,
    QTY_PENDING_TAINTED_NODES = 4,
    QTY_PENDING_UNSELECTED_NODES = 5
};

/** A number of the pending workload at `index`; -1 for an unknown index or field. @since 1.1 */
QTY_API int64_t qty_placement_pending_count(const qty_placement *placement, size_t index,
                                            qty_pending_field which);

/** The number of new nodes that the packing takes. @since 1.1 */
QTY_API int64_t qty_placement_new_nodes(const qty_placement *placement);

#ifdef __cplusplus
}
#endif

#endif
