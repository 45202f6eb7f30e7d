/* The inside of a qty_placement, and of the steps that make one. */
#ifndef PLACEMENT_PLACEMENT_H
#define PLACEMENT_PLACEMENT_H

#include <quantity/placement.h>

#include "placement/live_cluster.h"
#include "placement/queue.h"

typedef enum { NODE_STAYS, NODE_IS_DRAINED, NODE_IS_LOST } node_course;

struct qty_drain {
    const qty_inventory *inventory;
    uint8_t courses[]; /**< A node_course for each of its nodes. */
};

/** A node as it is in the inventory. */
typedef struct {
    const cluster_node *facts;
    qty_total *pods;
    qty_list free;
    node_course course;
} node_load;

typedef struct {
    const qty_workload *pod;
    qty_pod_fate fate;
    const char *texts[QTY_DRAINED_UNWEIGHED + 1];
} drained_pod;

typedef VECTOR(backlog) backlogs;

struct qty_placement {
    node_load *nodes;
    size_t node_count;
    backlogs daemons, pending; /**< Each in the order of packing. */
    int64_t new_nodes;

    VECTOR(drained_pod) drained;
    uint32_t outcome;
    symbols texts;
};

/** What lasts only while a placement is made. */
typedef struct {
    report *out;
    qty_placement *plan;
    live_cluster live;
    qty_list largest_node; /**< The most that any node has of each resource. */
} planner;

/** A copy that lasts as long as the placement; NULL for NULL. */
static inline const char *lasting_text(planner *work, const char *text)
{
    return text ? symbol_text(qty_intern(work->out, &work->plan->texts, text, strlen(text))) : NULL;
}

/** The kind of a Pod's controller, or NULL. A new version that names none keeps the live one's. */
static inline const object_type *controller_of(const qty_workload *pod)
{
    return pod->record->owner.type || !pod->live ? pod->record->owner.type
                                                 : pod->live->record->owner.type;
}

/* ---- pending.c ---- */

/** Takes off the pods that manifests replace, and lists the pending ones, but for DaemonSets'. */
void qty_find_pending(planner *work);

/** Puts each DaemonSet's pod on the nodes that should have one and have none. */
void qty_place_daemons(planner *work);

/** Lists the DaemonSets, also those that are known only by their pods. */
void qty_list_daemons(planner *work, node_supply *supply);

#endif
