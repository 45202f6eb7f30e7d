/* The report as CSV, for a spreadsheet: plain numbers, and no rows of totals to spoil a sum. */
#include "output/format.h"
#include "output/pods_report.h"
#include "output/readable.h"
#include "support/message.h"

#include <string.h>

/** Each row has a cell for every resource, so their number must have a bound. */
enum { MOST_RESOURCES = 1000 };

/** Puts printable text and a comma, and empties `cell`. An apostrophe keeps what could start a
    formula as text. Semicolons are quoted too, since some spreadsheets split at them. */
static void put_cell(buffer *out, buffer *cell)
{
    APPEND(*cell, '\0');

    const char *text = cell->items;
    const char *quote = strpbrk(text, ",;\"") ? "\"" : "";

    put(out, quote);
    put(out, *text && strchr("=+-@ ", *text) ? "'" : "");
    for (; *text; text++) {
        put(out, *text == '"' ? "\"" : "");
        /* One that splits at semicolons may not see our quotes. */
        put(out, text > cell->items && text[-1] == ';' ? "'" : "");
        APPEND(*out, *text);
    }
    put(out, quote);
    put(out, ",");
    cell->count = 0;
}

static void put_number(buffer *out, const qty_quantity *amount)
{
    if (amount)
        put_plain(out, amount);
    put(out, ",");
}

/** A list that names cpu, memory, and every resource of any row. */
static qty_list *find_resources(pods_report *report)
{
    static const char always[] = "cpu=0,memory=0";
    qty_list *resources = new_list();

    must(qty_list_parse(resources, always, strlen(always), 0, NULL));
    for (size_t i = 0; i < report->rows.count; i++) {
        const amounts shown = row_amounts(report, &report->rows.items[i]);

        must(qty_list_max(resources, resources, shown.requests));
        must(qty_list_max(resources, resources, shown.limits));
        if (qty_list_count(resources) > MOST_RESOURCES)
            die("CSV has a limit of %d resources; use -o json", MOST_RESOURCES);
    }
    return resources;
}

static void put_header(buffer *out, buffer *cell, const pods_report *report,
                       const qty_list *resources)
{
    const bool is_grouped = report->by != BY_WORKLOAD;
    const char *name;
    size_t length;

    if (is_grouped) {
        put_printable(cell, report->by_name, strlen(report->by_name));
        put_cell(out, cell);
    } else {
        put(out, "namespace,kind,name,");
    }
    put(out, report->baseline ? "status,pods change," : is_grouped ? "pods," : "qos,pods,");
    for (size_t i = 0; qty_list_at(resources, i / 2, &name, &length); i++) {
        put_printable(cell, name, length);
        put(cell, i % 2 ? " limit" : " request");
        put(cell, report->baseline ? " change" : is_grouped ? "" : " per pod");
        put(cell, text_is(name, length, "cpu") ? " (cores)"
                  : is_in_bytes(name)          ? " (bytes)"
                                               : " (count)");
        put_cell(out, cell);
    }
    put(out, "unbounded,lower bound\n");
}

static void put_names(buffer *out, buffer *cell, const row *subject)
{
    if (subject->group) {
        put_printable(cell, subject->group->text, subject->group->length);
    } else {
        put_workload_text(cell, subject->workload, QTY_WORKLOAD_NAMESPACE);
        put_cell(out, cell);
        put_workload_text(cell, subject->workload, QTY_WORKLOAD_KIND);
        put_cell(out, cell);
        put_workload_own_name(cell, subject->workload);
    }
    put_cell(out, cell);
}

static void put_amounts(buffer *out, amounts shown, const qty_list *resources)
{
    const char *name, *space = "";
    size_t length;

    put(out, shown.pods < 0 ? "-" : "");
    put_count(out, (uint64_t)llabs(shown.pods));
    put(out, ",");
    for (size_t i = 0; qty_list_at(resources, i, &name, &length); i++) {
        put_number(out, qty_list_get(shown.requests, name, length));
        put_number(out,
                   is_unbounded(&shown, name) ? NULL : qty_list_get(shown.limits, name, length));
    }
    for (const struct elastic_resource *each = elastic_resources; each->name; each++) {
        if (shown.marks & each->mark) {
            put(out, space);
            put(out, each->name);
            space = " ";
        }
    }
    put(out, shown.marks & QTY_TOTAL_LOWER_BOUND ? ",yes\n" : ",no\n");
}

static void print_pods_csv(pods_report *report)
{
    qty_list *resources = find_resources(report);
    buffer out = {0}, cell = {0};

    put_header(&out, &cell, report, resources);
    for (size_t i = 0; i < report->rows.count; i++) {
        const row *subject = &report->rows.items[i];

        put_names(&out, &cell, subject);
        if (report->baseline || !subject->group) {
            put(&out, report->baseline ? change_word(subject)
                                       : qty_qos_text(qty_workload_qos(subject->workload)));
            put(&out, ",");
        }
        put_amounts(&out, row_amounts(report, subject), resources);
        emit(&out);
    }
    emit_and_free(&out);
    free(cell.items);
    qty_list_free(resources);
}

const output_format csv_format = {.name = "csv", .print_pods = print_pods_csv};
