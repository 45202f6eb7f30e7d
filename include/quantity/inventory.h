/* A set of Kubernetes objects, such as a Helm release or a whole cluster: the pods that they
 * make, and what is wrong with them. The rules at the top of quantity.h, findings.h and
 * objects.h apply.
 *
 * Add the objects in any order, settle the inventory, and then read it or check it. An object
 * with a `uid` is live. An object of the same kind and name without a `uid` is its new version,
 * and takes its place.
 *
 * An object's annotation `libquantity/ignore` lists codes, or families such as `slip`, separated
 * by commas. It waives those findings where they point into the object, unless they are fatal.
 */
#ifndef QUANTITY_INVENTORY_H
#define QUANTITY_INVENTORY_H

#include <quantity/objects.h>
#include <quantity/percent.h>
#include <quantity/workloads.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A call that is out of order is QTY_ERROR_ARGUMENT. If adding or settling fails with a status
    other than QTY_ERROR_ARGUMENT or QTY_ERROR_OBJECT, the inventory is unusable: it shows no
    workloads, and later calls fail with the same status. @since 1.1 */
typedef struct qty_inventory qty_inventory;

/** Makes an empty inventory, to be released with qty_inventory_free. `default_namespace` is for
    objects that name none; if it is empty, they are in `default`. @since 1.1 */
QTY_API qty_status qty_inventory_new(qty_inventory **out, qty_release release,
                                     const char *default_namespace, size_t length);

/** Releases an inventory, and all that was borrowed from it. NULL is allowed. @since 1.1 */
QTY_API void qty_inventory_free(qty_inventory *inventory);

/**
 * Says where a custom kind keeps its pods, before any object is added. `node` has the kind's
 * `apiVersion` and `kind`, and the dotted paths of its fields: either `template`, for a pod
 * template, or `resources`, for those of one container; and optionally `replicas`, `shards` (which
 * multiplies them) and the flag `lowerBound`. @since 1.1
 */
QTY_API qty_status qty_inventory_define_kind(qty_inventory *inventory, const qty_reader *reader,
                                             const void *node, qty_findings *findings);

/**
 * Adds an object of any kind, or each item of a list. `api_version` and `kind`, which may be empty,
 * are for an object that names none. The tree may be freed at once if the reader keeps its nodes
 * (qty_reader_set_keep). Findings are those that need no other object, such as slips. An amount
 * that is negative, or 1e9000 or more, is fatal. A fault within a custom kind is never fatal. After
 * QTY_ERROR_OBJECT the inventory goes on without that object, so its totals are incomplete.
 * @since 1.1
 */
QTY_API qty_status qty_inventory_add(qty_inventory *inventory, const qty_reader *reader,
                                     const void *node, const char *api_version,
                                     size_t api_version_length, const char *kind,
                                     size_t kind_length, qty_findings *findings);

/** Ends the adding: finds owners, autoscalers and defaults, and counts and measures the pods.
    `nodes` is the number of nodes on which each DaemonSet runs, or -1 to work that out from the
    objects. Findings warn of what the totals assume or leave out. @since 1.1 */
QTY_API qty_status qty_inventory_settle(qty_inventory *inventory, int64_t nodes,
                                        qty_findings *findings);

/** The workload at `index`, in the order of adding; NULL past the last, or before settling. An
    object is left out if its owner or its new version counts in its place. @since 1.1 */
QTY_API const qty_workload *qty_inventory_workload(const qty_inventory *inventory, size_t index);

/** Sets `total` to all the pods of a settled inventory, and `peak` to those when every workload
    rolls out at once. They must be different objects. @since 1.1 */
QTY_API qty_status qty_inventory_totals(qty_total *total, qty_total *peak,
                                        const qty_inventory *inventory);

/** The number of objects that hold amounts or containers, but are not workloads. @since 1.1 */
QTY_API size_t qty_inventory_uncounted(const qty_inventory *inventory);

/**
 * The name of the PodDisruptionBudget at `index`, in the order of adding; NULL past the last, or
 * before settling. Also gives its namespace and its status; either may be NULL. Pods count as
 * healthy, except live ones that are not ready. @since 1.1
 */
QTY_API const char *qty_inventory_budget(const qty_inventory *inventory, size_t index,
                                         const char **namespace_name, qty_budget *status);

/** Finds what Kubernetes would refuse of a settled inventory, by validation, LimitRanges and
    quotas, and the budgets that block drains. `findings` may not be NULL. @since 1.1 */
QTY_API qty_status qty_inventory_check(const qty_inventory *inventory, qty_findings *findings);

#ifdef __cplusplus
}
#endif

#endif
