/* What `quantity nodes` prints. */
#ifndef CLI_NODES_REPORT_H
#define CLI_NODES_REPORT_H

#include <quantity/placement.h>

typedef struct nodes_report {
    const qty_placement *placement;
    const qty_list *new_node;    /**< NULL without --node. */
    int64_t pods, placed, added; /**< Over all pending workloads. */
} nodes_report;

void print_nodes_text(const nodes_report *report);
void print_nodes_json(const nodes_report *report);

#endif
