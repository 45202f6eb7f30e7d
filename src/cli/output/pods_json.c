/* The report as JSON. */
#include "output/explain.h"
#include "output/json_members.h"
#include "output/pods_report.h"

#include <string.h>

static void put_amounts(buffer *out, amounts shown)
{
    put(out, ",\"requests\":");
    put_json_list(out, shown.requests);
    put(out, ",\"limits\":");
    put_json_list(out, shown.limits);
    put(out, ",\"unbounded\":[");
    for (const struct elastic_resource *each = elastic_resources; each->name; each++) {
        if (shown.marks & each->mark) {
            put_json_comma(out);
            put_json_string(out, each->name, strlen(each->name));
        }
    }
    put(out, shown.marks & QTY_TOTAL_LOWER_BOUND ? "],\"lowerBound\":true" : "]");
}

static void put_total(buffer *out, const char *key, amounts shown)
{
    put_key(out, key);
    put(out, "{");
    put_number(out, "pods", shown.pods);
    put_amounts(out, shown);
    put(out, "}");
}

static void put_comparison(buffer *out, pods_report *report, const row *subject)
{
    put_total(out, "baseline", amounts_of(report, subject->before));
    put_total(out, "total", amounts_of(report, subject->now));
    put_total(out, "change", row_amounts(report, subject));
}

static void put_row(buffer *out, pods_report *report, const row *subject)
{
    if (subject->group)
        put_text(out, "name", subject->group->text, subject->group->length);
    else
        put_identity(out, subject->workload);
    if (report->baseline) {
        put_string(out, "status", change_word(subject));
        put_comparison(out, report, subject);
        return;
    }

    const amounts shown = row_amounts(report, subject);

    put_number(out, subject->group ? "pods" : "replicas", shown.pods);
    if (!subject->group) {
        put_number(out, "peakReplicas", qty_workload_peak(subject->workload));
        put_string(out, "qos", qty_qos_text(qty_workload_qos(subject->workload)));
    }
    put_amounts(out, shown);
    if (report->explains)
        put_json_explanations(out, subject->workload, shown);
}

void print_pods_json(pods_report *report)
{
    buffer out = {0};

    put(&out, report->by == BY_WORKLOAD ? "{\"workloads\":[" : "{\"groups\":[");
    for (size_t i = 0; i < report->rows.count; i++) {
        put(&out, i > 0 ? ",{" : "{");
        put_row(&out, report, &report->rows.items[i]);
        put(&out, "}");
        emit(&out);
    }
    put(&out, "]");
    if (report->baseline)
        put_comparison(&out, report, &report->all);
    else
        put_total(&out, "total", amounts_of(report, report->all.now));
    if (report->peak)
        put_total(&out, "peak", amounts_of(report, report->peak));
    if (qty_inventory_uncounted(report->inventory) > 0)
        put_number(&out, "uncounted", (int64_t)qty_inventory_uncounted(report->inventory));
    put(&out, "}\n");
    emit_and_free(&out);
}
