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
    label_draft wishes;
    cluster_node plain; /**< That for a pod which selects no nodes, once it has a name. */
    size_t invented;    /**< Values for topology keys that no node has. */
} node_supply;

void qty_release_supply(node_supply *supply);

/** Notes the labels that a pod asks for, so that the nodes of others may have them too. */
void qty_wish_for_labels(node_supply *supply, const pod_model *model);

/** Places up to `count` pods, adding nodes where none takes them, and tells how many. */
int64_t qty_schedule_on_new_nodes(node_supply *supply, pod_model *model, int64_t count);

/** Whether a new node needs labels for the pod that it would not have otherwise. */
bool qty_needs_labels(node_supply *supply, pod_model *model);

/** Whether the pod depends on a topology key that no node of the input has, so that the domains of
    new nodes are made up. */
bool qty_needs_unknown_topology(node_supply *supply, pod_model *model);

#endif
