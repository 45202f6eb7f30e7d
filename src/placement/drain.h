/* The steps of a drain. */
#ifndef PLACEMENT_DRAIN_H
#define PLACEMENT_DRAIN_H

#include "placement/placement.h"

typedef enum { IS_THERE, HAS_GONE, IS_SETTLED } mover_stage;

/** A pod that has to leave its node. */
typedef struct {
    const qty_workload *pod;
    size_t row; /**< Among the drained pods. */
    mover_stage stage;
    size_t node;          /**< That which it was on. */
    pod_model *successor; /**< NULL without a controller. */
    pod_rank rank;
    int64_t *healthy; /**< The count of its budget; NULL without one. */
    bool is_healthy, is_preempted;
} mover;

/** That of a DaemonSet, or a static pod. */
static inline bool belongs_to_its_node(const qty_workload *pod)
{
    const object_type *controller = controller_of(pod);

    return controller &&
           (controller->rules->role == ROLE_DAEMON || controller->rules->role == ROLE_NODE);
}

/** The only node for its successor, or ANY_NODE. */
static inline size_t bound_node(const mover *subject)
{
    return belongs_to_its_node(subject->pod) ? subject->node : ANY_NODE;
}

/** Set `work`; the rest starts as zeros. */
typedef struct {
    planner *work;
    VECTOR(mover *) unmoved; /**< In the order in which they are tried. */
    symbols movers, health;  /**< By Pod, and by budget. */
} evacuation;

/** Moves what can be moved to the nodes that stay, and sets the fates and the outcome. */
void qty_evacuate(evacuation *pods);

/** Goes on with new nodes. */
void qty_evacuate_to_new_nodes(evacuation *pods, node_supply *supply);

void qty_release_evacuation(evacuation *pods);

/** Puts in words where each pod stands, and sets the outcome. */
void qty_tell_fates(const evacuation *pods);

/** Puts the drained pods in their order, once the drain is over. */
void qty_sort_fates(qty_placement *plan);

#endif
