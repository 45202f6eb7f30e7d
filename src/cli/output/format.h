/* The output formats. Each fills in this table, as far as it has a use. */
#ifndef CLI_FORMAT_H
#define CLI_FORMAT_H

#include "document/notes.h"
#include "output/pods_report.h"

#include <quantity/placement.h>

/** The use of a pod or a node, or a statistic. Either text may be NULL. */
typedef struct {
    const symbol *home, *name;
    qty_list *usage;
} usage_row;

enum { STATISTIC_COUNT = 4 };

typedef struct {
    bool is_of_pods;
    VECTOR(usage_row) items;
    usage_row statistics[STATISTIC_COUNT];
} usage_report;

typedef struct {
    const qty_placement *placement;
    bool has_nodes, adds_nodes;  /**< In the input; with --node. */
    int64_t pods, placed, added; /**< Over all pending workloads. */
} nodes_report;

typedef struct {
    const char *name;
    /** The text of a quantity, as the only result. */
    void (*print_value)(const char *text);
    /** One of many. It is printed at once, or waits in `pending`, which starts empty. */
    void (*add_value)(buffer *pending, const char *text);
    /** Called after the last, if all were good. */
    void (*end_values)(buffer *pending);
    void (*print_differences)(const qty_list *from, const qty_list *to, const qty_list *changes);
    void (*print_budget)(const qty_budget *status);
    void (*print_usage)(const usage_report *report);
    /** The findings and the warnings, which are sorted. */
    void (*print_findings)(const notes *all);
    void (*print_pods)(pods_report *report);
    void (*print_nodes)(const nodes_report *report);
} output_format;

extern const output_format text_format, json_format, csv_format, github_format;

/* The parts of text_format that have files of their own. */
void print_pods_text(pods_report *report);
void print_explanations_text(const qty_workload *workload, amounts each);
void print_nodes_text(const nodes_report *report);

#endif
