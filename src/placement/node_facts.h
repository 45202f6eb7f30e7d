/* What reports need to know of a placement's nodes, beyond the public calls. */
#ifndef PLACEMENT_NODE_FACTS_H
#define PLACEMENT_NODE_FACTS_H

#include <stdbool.h>

#include <quantity/placement.h>

/** A label of the node at `index`, which must exist; NULL if it has no such label. */
const char *qty_placement_node_label(const qty_placement *placement, size_t index, const char *key);

/** Whether that node is drained or lost. */
bool qty_placement_node_is_leaving(const qty_placement *placement, size_t index);

/** Sets `out` to the percentages of `kubectl describe node`, as for QTY_NODE_REQUEST_PERCENTAGES.
 */
qty_status qty_node_percentages(qty_list *out, const qty_list *amounts,
                                const qty_list *allocatable);

#endif
