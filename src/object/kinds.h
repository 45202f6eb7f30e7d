/* The kinds of object that have rules of their own. */
#ifndef OBJECT_KINDS_H
#define OBJECT_KINDS_H

#include "number/compiler.h"
#include "object/fields.h"

typedef enum {
    ROLE_OTHER, /**< Any kind without a row. It may hold a pod template, or other amounts. */
    ROLE_PLAIN, /**< It holds no amounts. */
    ROLE_AUTOSCALER,
    ROLE_SCALED_OBJECT,
    ROLE_BUDGET,
    ROLE_LIMIT_RANGE,
    ROLE_QUOTA,
    ROLE_CLAIM,
    ROLE_DEVICE_CLAIM,
    ROLE_SERVICE,
    ROLE_POD_METRICS,
    /* Those that lie in no namespace: */
    ROLE_RUNTIME_CLASS,
    ROLE_PRIORITY_CLASS,
    ROLE_STORAGE_CLASS,
    ROLE_DEVICE_CLASS,
    ROLE_VOLUME,
    ROLE_NAMESPACE,
    ROLE_NODE_METRICS,
    ROLE_NODE,
    /* Workloads, by what says how many pods they have: */
    ROLE_POD,
    ROLE_REPLICAS,
    ROLE_DAEMON,
    ROLE_JOB,
    ROLE_CRON_JOB
} kind_role;

static inline bool is_class(kind_role role)
{
    return role >= ROLE_RUNTIME_CLASS && role <= ROLE_DEVICE_CLASS;
}

static inline bool is_policy(kind_role role)
{
    return is_class(role) || role == ROLE_LIMIT_RANGE || role == ROLE_QUOTA;
}

static inline bool is_metrics(kind_role role)
{
    return role == ROLE_POD_METRICS || role == ROLE_NODE_METRICS;
}

static inline bool is_cluster_wide(kind_role role)
{
    return role >= ROLE_RUNTIME_CLASS && role <= ROLE_NODE;
}

static inline bool is_workload(kind_role role)
{
    return role >= ROLE_POD;
}

/** Where a workload says how it replaces its pods. */
typedef enum {
    UPDATE_NEVER,
    UPDATE_AS_DEPLOYMENT,
    UPDATE_AS_STATEFUL_SET,
    UPDATE_AS_DAEMON_SET,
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

/** The row at `index`, or NULL past the last. */
const kind_rules *qty_kind_at(size_t index);

/** The group that an apiVersion names; empty for the core. */
slice qty_group_of(slice api_version);

/** The row of a kind. Where there is none, rules of ROLE_OTHER whose `kind` and `group` are NULL.
    A built-in kind is found under any group without a dot, even an empty one. */
const kind_rules *qty_find_kind(slice kind, slice group);

/** The rules of a custom kind that has `spec.replicas` and a pod template. */
extern INTERNAL const kind_rules qty_like_deployment;

#endif
