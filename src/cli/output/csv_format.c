/* CSV, for a spreadsheet: plain numbers, and no rows of totals to spoil a sum. */
#include "output/format.h"
#include "output/readable.h"
#include "support/message.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/** Each row has a cell for every resource, so their number must have a bound. */
enum { MOST_RESOURCES = 1000 };

/** Prints printable text and a comma. An apostrophe keeps what could start a formula as text.
    Semicolons are quoted too, since some spreadsheets split at them. */
static void print_cell(const char *cell)
{
    const char *quote = strpbrk(cell, ",;\"") ? "\"" : "";

    printf("%s%s", quote, *cell && strchr("=+-@ ", *cell) ? "'" : "");
    for (const char *text = cell; *text; text++) {
        /* One that splits at semicolons may not see our quotes. */
        if (text > cell && text[-1] == ';')
            putchar('\'');
        if (*text == '"')
            putchar('"');
        putchar(*text);
    }
    printf("%s,", quote);
}

/** A list that names cpu, memory, and every resource of any row. */
static qty_list *find_resources(pods_report *report)
{
    static const char always[] = "cpu=0,memory=0";
    qty_list *resources = new_list();

    must(qty_list_parse(resources, always, strlen(always), 0, NULL));
    for (size_t i = 0; i < report->rows.count; i++) {
        const pod_amounts shown = row_amounts(report, &report->rows.items[i]);

        must(qty_list_max(resources, resources, shown.requests));
        must(qty_list_max(resources, resources, shown.limits));
        if (qty_list_count(resources) > MOST_RESOURCES)
            die("CSV has a limit of %d resources; use -o json", MOST_RESOURCES);
    }
    return resources;
}

static void print_header(const pods_report *report, const qty_list *resources)
{
    const bool has_groups = is_grouped(report->options);
    const char *measure = report->baseline ? " change" : has_groups ? "" : " per pod";

    if (has_groups)
        print_cell(printable(report->options->by_name, strlen(report->options->by_name)));
    printf("%s%s", has_groups ? "" : "namespace,kind,name,",
           report->baseline ? "status,pods change,"
           : has_groups     ? "pods,"
                            : "qos,pods,");
    FOR_EACH_ENTRY (each, resources) {
        const char *name = printable(each.name, each.length);
        const char *unit = text_is(each.name, each.length, "cpu")             ? "cores"
                           : qty_resource_is_in_bytes(each.name, each.length) ? "bytes"
                                                                              : "count";

        print_cell(phrase("%s request%s (%s)", name, measure, unit));
        print_cell(phrase("%s limit%s (%s)", name, measure, unit));
    }
    puts("unbounded,lower bound");
}

static void print_row(pods_report *report, const pods_row *subject, const qty_list *resources)
{
    const pod_amounts shown = row_amounts(report, subject);
    const char *space = "";

    if (subject->group) {
        print_cell(printable(subject->group->text, subject->group->length));
    } else {
        print_cell(workload_field(subject->workload, QTY_WORKLOAD_NAMESPACE));
        print_cell(workload_field(subject->workload, QTY_WORKLOAD_KIND));
        print_cell(workload_own_name(subject->workload));
    }
    if (*qty_remark_on(report, subject))
        print_cell(qty_remark_on(report, subject));
    printf("%" PRId64 ",", shown.pods);
    FOR_EACH_ENTRY (each, resources) {
        const qty_quantity *request = qty_list_get(shown.requests, each.name, each.length);
        const qty_quantity *limit = qty_list_get(shown.limits, each.name, each.length);

        printf("%s,%s,", request ? plain_number(request) : "",
               limit && !qty_is_unbounded(shown.marks, each.name) ? plain_number(limit) : "");
    }
    for (size_t i = 0; i < ELASTIC_RESOURCES; i++) {
        if (qty_unbounded_resource(shown.marks, i)) {
            printf("%s%s", space, qty_unbounded_resource(shown.marks, i));
            space = " ";
        }
    }
    puts(shown.marks & QTY_TOTAL_LOWER_BOUND ? ",yes" : ",no");
}

static void print_report(full_report *whole)
{
    pods_report *report = &whole->pods;
    qty_list *resources = find_resources(report);

    print_header(report, resources);
    for (size_t i = 0; i < report->rows.count; i++)
        print_row(report, &report->rows.items[i], resources);
    qty_list_free(resources);
}

const output_format csv_format = {.name = "csv", .print_report = print_report};
