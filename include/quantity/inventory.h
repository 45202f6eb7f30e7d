/* A set of Kubernetes objects, such as a Helm release or a whole cluster: the pods that they
 * make, and what is wrong with them. The rules at the top of quantity.h, findings.h and
 * objects.h apply.
 *
 * Add the objects in any order, settle the inventory, and then read it or check it. After a change,
 * settle it again: that takes time only for the namespaces that changed. All that is borrowed from
 * it lasts until the next call that is given it without `const`.
 *
 * An object is known by its group, kind, namespace and name, and is live if it has a `uid`. Of two
 * live ones the higher `resourceVersion` counts, or else the later; if they share it but differ,
 * the later is an edit. An edit, or an object without a `uid`, is the new version of the live one,
 * and counts in its place. It replaces earlier new versions, except that workloads of one name all
 * count if they come in one call, or before the first settling.
 *
 * An object's annotation `libquantity/ignore` lists codes, or families such as `slip`, separated
 * by commas. It waives those findings where they point into the object, unless they are fatal.
 */
#ifndef QUANTITY_INVENTORY_H
#define QUANTITY_INVENTORY_H

#include <quantity/admission.h>
#include <quantity/nodes.h>
#include <quantity/percent.h>
#include <quantity/workloads.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A call that needs it settled is QTY_ERROR_ARGUMENT, or gives NULL, while it is not. A call that
    fails with a status other than QTY_ERROR_OBJECT leaves its objects as they were. @since 1.1 */
typedef struct qty_inventory qty_inventory;

/** Makes an empty inventory, to be released with qty_inventory_free. `default_namespace` is for
    objects that name none; if it is empty, they are in `default`. @since 1.1 */
QTY_API qty_status qty_inventory_new(qty_inventory **out, qty_release release,
                                     const char *default_namespace, size_t length);

/** Releases an inventory, and all that was borrowed from it. NULL is allowed. @since 1.1 */
QTY_API void qty_inventory_free(qty_inventory *inventory);

/** Is given a node that the inventory holds no longer, as findings carry it. */
typedef void qty_forget_callback(void *context, const void *node);

/** Has `forget` called once for each node that a reader's `keep` gives from now on, when no finding
    and no workload can carry it any more: during a later change, or in qty_inventory_free. Call
   this before any object is added. @since 1.2 */
QTY_API qty_status qty_inventory_set_forget(qty_inventory *inventory, qty_forget_callback *forget,
                                            void *context);

/**
 * Says where a custom kind keeps its pods, before any object is added. `node` has the kind's
 * `apiVersion` and `kind`, and the dotted paths of its fields: either `template`, for a pod
 * template, or `resources`, for those of one container; and optionally `replicas`, `shards` (which
 * multiplies them) and the flag `lowerBound`. Since 1.2 it may also have:
 *
 * - `minReplicas` and `maxReplicas`, the paths of bounds, and `autoscaled`, that of a flag which
 *   lets the pods grow to the maximum. With `zeroByDefault`, absent replicas are none, not one.
 * - `suspend`, the path of a flag, or `suspendAnnotation`, as KEY=VALUE: there are no pods then,
 *   but their claims stay.
 * - `container`, the name of the operator's own. It is added to a template that lacks it, and init
 *   containers without amounts take its. It has the amount `memoryLimit` if it has no amounts at
 *   all, and `memoryRequest` if it requests no memory.
 * - `podLabel`, a pattern of KEY=VALUE by which the pods in the input are known as its own.
 * - `volumes`, a list. Each has the `path` of a mapping or a list of them, and paths from there:
 *   `size` and `storageClass` (each one path, or a list of two to try) and `name`. Each pod has a
 *   claim for each that has a size, and those in the input are known by the pattern `claimName`.
 *   Where `path` has none, a pod has one of `defaultSize`, unless it has a volume `defaultName`.
 * - `groups`, a list, in place of the fields about pods. Each has those fields, with paths from
 *   its own `path`, where there is a mapping or a list of them, and the path of their `name`. Each
 *   such mapping is a workload.
 *
 * A pattern may hold {name} and {label:KEY}, of the object, {group}, {volume}, and {number}, a
 * pod's. @since 1.1
 */
QTY_API qty_status qty_inventory_define_kind(qty_inventory *inventory, const qty_reader *reader,
                                             const void *node, qty_findings *findings);

/**
 * Adds an object of any kind, each item of a list or an array, or what a watch event tells: DELETED
 * removes the live object, unless ours is newer. `api_version` and `kind`, which may be empty, are
 * for an object that names none. The tree may be freed at once if the reader keeps its nodes
 * (qty_reader_set_keep).
 *
 * Findings are those that need no other object, such as slips; if `findings` is NULL they are not
 * looked for. An amount that is negative, or 1e9000 or more, is fatal, and so are a failed Status
 * and a Table. A fault within a custom kind is never fatal. After QTY_ERROR_OBJECT the inventory
 * goes on without that object, and with any earlier version of it, so its totals may be wrong.
 * @since 1.1
 */
