/* The JSON of the report on usage. */
#include "report/reports.h"

static void put_figures(json_writer *out, usage_report *sheet, const usage_row *row)
{
    const usage_figures *sum = &sheet->figures;

    json_step(out, qty_measure_usage(sheet, row));
    if (!row || sheet->options->by != BY_DEFAULT)
        qty_json_number(out, sheet->is_of_nodes ? "nodes" : "pods", sum->readings);
    qty_json_list(out, "usage", sum->usage);
    if (sheet->has_nodes) {
        qty_json_list(out, "allocatable", sum->allocatable);
        qty_json_percentages(out, "allocatablePercent", sum->percentages[OF_ALLOCATABLE]);
    }
    if (sheet->has_pods) {
        qty_json_number(out, "unmatched", sum->unmatched);
        qty_json_amounts(out, (pod_amounts){.requests = qty_total_requests(sum->pods),
                                            .limits = qty_total_limits(sum->pods),
                                            .marks = qty_total_marks(sum->pods)});
        qty_json_percentages(out, "requestsPercent", sum->percentages[OF_REQUESTS]);
        qty_json_percentages(out, "limitsPercent", sum->percentages[OF_LIMITS]);
    }
}

static void put_row(json_writer *out, usage_report *sheet, const usage_row *row)
{
    qty_json_open(out, NULL, '{');
    if (row->kind)
        qty_json_symbol(out, "kind", row->kind);
    if (sheet->options->by <= BY_WORKLOAD)
        qty_json_symbol(out, "namespace", row->home);
    qty_json_symbol(out, "name", row->name);
    put_figures(out, sheet, row);
    qty_json_close(out, '}');
}

void qty_json_usage(json_writer *out, usage_report *sheet)
{
    qty_json_open(out, sheet->options->by == BY_DEFAULT ? "items" : "groups", '[');
    for (size_t i = 0; out->status == QTY_OK && i < sheet->rows.count; i++)
        put_row(out, sheet, &sheet->rows.items[i]);
    qty_json_close(out, ']');
    for (size_t i = 0; i < STATISTICS; i++)
        qty_json_list(out, sheet->statistics[i].name, sheet->statistics[i].usage);
    if (sheet->has_pods || sheet->has_nodes) {
        qty_json_open(out, "total", '{');
        put_figures(out, sheet, NULL);
        qty_json_close(out, '}');
    }
}
