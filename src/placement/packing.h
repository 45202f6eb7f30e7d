/* First-fit packing of pods onto nodes. */
#ifndef PLACEMENT_PACKING_H
#define PLACEMENT_PACKING_H

#include <quantity/nodes.h>

#include "base/arena.h"
#include "node/constraints.h"

/** Like pods that need a node, and what became of them. */
typedef struct {
    qty_list *requests;
    const constraints *rules;
    int64_t count;

    int64_t placed;    /**< On the nodes that there are. */
    int64_t added;     /**< On new nodes. */
    qty_list *lacking; /**< Owned. What the rest lack, each with the least that any node does. */
    int64_t barred[BAR_KINDS]; /**< Where some are left: the nodes, by what keeps the pods off. */
} parcel;

/** Nodes that are alike in every way. */
typedef struct {
    /** At least the free amounts, and below zero where no pod fits. Most bins are passed over on
        these alone. */
    double cpu, memory;
    qty_node *account;           /**< Owned. */
    const cluster_node *subject; /**< NULL for new nodes, which take any pod. */
    int64_t copies;
} bin;

typedef VECTOR(bin) bins;

/** Appends a bin with this much room. */
qty_status qty_add_bin(bins *all, const qty_list *room, const cluster_node *subject,
                       int64_t copies);

void qty_release_bins(bins *all);

/** Tells whether one of the pods fits, and otherwise notes in the parcel what it lacks. */
qty_status qty_try_node(const qty_node *account, parcel *pods, int *fits);

/** Tries the nodes until one fits, and notes in the parcel why the others do not. */
qty_status qty_find_room(const bins *nodes, parcel *pods, unsigned flags, int *fits);

/** Sorts parcels for packing, largest first; those of one size keep the order of their addresses.
 */
qty_status qty_sort_parcels(parcel **parcels, size_t count, const qty_list *largest_node);

/** Packs the parcels, in order, onto the nodes that there are. */
qty_status qty_pack(bins *nodes, parcel *const *parcels, size_t count);

/** Packs what that left onto new nodes, each with this much `room`, and gives how many it took. */
qty_status qty_pack_new(const qty_list *room, parcel *const *parcels, size_t count,
                        int64_t *needed);

#endif
