/* Nodes of one size that can be added to a cluster, each with the labels that its first pod needs.
 */
#ifndef PLACEMENT_NODE_SUPPLY_H
#define PLACEMENT_NODE_SUPPLY_H

#include "kube/labels.h"
#include "placement/cluster.h"

/** A DaemonSet's pod, and the constraints by which its controller picks nodes. */
typedef struct {
    pod_model *model;
    const constraints *rules;
} daemon_pod;

typedef VECTOR(label) label_draft;

/** Set `to` and fill `allocatable` and `daemons`; the rest starts as zeros. It must be released
    after the cluster's last use. */
typedef struct {
    cluster *to;
    qty_list allocatable;
    VECTOR(daemon_pod) daemons;
    int64_t added;

    symbols label_sets, pools;
    size_t invented; /**< Values for topology keys that no node has. */
} node_supply;

void qty_release_supply(node_supply *supply);

/** Places up to `count` pods, adding nodes where none takes them, and tells how many. */
int64_t qty_schedule_on_new_nodes(node_supply *supply, pod_model *model, int64_t count);

/** Whether a new node needs labels for the pod that it would not have otherwise. */
bool qty_needs_labels(node_supply *supply, pod_model *model);

/** Whether the pod depends on a topology key that no node of the input has, so that the domains of
    new nodes are made up. */
bool qty_needs_unknown_topology(node_supply *supply, pod_model *model);

/* ---- node_labels.c ---- */

/** Sets a label, or with a NULL value removes it. The text is borrowed. */
void qty_set_label(cluster *all, label_draft *draft, const char *key, const char *value);

/** Sets the empty `out` to the labels that some nodes have in common, with the usual operating
    system and architecture where they differ in those. */
void qty_common_labels(cluster *all, label_draft *out, const size_t *nodes, size_t count);

/** Changes labels so that the constraints select them, as far as labels can. */
void qty_grant_labels(cluster *all, label_draft *draft, const constraints *rules);

#endif
