/* The rows of the report on usage, which is `top`. */
#ifndef REPORT_USAGE_H
#define REPORT_USAGE_H

#include "base/symbols.h"
#include "report/reporter.h"

/** A PodMetrics or a NodeMetrics, and what the inventory knows of its subject. */
typedef struct usage_reading {
    const symbol *home, *name, *labels; /**< Each may be NULL. */
    const qty_list *usage;
    const qty_workload *pod;     /**< The Pod, or the first on the node; or NULL. */
    const qty_list *allocatable; /**< Of the Node, or NULL. */
    const symbol *node_labels;
    const struct usage_reading *next; /**< In its row. */
} usage_reading;

/** A reading, or a group of them. Only a workload has a `kind`. Any symbol may be NULL. */
typedef struct {
    const symbol *home, *kind, *name;
    const usage_reading *first;
} usage_row;

typedef enum { OF_REQUESTS, OF_LIMITS, OF_ALLOCATABLE, SHARE_KINDS } share_kind;

typedef struct {
    int64_t readings;
    int64_t unmatched; /**< Those for which no pod is in the input. */
    qty_list *usage;
    qty_total *pods;   /**< Those that are there. */
    qty_list *matched; /**< What they use. */
    bool lacks_node;
    qty_list *allocatable; /**< Empty if it lacks a Node. */
    qty_list *percentages[SHARE_KINDS];
} usage_figures;

enum { STATISTICS = 4 };

/** Set the first two members, and zero the rest. */
typedef struct {
    const qty_reporter *options;
    const qty_inventory *inventory;

    VECTOR(usage_reading) readings;
    VECTOR(usage_row) rows;
    bool is_of_nodes;
    bool has_pods, has_nodes; /**< For some reading. */
    bool is_unsorted;         /**< No row uses the resource to sort by. */
    usage_figures figures;    /**< Of the row that was measured last. */
    struct {
        const char *name;
        qty_list *usage;
    } statistics[STATISTICS]; /**< Over the rows. The sum is first. */
    symbols keys;
} usage_report;

/** Release the report in any case. Readings of both pods and nodes are a fatal finding. */
qty_status qty_fill_usage_report(usage_report *sheet, qty_findings *findings);

/** Sets the `figures` to those of a row, or for NULL to those of all. */
qty_status qty_measure_usage(usage_report *sheet, const usage_row *row);

void qty_release_usage_report(usage_report *sheet);

/* ---- The steps of filling ---- */

/** Lists the readings in the order of adding, and puts each in a row. */
qty_status qty_find_readings(usage_report *sheet, qty_findings *findings);

#endif
