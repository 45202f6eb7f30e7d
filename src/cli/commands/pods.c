/* quantity pods. */
#include "commands/input.h"
#include "commands/subcommands.h"
#include "output/readable.h"

#include <string.h>

static void read_grouping(pods_report *report, const arguments *given)
{
    const char *by = given->values[OPTION_BY];

    report->by_name = by;
    if (!by) {
        report->by = BY_WORKLOAD;
    } else if (strcmp(by, "namespace") == 0) {
        report->by = BY_NAMESPACE;
    } else if (strcmp(by, "node") == 0) {
        report->by = BY_NODE;
    } else if (starts_with(by, "label:") && by[strlen("label:")]) {
        report->by = BY_LABEL;
        report->by_name += strlen("label:");
    } else {
        die_of_usage(given, "--by takes namespace, node or label:KEY, not \"%s\"", by);
    }
}

static void warn_of_guesses(input *in)
{
    const qty_workload *each;
    qty_total *one = new_total();

    for (size_t i = 0; (each = qty_inventory_workload(in->inventory, i)); i++) {
        qty_total_clear(one);
        must(qty_total_add(one, each, 1));
        if (qty_total_marks(one) & QTY_TOTAL_GUESSED_NODES)
            add_note(&in->notes, *(const place *)qty_workload_origin(each), "node/unknown-count",
                     phrase("%s is counted on 1 node; give --nodes N", workload_name(each)));
    }
    qty_total_free(one);
}

static bool load(input *in, const char *const *paths, size_t count, const char *if_empty)
{
    if (load_manifests(in, paths, count)) {
        warn_of_guesses(in);
        if (!qty_inventory_workload(in->inventory, 0))
            add_note(&in->notes, (place){.file = &in->whole}, "slip/empty-input", if_empty);
    }
    return complain_of_input(in);
}

static void print_report(pods_report *report, const arguments *given)
{
    const char *resource = given->values[OPTION_SORT];

    report_fill(report);
    if (resource && report->rows.count > 0 && !report_sort(report, resource))
        complain("warning: no row requests \"%s\", so --sort has no effect", resource);
    given->format->print_pods(report);
    report_free(report);
}

int run_pods(const arguments *given)
{
    const char *baseline_path = given->values[OPTION_BASELINE];
    pods_report report = {.explains = given->values[OPTION_EXPLAIN] != NULL};
    input now = {.given = given}, before = {.given = given};

    read_grouping(&report, given);
    if (report.explains &&
        (report.by != BY_WORKLOAD || baseline_path || given->format == &csv_format))
        die_of_usage(given, "--explain does not go with --by, --baseline or -o csv");
    for (size_t i = 0; baseline_path && i < given->operand_count; i++)
        if (strcmp(baseline_path, "-") == 0 && strcmp(given->operands[i], "-") == 0)
            die_of_usage(given, "standard input cannot be both the input and the baseline");

    const bool is_read =
        load(&now, given->operands, given->operand_count, "the input holds no workload") &&
        (!baseline_path || load(&before, &baseline_path, 1, "the baseline holds no workload"));

    report.inventory = now.inventory;
    report.baseline = before.inventory;
    if (is_read)
        print_report(&report, given);
    close_input(&now);
    close_input(&before);
    return is_read ? EXIT_YES : EXIT_TROUBLE;
}
