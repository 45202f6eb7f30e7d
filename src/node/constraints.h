/* Nodes as they are read, and what a pod asks of its node apart from room. All text and arrays
 * belong to the arena that they were read into. */
#ifndef NODE_CONSTRAINTS_H
#define NODE_CONSTRAINTS_H

#include "base/arena.h"
#include "base/symbols.h"
#include "kube/selector.h"
#include "list/list.h"

#define HOSTNAME_LABEL "kubernetes.io/hostname"

/** The labels of a zone and a region in their old form, and then in their new one. */
enum { ZONE_LABELS = 4 };
extern INTERNAL const char *const qty_zone_labels[ZONE_LABELS];

/** In place of the name of a volume's CSI driver, where any may stand in for a built-in one. */
#define ANY_DRIVER "*"

/** One that keeps pods off: its effect is NoSchedule or NoExecute. */
typedef struct {
    const char *key, *value, *effect;
} taint;

/** A Node. */
typedef struct {
    const char *name;
    qty_list *allocatable; /**< Owned. */
    const symbol *labels;  /**< A set of kube/labels.h. Borrowed. */
    taint *taints;
    size_t taint_count;
    bool is_cordoned;
} cluster_node;

typedef struct {
    taint of;       /**< An empty key or effect stands for any, and so does a NULL value. */
    int comparison; /**< As in a node_condition. */
} toleration;

/** A requirement on a label or on the node's name. With a `comparison`, which is 1 for Gt and -1
    for Lt, its one value is a number. */
typedef struct {
    requirement wanted;
    bool is_on_name;
    int comparison;
} node_condition;

/** All of its conditions must hold. */
typedef struct {
    node_condition *conditions;
    size_t count;
} node_term;

typedef struct {
    const char **items;
    size_t count;
} name_list;

/** Some pods, and the label by which the nodes that they are on form domains. */
typedef struct {
    const char *topology_key;
    selector labels, namespace_labels;
    bool has_labels;           /**< Without a labelSelector it selects no pod. */
    bool has_namespace_labels; /**< With neither these nor `namespaces`: the pod's own. */
    name_list namespaces;
    name_list match_keys, mismatch_keys; /**< Labels to compare with the pod's own. */

    /* Of a topology spread constraint: */
    int64_t max_skew, min_domains;
    bool ignores_affinity, honors_taints;
} pod_term;

typedef struct {
    pod_term *items;
    size_t count;
} pod_terms;

typedef struct {
    const char *address; /**< "" for all of the node's. */
    const char *protocol;
    int64_t number;
} host_port;

/** All zeros allows any node without taints. Only what is required is kept. */
typedef struct {
    const char *node_name;      /**< NULL unless the spec names its node. */
    const char *nominated_node; /**< Where the scheduler is making room for it; or NULL. */
    node_term node_selector;
    bool has_affinity; /**< If so, one of the terms must hold. */
    node_term *terms;
    size_t term_count;
    toleration *tolerations;
    size_t toleration_count;
    bool uses_host_network;

    pod_terms pod_affinity, pod_anti_affinity, spread;
    host_port *ports;
    size_t port_count;

    name_list claims; /**< Those that it mounts; "" for an ephemeral one. */
    const char *runtime_class, *priority_class; /**< NULL for none. */
    bool has_priority, never_preempts;
    int32_t priority;

    const char *unweighed; /**< The other constraints that it has, in words; or NULL. */
} constraints;

extern INTERNAL const constraints qty_unconstrained;

/** Why a pod may not go to a node, in the order in which the scheduler asks. */
typedef enum {
    BAR_NONE,
    BAR_CORDON,
    BAR_TAINT,
    BAR_SELECTOR,
    BAR_VOLUME,
    BAR_PORT,
    BAR_CLAIM,
    BAR_SPREAD,
    BAR_AFFINITY,
    BAR_ANTI_AFFINITY,
    BAR_LOST,
    BAR_KINDS
} bar;

enum {
    /** The pod is a DaemonSet's, which gets tolerations from its controller. */
    AS_DAEMON = 1,
    /** Overlooks what passes: cordons, and the taints that stand for a node's conditions. */
    AT_ANY_TIME = 2
};

/** A bit for each of BAR_CORDON, BAR_TAINT and BAR_SELECTOR that applies. */
unsigned qty_node_bars(const cluster_node *node, const constraints *pod, unsigned flags);

/** The first of them. */
bar qty_node_bar(const cluster_node *node, const constraints *pod, unsigned flags);

/** By `nodeSelector` and node affinity alone. */
bool qty_selects_node(const constraints *pod, const cluster_node *node);

/** By a PersistentVolume's node affinity and zone labels. */
bool qty_reaches_volume(const constraints *volume, const cluster_node *node);

/** `value` is that of the label or the name; NULL for a label that is absent. */
bool qty_condition_holds(const node_condition *condition, const char *value);

/** Whether a term allows only nodes that it names. */
bool qty_names_nodes(const node_term *term);

/** Whether `text` is a sign and digits that fit an int64; if so, gives them. */
bool qty_is_integer(const char *text, int64_t *value);

/** A pod's constraints with those of its RuntimeClass, in `pool`. NULL if there is no memory. */
const constraints *qty_with_runtime_class(const constraints *pod, const constraints *runtime_class,
                                          arena *pool);

/** Whether two versions of a Node take the same pods. Their labels must be of one table. */
bool qty_same_node(const cluster_node *a, const cluster_node *b);

typedef VECTOR(char) constraint_key;

/** Whether they differ from qty_unconstrained. */
bool qty_has_constraints(const constraints *rules);

/** Appends bytes that are equal just where the constraints are. False if there is no memory. */
bool qty_write_constraints(constraint_key *out, const constraints *rules);

/** The same for the part that qty_node_bars reads, and for terms. */
bool qty_write_node_choice(constraint_key *out, const constraints *rules);
bool qty_write_pod_terms(constraint_key *out, const pod_terms *terms);

#endif
