/* A cluster made from an inventory: its Nodes, numbered as in the inventory, with their Pods. */
#ifndef PLACEMENT_LIVE_CLUSTER_H
#define PLACEMENT_LIVE_CLUSTER_H

#include "inventory/contents.h"
#include "placement/cluster.h"

typedef struct {
    report *out;
    const qty_inventory *inventory;
    cluster *nodes;
    symbols residents, parts, texts;
    arena memory;
    VECTOR(qty_list *) requests;
} live_cluster;

/** Fills `out` with the Nodes alone; false after a failure. Close it in any case. */
bool qty_open_cluster(live_cluster *out, report *r, const qty_inventory *inventory);
void qty_close_cluster(live_cluster *live);

/** Puts each unfinished Pod on its node, as the owner of its resident. */
void qty_load_pods(live_cluster *live);

/** NULL unless the Pod was put on a node. */
resident *qty_resident_of(const live_cluster *live, const qty_workload *pod);

/** The model of a Pod, or of the pods that a workload would make now. With `is_new_revision`,
    labels such as pod-template-hash differ from those of every other pod. `ordinal` picks the
    claims of a StatefulSet's pod, and is otherwise UNSTATED. */
pod_model *qty_model_of(live_cluster *live, const qty_workload *workload, bool is_new_revision,
                        int64_t ordinal);

#endif
