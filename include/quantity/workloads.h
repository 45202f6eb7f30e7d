/* The workloads of an inventory (see inventory.h), and totals over any of them. The rules at the
 * top of quantity.h apply. */
#ifndef QUANTITY_WORKLOADS_H
#define QUANTITY_WORKLOADS_H

#include <quantity/pod.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A Pod, or an object that makes pods. It and its text are borrowed from a settled inventory,
    until that changes.    @since 1.1 */
typedef struct qty_workload qty_workload;

typedef int32_t qty_workload_field;
enum {
    QTY_WORKLOAD_KIND = 0,
    QTY_WORKLOAD_GROUP = 1, /**< Of a custom kind. */
    QTY_WORKLOAD_NAMESPACE = 2,
    QTY_WORKLOAD_NAME = 3,
    QTY_WORKLOAD_GENERATE_NAME = 4,
    QTY_WORKLOAD_NODE_NAME = 5, /**< The `nodeName` of its pods. */
    /** Of a custom kind with groups of pods, each of which is a workload. @since 1.2 */
    QTY_WORKLOAD_POD_GROUP = 6
};

/** A field's text, or NULL if there is none. It is NUL-terminated, but may hold any bytes. Also
    gives its length, unless `length` is NULL. @since 1.1 */
QTY_API const char *qty_workload_text(const qty_workload *workload, qty_workload_field which,
                                      size_t *length);

/** The value of a label on its pods, or failing that on the object itself. NULL if neither has the
    label. @since 1.1 */
QTY_API const char *qty_workload_label(const qty_workload *workload, const char *key,
                                       size_t key_length);

/** The key of the label at `index`, among those that qty_workload_label finds; NULL past the last.
    @since 1.2 */
QTY_API const char *qty_workload_label_key(const qty_workload *workload, size_t index);

/** The host's node for the object, as findings carry it. @since 1.1 */
QTY_API const void *qty_workload_origin(const qty_workload *workload);

/** The number of its pods, within the bounds of its autoscaler. @since 1.1 */
QTY_API int64_t qty_workload_replicas(const qty_workload *workload);

/** The most pods that it has along the steps of a rollout, if there is room for each. @since 1.1 */
QTY_API int64_t qty_workload_peak(const qty_workload *workload);

/** The QoS class of its pods. @since 1.1 */
QTY_API qty_qos qty_workload_qos(const qty_workload *workload);

/** Sets `out` to one of its pods, as it is written. With QTY_WORKLOAD_STORED, the pod is as the
    server would store it. @since 1.1 */
QTY_API qty_status qty_workload_pod(qty_pod *out, const qty_workload *workload, uint32_t flags);
enum { QTY_WORKLOAD_STORED = 1 };

/** Steps through the unfinished Pods of the inventory that belong to a workload, each as a workload
    of one pod. Pass NULL to get the first. Returns NULL after the last. @since 1.1 */
QTY_API const qty_workload *qty_workload_next_pod(const qty_workload *workload,
                                                  const qty_workload *previous);

/** 1 if the budgets let one of its pods be evicted now, and otherwise 0. Where its Pods are in the
    inventory, those that are there and ready count. @since 1.1 */
QTY_API int qty_workload_is_evictable(const qty_workload *workload);

/** Some number of pods, and the sums of their requests and limits. @since 1.1 */
typedef struct qty_total qty_total;

/** Makes a total of no pods, to be released with qty_total_free. @since 1.1 */
QTY_API qty_status qty_total_new(qty_total **out);

/** Releases a total. NULL is allowed. @since 1.1 */
QTY_API void qty_total_free(qty_total *total);

/** Makes it a total of no pods. @since 1.1 */
QTY_API void qty_total_clear(qty_total *total);

/** Adds `pods` pods of a workload. To learn what one pod costs, add 1 to an empty total. While a
    pod is resized, the larger of its sizes counts. A negative number is QTY_ERROR_ARGUMENT.
    @since 1.1 */
QTY_API qty_status qty_total_add(qty_total *total, const qty_workload *workload, int64_t pods);

/** Adds all the pods of a workload, as qty_inventory_totals counts them. The Pods of a live
    workload count as they are, and its template for the replicas that have none. @since 1.2 */
QTY_API qty_status qty_total_add_workload(qty_total *total, const qty_workload *workload);

/** The number of pods. @since 1.1 */
QTY_API int64_t qty_total_pods(const qty_total *total);

/** The requests, borrowed until the total changes. @since 1.1 */
QTY_API const qty_list *qty_total_requests(const qty_total *total);

/** The sums of the limits that are set, borrowed until the total changes. @since 1.1 */
QTY_API const qty_list *qty_total_limits(const qty_total *total);

/** Marks that qualify a total. Later releases may add marks. */
enum {
    QTY_TOTAL_UNBOUNDED_CPU = 1, /**< Some container has no limit. */
    QTY_TOTAL_UNBOUNDED_MEMORY = 2,
    QTY_TOTAL_UNBOUNDED_EPHEMERAL_STORAGE = 4, /**< Only where the total has an amount of it. */
    QTY_TOTAL_LOWER_BOUND = 8,                 /**< An operator adds containers of its own. */
    QTY_TOTAL_GUESSED_NODES = 16               /**< A DaemonSet is taken to run on one node. */
};

/** The marks of a total. @since 1.1 */
QTY_API uint32_t qty_total_marks(const qty_total *total);

#ifdef __cplusplus
}
#endif

#endif
