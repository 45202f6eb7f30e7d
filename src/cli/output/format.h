/* The output formats. Each is one file that fills in this table, as far as it has a use. */
#ifndef CLI_FORMAT_H
#define CLI_FORMAT_H

#include "inventory/notes.h"
#include "support/text.h"

#include <quantity/percent.h>

/** A resource that two lists have in different amounts. `from` or `to` may be NULL. */
typedef struct {
    const char *name;
    size_t name_length;
    const qty_quantity *from, *to, *change;
} difference;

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

struct pods_report;
struct nodes_report;

typedef struct output_format {
    const char *name;
    /** The text of a quantity, as the only result. */
    void (*print_value)(const buffer *text);
    /** One of many. It is printed at once, or waits in `pending`, which starts empty. */
    void (*add_value)(buffer *pending, const buffer *text);
    /** Called after the last, if all were good. */
    void (*end_values)(buffer *pending);
    void (*print_differences)(const difference *items, size_t count);
    void (*print_budget)(const qty_budget *status);
    void (*print_usage)(const usage_report *report);
    /** The findings and the warnings, which are sorted. */
    void (*print_findings)(const notes *all);
    void (*print_pods)(struct pods_report *report);
    void (*print_nodes)(const struct nodes_report *report);
} output_format;

extern const output_format text_format, json_format, csv_format, github_format;

#endif
