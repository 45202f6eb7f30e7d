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
    int64_t nodes, cordoned, pods;
    qty_list *lists[NODE_LISTS]; /**< By qty_node_field. */
} node_row;

typedef VECTOR(node_row) node_rows;

/** Set the first two members, and zero the rest. */
typedef struct {
    const qty_reporter *options;
    const qty_inventory *inventory;

    qty_placement *placement;
    node_rows nodes;
    int64_t pending, placed, added; /**< Pods, over all pending workloads. */
    symbols names;
} nodes_report;

/** Release the report in any case. */
qty_status qty_fill_nodes_report(nodes_report *sheet, qty_findings *findings);

void qty_release_nodes_report(nodes_report *sheet);

/** Whether every pod has a place. */
bool qty_nodes_suffice(const nodes_report *sheet);

#endif
