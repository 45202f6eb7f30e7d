/* The labels that a new node is given. */
#ifndef PLACEMENT_NODE_LABELS_H
#define PLACEMENT_NODE_LABELS_H

#include "placement/cluster_state.h"
#include "placement/node_supply.h"

/** Sets a label, or with a NULL value removes it. The text is borrowed. */
void qty_set_label(cluster *all, label_draft *draft, const char *key, const char *value);

/** Sets the empty `out` to the labels that some nodes have in common, with the usual operating
    system and architecture where they differ in those. */
void qty_common_labels(cluster *all, label_draft *out, const size_t *nodes, size_t count);

/** A node with the labels of the draft, changed so that it is chosen if labels can do that. It also
    gets those that other pods wish for, where that costs nothing. */
cluster_node qty_label_node(node_supply *supply, label_draft *draft, const node_choice *choice);

static inline bool is_chosen(const node_choice *choice, const cluster_node *node)
{
    return !qty_marks_of(choice, &(node_info){.facts = *node});
}

#endif
