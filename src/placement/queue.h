/* The scheduler's queue: pending pods, put in order and placed one after another. */
#ifndef PLACEMENT_QUEUE_H
#define PLACEMENT_QUEUE_H

#include <quantity/workloads.h>

#include "placement/node_supply.h"

/** Past this many pods that must be placed one at a time, the constraints between pods are no
    longer weighed. It is more than the largest cluster that Kubernetes supports. */
#define MOST_STEPS 200000

/** Nor are they past this many nodes that are added for such pods, which is that largest cluster.
 */
#define MOST_STEPPED_NODES 5000

/** Some like pods that need a node. */
typedef struct pod_batch {
    pod_model *model;
    int64_t count, left;
    struct pod_batch *next;
} pod_batch;

/** A workload's pending pods, and what became of them. */
typedef struct {
    const qty_workload *subject;
    const char *names[3]; /**< Its namespace, name and kind, which settle ties. */
    pod_batch *batches;   /**< They last only as long as the cluster. */
    int64_t count;

    int64_t placed; /**< On the nodes that there are. */
    int64_t added;  /**< Once there are new nodes. */
    int64_t preempting, victims;
    hindrance why;         /**< Where some are left. Owned. */
    const char *unweighed; /**< NULL where the numbers are not just upper bounds. */
} backlog;

typedef struct {
    report *out;
    cluster *nodes;
    backlog *items;
    size_t count;
    int64_t steps, stepped_nodes;
} pod_queue;

/** What orders pods: their priority; then the largest first, as a share of the largest node; then
    that with the fewest eligible nodes. */
typedef struct {
    const pod_facts *pod;
    double size;
    size_t eligible;
} pod_rank;

pod_rank qty_rank(cluster *nodes, pod_model *model, const qty_list *largest_node);

/** Negative if the first goes first. */
int qty_compare_ranks(const pod_rank *a, const pod_rank *b);

/** By rank, and then by name. */
void qty_sort_queue(pod_queue *queue, const qty_list *largest_node);

/** qty_schedule, counted in the row. Tells whether the pod was placed. */
bool qty_schedule_for(cluster *nodes, backlog *row, pod_model *model, size_t node);

/** Places the pods, in order, on the nodes that there are. Hooks may take turns. */
void qty_place_queue(pod_queue *queue);

/** Places what that has left on new nodes. */
void qty_place_rest(pod_queue *queue, node_supply *supply);

#endif
