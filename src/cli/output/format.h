/* The output formats. Each fills in this table, as far as it has a use. */
#ifndef CLI_FORMAT_H
#define CLI_FORMAT_H

#include "document/notes.h"
#include "report/entries.h"
#include "report/groups.h"
#include "report/reports.h"
#include "support/text.h"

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
    void (*print_report)(full_report *whole);
} output_format;

extern const output_format text_format, json_format, csv_format, github_format;

/** Writes to standard output, and dies if that fails. */
qty_write_callback write_output;

static inline pod_amounts row_amounts(pods_report *report, const pods_row *row)
{
    pod_amounts shown;

    must(qty_row_amounts(&shown, report, row));
    return shown;
}

/* The parts of text_format that have files of their own. */
void print_pods_text(pods_report *report);
void print_quota_text(const quota_report *report);
void print_suggestions_text(const quota_report *report);
void print_top_text(usage_report *report);
void print_explanations_text(const qty_workload *workload, pod_amounts each);
void print_nodes_text(const nodes_report *report);
void print_drain_text(const nodes_report *report);
void print_pending_text(const nodes_report *report);

#endif
