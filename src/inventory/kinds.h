/* The kinds of object that have rules of their own. */
#ifndef INVENTORY_KINDS_H
#define INVENTORY_KINDS_H

#include <quantity/inventory.h>

#include "base/symbols.h"
#include "object/readers.h"

typedef enum {
    ROLE_OTHER, /**< Any kind without a row. It may hold a pod template, or other amounts. */
    ROLE_PLAIN, /**< It holds no amounts. */
    ROLE_AUTOSCALER,
    ROLE_SCALED_OBJECT,
    ROLE_BUDGET,
    ROLE_LIMIT_RANGE,
    ROLE_QUOTA,
    ROLE_CLASS,
    ROLE_CLAIM,
    ROLE_VOLUME,
    ROLE_SERVICE,
    ROLE_NODE,
    /* Workloads, by what says how many pods they have: */
    ROLE_POD,
    ROLE_REPLICAS,
    ROLE_DAEMON,
    ROLE_JOB,
    ROLE_CRON_JOB
} kind_role;

/** How a workload replaces its pods. */
typedef enum {
    UPDATE_IN_PLACE,
    UPDATE_AS_DEPLOYMENT,
    UPDATE_AS_DAEMON,
    UPDATE_AS_ARGO
} update_style;

/** A row of the table. Fields are dotted paths from the object, and NULL where it has none. */
typedef struct {
    const char *kind, *group;
    kind_role role;
    update_style update;
    const char *template;
    const char *resources; /**< In place of a template: those of the pod's one container. */
    const char *replicas, *shards;
    const char *claims;   /**< A list of templates, of which each pod has a claim. */
    const char *sizes[2]; /**< Other amounts of storage. */
    const char *makes;    /**< The kind that a built-in controller owns. */
    /** The keys of the labels that a built-in controller adds to its pods, up to a NULL. */
    const char *const *pod_labels;
    /** The memory that an operator requests where `resources` does not. */
    const char *usual_memory;
    bool is_custom, is_lower_bound;
} kind_rules;

/** An inventory has one of these for each kind that it has met. */
typedef struct {
    const symbol *kind, *group; /**< Either may be NULL. */
    const kind_rules *rules;
} object_type;

/** The row at `index`, or NULL past the last. */
const kind_rules *qty_kind_at(size_t index);

/** The rules of a custom kind that has `spec.replicas` and a pod template. */
extern INTERNAL const kind_rules qty_like_deployment;

/** The type that a kind and an apiVersion name. NULL after a failure. */
object_type *qty_object_type(report *r, qty_inventory *all, const symbol *kind, slice api_version);

/** qty_object_type of the fields `kind` and `apiVersion`; `otherwise` is the kind if it has none.
 */
object_type *qty_read_type(qty_inventory *all, const field *source, const char *otherwise);

#endif
