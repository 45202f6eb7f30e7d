/* The rows of the report on nodes. */
#ifndef REPORT_NODES_H
#define REPORT_NODES_H

#include <quantity/placement.h>

#include "base/symbols.h"
#include "report/reporter.h"

enum { NODE_LISTS = QTY_NODE_LIMIT_PERCENTAGES + 1 };

/** A node or a group of them, before any pending pod is placed. */
typedef struct {
    const symbol *name; /**< Empty for the nodes that lack the label, and NULL for the total. */
    int64_t nodes, cordoned, leaving, pods; /**< Those that leave are drained or lost. */
    qty_list *lists[NODE_LISTS];            /**< By qty_node_field. */
} node_row;

typedef VECTOR(node_row) node_rows;

/** Set the first two members, and zero the rest. */
typedef struct {
    const qty_reporter *options;
    const qty_inventory *inventory;

    qty_placement *placement;
    node_rows nodes, groups;
    node_row total;
    int64_t pending, placed, added; /**< Pods, over all pending workloads. */
    bool is_at_most;                /**< Some of them have a constraint that is not weighed. */
    const node_choice *unmatched;   /**< The cause of QTY_ERROR_NAME. */
    symbols names;
} nodes_report;

/** Release the report in any case. */
qty_status qty_fill_nodes_report(nodes_report *sheet, qty_findings *findings);

void qty_release_nodes_report(nodes_report *sheet);

/** Whether every pending pod has a place, and the cluster recovers from any drain. */
bool qty_nodes_suffice(const nodes_report *sheet);

/** A reason for which nodes are ruled out. */
typedef struct {
    qty_pending_field field;
    const char *key;   /**< In JSON. */
    const char *words; /**< To follow "2 nodes". */
} node_hindrance;

/** NULL past the last. */
const node_hindrance *qty_node_hindrance(size_t index);

#endif