QTY_API qty_status qty_inventory_add(qty_inventory *inventory, const qty_reader *reader,
                                     const void *node, const char *api_version,
                                     size_t api_version_length, const char *kind,
                                     size_t kind_length, qty_findings *findings);

/** Removes an object, or each item of a list, of which only the kind and the metadata are read. One
    with a `uid` is removed as by a DELETED event. One without removes the new versions of its name
    or, if there are none, the live object. After QTY_ERROR_OBJECT nothing is removed. @since 1.2 */
QTY_API qty_status qty_inventory_remove(qty_inventory *inventory, const qty_reader *reader,
                                        const void *node, const char *api_version,
                                        size_t api_version_length, const char *kind,
                                        size_t kind_length, qty_findings *findings);

/**
 * Replaces all live objects of one kind, in every namespace, with those of a list: for a watch that
 * starts anew. `node` is a list, or an array of its items or of all its pages. The kind is `kind`,
 * or else the one that the list or its items name. If it is not known, if an item has another, if
 * the last page is missing, or if `node` is a failed Status, the call fails with QTY_ERROR_OBJECT
 * and changes nothing. An item that cannot be read is treated as by qty_inventory_add. @since 1.2
 */
QTY_API qty_status qty_inventory_replace(qty_inventory *inventory, const qty_reader *reader,
                                         const void *node, const char *api_version,
                                         size_t api_version_length, const char *kind,
                                         size_t kind_length, qty_findings *findings);

/** Finds owners, autoscalers and defaults, and counts and measures the pods. `nodes` is the number
    of nodes on which each DaemonSet runs, or -1 to work that out from the objects. Findings tell
    what the totals of the changed namespaces assume or leave out, and of any list whose last page
    is missing. @since 1.1 */
QTY_API qty_status qty_inventory_settle(qty_inventory *inventory, int64_t nodes,
                                        qty_findings *findings);

/** Gives the findings of adding and settling for all that is in a settled inventory now, with the
    fatal ones of objects that could not be read. `findings` may not be NULL. @since 1.2 */
QTY_API qty_status qty_inventory_findings(const qty_inventory *inventory, qty_findings *findings);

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
 * before settling. Also gives its namespace and its status; either may be NULL. The Pods of the
 * inventory count as they are, and a workload without any as if all of its pods were ready.
 * @since 1.1
 */
QTY_API const char *qty_inventory_budget(const qty_inventory *inventory, size_t index,
                                         const char **namespace_name, qty_budget *status);

/** The name of the ResourceQuota at `index`, in the order of adding; NULL past the last. Also gives
    its namespace, unless that is NULL. @since 1.2 */
QTY_API const char *qty_inventory_quota_name(const qty_inventory *inventory, size_t index,
                                             const char **namespace_name);

/** A list of a ResourceQuota. The last three have each key of the first, count what is within its
    scopes, and start from QTY_QUOTA_USED where that has the key. @since 1.2 */
typedef int32_t qty_quota_field;
enum {
    QTY_QUOTA_HARD = 0,
    QTY_QUOTA_USED = 1,   /**< `status.used`; NULL if the cluster has not counted it. */
    QTY_QUOTA_NEEDED = 2, /**< Once the objects are applied. */
    QTY_QUOTA_PEAK = 3,   /**< When every workload rolls out at once. */
    QTY_QUOTA_MOST = 4    /**< With every autoscaler at its maximum. */
};

/** A list of a quota, or NULL if there is no such quota. An empty namespace is the default one.
    @since 1.2 */
QTY_API const qty_list *qty_inventory_quota(const qty_inventory *inventory,
                                            const char *namespace_name, size_t namespace_length,
                                            const char *name, size_t name_length,
                                            qty_quota_field which);

/** The name of the Node at `index`, in the order of names; NULL past the last. @since 1.2 */
QTY_API const char *qty_inventory_node_name(const qty_inventory *inventory, size_t index);

/** Makes the account of a Node, with the unfinished Pods that are on it, to be released with
    qty_node_free. It does not follow later changes. A Node that is not there, or has no allocatable
    amounts, is QTY_ERROR_NAME. @since 1.2 */
QTY_API qty_status qty_inventory_node(qty_node **out, const qty_inventory *inventory,
                                      const char *name, size_t length);

/** Makes the policy of a namespace, to be released with qty_policy_free. It is a copy of its
    LimitRanges, its quotas and the classes. A key of a quota starts from QTY_QUOTA_USED, or where
    that lacks it from QTY_QUOTA_NEEDED. An empty namespace is the default one. @since 1.2 */
QTY_API qty_status qty_inventory_policy(qty_policy **out, const qty_inventory *inventory,
                                        const char *namespace_name, size_t length);

/** Finds what Kubernetes would refuse of a settled inventory, by validation, LimitRanges and
    quotas; the rollouts that would stop; and the budgets that block drains. `findings` may not be
   NULL. @since 1.1 */
QTY_API qty_status qty_inventory_check(const qty_inventory *inventory, qty_findings *findings);

#ifdef __cplusplus
}
#endif

#endif
