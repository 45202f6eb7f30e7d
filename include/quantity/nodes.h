/* What a node has to give, and whether a pod fits. The rules at the top of quantity.h apply. */
#ifndef QUANTITY_NODES_H
#define QUANTITY_NODES_H

#include <quantity/quantity.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Sets `out` to the amount that one of the kubelet's eviction thresholds keeps free. `text` is a
 * quantity above zero (`500Mi`) or a percentage of `capacity` (`7.5%`), which is computed in the
 * kubelet's single precision. The texts `0%` and `100%` turn a threshold off, and give 0.
 *
 * Fails as qty_parse does; with QTY_ERROR_ARGUMENT for a threshold out of range or a negative
 * capacity; and with QTY_ERROR_OVERFLOW for a percentage of a capacity past an int64.
 * @since 1.1
 */
QTY_API qty_status qty_eviction_threshold(qty_quantity *out, const char *text, size_t length,
                                          const qty_quantity *capacity);

/**
 * Sets `out` to a node's allocatable amounts: `capacity` less both reservations, which may be NULL,
 * and less the hard eviction thresholds. Hugepages are subtracted from memory too. Nothing falls
 * below zero.
 *
 * `thresholds` is written as the kubelet's --eviction-hard is, such as
 * `memory.available<100Mi,nodefs.available<10%`; no text means none. An unknown or repeated signal
 * is QTY_ERROR_NAME, and a negative amount QTY_ERROR_ARGUMENT. Fills `diagnosis` unless it is NULL;
 * its offset is into `thresholds`. @since 1.1
 */
QTY_API qty_status qty_node_allocatable(qty_list *out, const qty_list *capacity,
                                        const qty_list *kube_reserved,
                                        const qty_list *system_reserved, const char *thresholds,
                                        size_t length, qty_diagnosis *diagnosis);

/**
 * The scheduler's account of a node. A pod is given by its `requests`, as from qty_pod_requests,
 * and also takes one of `pods`. Each amount counts rounded up, cpu to millicores and the rest to
 * whole units, and a negative one is QTY_ERROR_ARGUMENT. What a node does not list is zero, `pods`
 * included.
 * @since 1.1
 */
typedef struct qty_node qty_node;

/** Makes a node without pods, to be released with qty_node_free. @since 1.1 */
QTY_API qty_status qty_node_new(qty_node **out, const qty_list *allocatable);

/** Releases a node. NULL is allowed. @since 1.1 */
QTY_API void qty_node_free(qty_node *node);

/** Puts `count` (0 or more) identical pods on the node, whether or not they fit. @since 1.1 */
QTY_API qty_status qty_node_add_pods(qty_node *node, const qty_list *requests, int64_t count);

/** Takes `count` identical pods off. More than the node holds is QTY_ERROR_ARGUMENT. @since 1.1 */
QTY_API qty_status qty_node_remove_pods(qty_node *node, const qty_list *requests, int64_t count);

/** The free amounts, borrowed until the node changes. One is negative where the node's pods ask
    for more than it has. @since 1.1 */
QTY_API const qty_list *qty_node_available(const qty_node *node);

/** Sets `*fits` to 1 if one more pod fits, else to 0. Sets `out`, unless it is NULL, to the
    resources that are lacking, each with its shortfall. Without `out` it allocates nothing.
    @since 1.1 */
QTY_API qty_status qty_node_fits(qty_list *out, const qty_node *node, const qty_list *requests,
                                 int *fits);

/** Gives how many more such pods fit. A count past INT64_MAX is given as INT64_MAX, with QTY_OK.
    @since 1.1 */
QTY_API qty_status qty_node_fit_count(const qty_node *node, const qty_list *requests,
                                      int64_t *count);

#ifdef __cplusplus
}
#endif

#endif
