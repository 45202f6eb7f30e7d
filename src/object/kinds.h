/* The kinds of object that have rules of their own. */
#ifndef OBJECT_KINDS_H
#define OBJECT_KINDS_H

#include "base/compiler.h"
#include "object/fields.h"

typedef enum {
    ROLE_OTHER, /**< It may hold a pod template, or other amounts. One with a row has pods. */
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
    ROLE_CSI_NODE,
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

/** Where a custom kind describes volumes, of which each pod has a claim. */
typedef struct volume_rules {
    const char *path; /**< Of a mapping, or a list of them, from which the other paths start. */
    const char *name;
    const char *size[2], *storage_class[2]; /**< The first that is present counts. */
    const char *claim_name;                 /**< A pattern; see patterns.h. */
    /** The claim that a pod gets if `path` has none, and its template no volume of this name. */
    const char *usual_name, *usual_size;
    const struct volume_rules *next;
} volume_rules;

/** A row of the table. Fields are dotted paths from the object, and NULL where it has none. */
typedef struct kind_rules {
    const char *kind, *group;
    kind_role role;
    update_style update;
    const char *template;
    const char *replicas;
    const char *claims; /**< A list of templates, of which each pod has a claim. */
    const char *makes;  /**< The kind that a built-in controller owns. */
    /** The keys of the labels that a built-in controller adds to its pods, up to a NULL. */
    const char *const *pod_labels;
    bool is_custom, is_lower_bound;

    /* Of a described kind, or of a group of its pods. See qty_inventory_define_kind. */
    bool is_zero_by_default;
    const char *resources; /**< In place of a template: those of the pod's one container. */
    const char *shards, *fewest, *most, *suspend;
    const char *container;                     /**< The name of the operator's own. */
    const char *memory_request, *memory_limit; /**< The amounts that it has by default. */
    const char *pod_label;                     /**< A pattern of KEY=VALUE. */
    const volume_rules *volumes;

    /* Of a described kind alone: */
    const char *autoscaled;
    const char *suspend_annotation, *suspend_value;
    const struct kind_rules *groups; /**< NULL if the object is its own one group. */

    /* Of a group alone, whose other paths start from each mapping at `path`: */
    const char *path, *name;
    const struct kind_rules *next;
} kind_rules;

/** Whether its pods are read as groups, by a description. */
static inline bool is_described(const kind_rules *rules)
{
    return rules->is_custom && rules->role == ROLE_REPLICAS && rules->update == UPDATE_NEVER;
}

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
