/* The table of `quantity top`. */
#include "output/format.h"
#include "output/readable.h"
#include "output/table.h"

#include <inttypes.h>
#include <stdio.h>

/* The rounding is that of `kubectl top`, so that the two can be compared. */
static const struct column {
    const char *resource, *unit, *heading, *short_heading;
    qty_rounding rounding;
} columns[] = {
    {"cpu", "m", "CPU", "CPU", QTY_ROUND_UP},
    {"memory", "Mi", "MEMORY", "MEM", QTY_ROUND_DOWN},
};

/* An amount past the reach of binary units is shown as it is. */
static const char *in_unit(const qty_list *list, const struct column *shown)
{
    const qty_quantity *amount = amount_named(list, shown->resource);
    char *text = blank_phrase(QTY_TEXT_SIZE);

    if (!amount)
        return "-";
    if (qty_to_unit_string(amount, shown->unit, strlen(shown->unit), 0, shown->rounding, text,
                           QTY_TEXT_SIZE, NULL) != QTY_OK)
        return canonical(amount);
    return text;
}

static const char *share(const usage_figures *sum, share_kind which, const struct column *shown)
{
    return percentage(amount_named(sum->percentages[which], shown->resource));
}

static const char *limit_cell(const usage_figures *sum, const struct column *shown)
{
    return qty_is_unbounded(qty_total_marks(sum->pods), shown->resource)
               ? "unbounded"
               : in_unit(qty_total_limits(sum->pods), shown);
}

/** Puts the rest of a row, after its two names. */
static void put_figures(buffer *rows, usage_report *report, const usage_row *row)
{
    const usage_figures *sum = &report->figures;

    must(qty_measure_usage(report, row));
    put(rows, report->options->by == BY_DEFAULT ? "\t" : phrase("\t%" PRId64, sum->readings));
    for (const struct column *shown = columns; shown < columns + COUNT_OF(columns); shown++) {
        put(rows,
            phrase("\t%s\t%s", in_unit(sum->usage, shown), share(sum, OF_ALLOCATABLE, shown)));
        put(rows, !report->has_pods
                      ? "\t\t\t\t"
                      : phrase("\t%s\t%s\t%s\t%s", in_unit(qty_total_requests(sum->pods), shown),
                               share(sum, OF_REQUESTS, shown), limit_cell(sum, shown),
                               share(sum, OF_LIMITS, shown)));
    }
    put(rows, "\n");
}

static bool has_namespaces(const usage_report *report)
{
    return report->options->by <= BY_WORKLOAD && !report->is_of_nodes && report->rows.count > 0;
}

static void put_headings(buffer *rows, const usage_report *report)
{
    const bool is_plain = report->options->by == BY_DEFAULT;

    put(rows, phrase("%s\t%s\t%s", has_namespaces(report) ? "NAMESPACE" : "",
                     is_plain ? "NAME" : label_heading(report->options->by_name),
                     is_plain              ? ""
                     : report->is_of_nodes ? "NODES"
                                           : "PODS"));
    for (const struct column *shown = columns; shown < columns + COUNT_OF(columns); shown++) {
        const char *name = shown->short_heading;

        put(rows, phrase("\t%s\t%s", shown->heading, report->has_nodes ? "%NODE" : ""));
        put(rows, report->has_pods ? phrase("\t%s REQ\t%%REQ\t%s LIMIT\t%%LIMIT", name, name)
                                   : "\t\t\t\t");
    }
    put(rows, "\n");
}

static const char *text_of(const symbol *name)
{
    return name ? printable(name->text, name->length) : "";
}

static void put_row(buffer *rows, usage_report *report, const usage_row *row)
{
    put(rows, phrase("%s\t%s%s%s", text_of(row->home), text_of(row->kind), row->kind ? "/" : "",
                     is_grouped(report->options) ? group_name(row->name) : text_of(row->name)));
    put_figures(rows, report, row);
}

static void put_statistics(buffer *rows, usage_report *report)
{
    for (size_t i = 0; i < STATISTICS; i++) {
        const qty_list *usage = report->statistics[i].usage;

        put(rows, phrase(has_namespaces(report) ? "%s\t" : "\t%s", report->statistics[i].name));
        if (i == 0)
            put_figures(rows, report, NULL);
        else
            put(rows, phrase("\t\t%s\t\t\t\t\t\t%s\n", in_unit(usage, &columns[0]),
                             in_unit(usage, &columns[1])));
    }
}

void print_top_text(usage_report *report)
{
    buffer rows = {0};

    put_headings(&rows, report);
    for (size_t i = 0; i < report->rows.count; i++)
        put_row(&rows, report, &report->rows.items[i]);
    put(&rows, "\n");
    put_statistics(&rows, report);
    print_table(&rows, "<<>>>>>>>>>>>>>");
    if (report->has_pods && !report->is_of_nodes && report->figures.unmatched > 0)
        printf("\n%s not in the input, so the shares leave out that usage.\n",
               counted(report->figures.unmatched, "measured pod is", "measured pods are"));
}
