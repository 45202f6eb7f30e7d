/* The inside of a qty_placement. */
#ifndef PLACEMENT_PLACEMENT_H
#define PLACEMENT_PLACEMENT_H

#include <quantity/placement.h>

#include "inventory/contents.h"
#include "placement/packing.h"

/** A node as it is in the inventory. */
typedef struct {
    qty_total *pods;
    qty_list *free;
} node_load;

/** A workload with pending pods. */
typedef struct {
    parcel pods; /**< First, so that a parcel leads to its workload. It owns its requests. */
    const qty_workload *subject;
} backlog;

struct qty_placement {
    bins nodes;
    node_load *loads; /**< One for each node. */
    VECTOR(backlog) pending;
    parcel **order; /**< Those of `pending`, as they are packed. */
    size_t daemons; /**< In both, this many DaemonSets come first. */
    int64_t new_nodes;
};

static inline bool is_on_a_node(const qty_workload *workload)
{
    return role_of(workload) == ROLE_POD && workload->template.node_name;
}

/** Fills `out` with an empty bin for each node. */
void qty_empty_nodes(report *r, bins *out, const qty_inventory *all);

/** Packs what the nodes of the inventory have left onto new ones. */
void qty_add_nodes(report *r, qty_placement *plan, const qty_inventory *all,
                   const qty_list *allocatable);

#endif
