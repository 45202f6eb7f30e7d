/* The report as a table for people. */
#include "output/explain.h"
#include "output/pods_report.h"
#include "output/readable.h"
#include "support/table.h"

#include <ctype.h>
#include <string.h>

static void put_cell_amount(buffer *out, const char *name, const qty_quantity *amount,
                            bool is_change)
{
    if (!amount) {
        put(out, "-");
    } else {
        put(out, is_change && qty_sign(amount) > 0 ? "+" : "");
        put_readable(out, name, amount);
    }
}

/** Against a baseline, a limit that has become a bound, or ceased to be one, has no difference. */
static void put_limit(buffer *out, const pods_report *report, const row *subject,
                      const amounts *shown, const char *name)
{
    const amounts now = amounts_of(report, subject->now);
    const amounts before = amounts_of(report, subject->before);

    if (!is_unbounded(shown, name)) {
        put_cell_amount(out, name, qty_list_get(shown->limits, name, strlen(name)),
                        shown->is_change);
    } else if (!shown->is_change || !now.pods || !before.pods ||
               is_unbounded(&now, name) == is_unbounded(&before, name)) {
        put(out, "unbounded");
    } else if (is_unbounded(&now, name)) {
        put(out, "now unbounded");
    } else {
        put(out, "now ");
        put_cell_amount(out, name, qty_list_get(now.limits, name, strlen(name)), false);
    }
}

/** Puts `name=request/limit` for each resource without a column, and one amount where they agree.
    Whatever has a limit has a request too. */
static void add_last_cell(table *grid, const amounts *shown)
{
    buffer *out = &grid->cells;
    const qty_quantity *request;
    const char *name;
    size_t length;

    for (size_t i = 0; (request = qty_list_at(shown->requests, i, &name, &length)); i++) {
        const qty_quantity *limit = qty_list_get(shown->limits, name, length);

        if (text_is(name, length, "cpu") || text_is(name, length, "memory"))
            continue;
        put(out, out->count > grid->cell_start ? " " : "");
        put_printable(out, name, length);
        put(out, "=");
        put_cell_amount(out, name, request, shown->is_change);
        if (is_unbounded(shown, name)) {
            put(out, "/unbounded");
        } else if (limit && qty_cmp(request, limit) != 0) {
            put(out, "/");
            put_cell_amount(out, name, limit, shown->is_change);
        }
    }
    if (shown->marks & QTY_TOTAL_LOWER_BOUND)
        put(out, out->count > grid->cell_start ? " (lower bound)" : "(lower bound)");
    end_cell(grid);
}

static void add_amounts(table *grid, const pods_report *report, const row *subject, amounts shown,
                        const char *remark)
{
    static const char *const columns[] = {"cpu", "memory"};

    put(&grid->cells, shown.pods < 0 ? "-" : shown.is_change && shown.pods > 0 ? "+" : "");
    put_count(&grid->cells, (uint64_t)llabs(shown.pods));
    end_cell(grid);
    add_cell(grid, remark);
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        const char *name = columns[i];

        put_cell_amount(&grid->cells, name, qty_list_get(shown.requests, name, strlen(name)),
                        shown.is_change);
        end_cell(grid);
        put_limit(&grid->cells, report, subject, &shown, name);
        end_cell(grid);
    }
    add_last_cell(grid, &shown);
}

static void add_headings(table *grid, const pods_report *report)
{
    static const char *const last[] = {"CPU REQ", "CPU LIMIT", "MEM REQ", "MEM LIMIT", ""};
    const bool is_grouped = report->by != BY_WORKLOAD;
    const char *name = is_grouped ? report->by_name : "workload";

    add_cell(grid, is_grouped ? "" : "NAMESPACE");
    put_printable(&grid->cells, name, strlen(name));
    for (size_t i = grid->cell_start; i < grid->cells.count; i++)
        grid->cells.items[i] = (char)toupper((unsigned char)grid->cells.items[i]);
    end_cell(grid);
    add_cell(grid, "PODS");
    add_cell(grid, report->baseline ? "CHANGE" : is_grouped ? "" : "QOS");
    for (size_t i = 0; i < COUNT_OF(last); i++)
        add_cell(grid, last[i]);
}

static void add_row(table *grid, pods_report *report, const row *subject)
{
    const char *remark = "";

    if (subject->group) {
        end_cell(grid);
        put_printable(&grid->cells, subject->group->text, subject->group->length);
        add_cell(grid, subject->group->length ? "" : "(none)");
    } else {
        put_workload_text(&grid->cells, subject->workload, QTY_WORKLOAD_NAMESPACE);
        end_cell(grid);
        put_workload_name(&grid->cells, subject->workload);
        end_cell(grid);
        remark = qty_qos_text(qty_workload_qos(subject->workload));
    }
    add_amounts(grid, report, subject, row_amounts(report, subject),
                report->baseline ? change_word(subject) : remark);
}

static void add_total(table *grid, const pods_report *report, const char *label, amounts shown)
{
    end_cell(grid);
    add_cell(grid, label);
    add_amounts(grid, report, &report->all, shown, "");
}

static void put_uncounted(buffer *out, const char *subject, const qty_inventory *inventory)
{
    const size_t count = inventory ? qty_inventory_uncounted(inventory) : 0;

    if (count == 0)
        return;
    put(out, subject);
    put(out, " leaves out ");
    put_count(out, count);
    put(out, count == 1 ? " object that holds" : " objects that hold");
    put(out, " amounts or containers; see the warnings.\n");
}

void print_pods_text(pods_report *report)
{
    table grid = {.alignment = "<<><>>>><"};
    buffer out = {0};

    add_headings(&grid, report);
    for (size_t i = 0; i < report->rows.count; i++)
        add_row(&grid, report, &report->rows.items[i]);
    add_blank_row(&grid);
    if (report->baseline)
        add_total(&grid, report, "baseline", amounts_of(report, report->all.before));
    add_total(&grid, report, "total of all pods", amounts_of(report, report->all.now));
    if (report->baseline)
        add_total(&grid, report, "change", row_amounts(report, &report->all));
    if (report->peak)
        add_total(&grid, report, "peak in a rollout", amounts_of(report, report->peak));
    print_table(&grid);
    put_uncounted(&out, "The baseline", report->baseline);
    put_uncounted(&out, "The total", report->inventory);
    for (size_t i = 0; report->explains && i < report->rows.count; i++) {
        const row *each = &report->rows.items[i];

        put_explanations(&out, each->workload, row_amounts(report, each));
        emit(&out);
    }
    emit_and_free(&out);
}
