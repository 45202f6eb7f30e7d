/* The subcommands that read manifests, and print one of the library's reports. */
#include "commands/input.h"
#include "commands/operands.h"
#include "commands/subcommands.h"

#include <string.h>

static const struct {
    option given;
    qty_report_option meant;
    const char *takes;
} report_options[] = {
    {OPTION_BY, QTY_REPORT_BY, "workload, namespace, node or label:KEY"},
    {OPTION_BY_LABEL, QTY_REPORT_BY, "label:KEY"},
    {OPTION_SORT, QTY_REPORT_SORT, "a resource, such as cpu"},
    {OPTION_EXPLAIN, QTY_REPORT_EXPLAIN, "no value"},
    {OPTION_SUGGEST, QTY_REPORT_SUGGEST, "no value"},
    {OPTION_HEADROOM, QTY_REPORT_HEADROOM, "a whole percentage, such as 20%"},
    {OPTION_IGNORE, QTY_REPORT_IGNORE, "a code or a family, such as slip/no-unit or slip"},
    {OPTION_STRICT, QTY_REPORT_STRICT, "no value"},
    {OPTION_NODE, QTY_REPORT_NODE, "allocatable amounts, such as cpu=4,memory=16Gi"},
    {OPTION_DRAIN, QTY_REPORT_DRAIN, "a node's name, or a label as KEY=VALUE"},
    {OPTION_LOSE, QTY_REPORT_LOSE, "a node's name, or a label as KEY=VALUE"},
};

static void set_option(qty_reporter *reporter, const arguments *given, size_t row,
                       const char *value)
{
    const option which = report_options[row].given;
    const qty_status status =
        qty_reporter_set(reporter, report_options[row].meant, value, strlen(value));

    if (status != QTY_ERROR_ARGUMENT) {
        must(status);
        return;
    }
    if (which == OPTION_NODE) {
        qty_list *unused = new_list();

        parse_list(unused, value); /* It names the entry at fault. */
        qty_list_free(unused);
    }
    die_of_usage(given, "%s takes %s, not \"%s\"", option_table[which].name,
                 report_options[row].takes, value);
}

/** Dies on bad usage. */
static qty_reporter *new_reporter(const arguments *given, input_file *whole)
{
    qty_reporter *reporter = NULL;

    must(qty_reporter_new(&reporter, whole, write_output, locate_place));
    for (size_t row = 0; row < COUNT_OF(report_options); row++)
        for (size_t i = 0; i < given->all[report_options[row].given].count; i++)
            set_option(reporter, given, row, given->all[report_options[row].given].items[i]);
    return reporter;
}

static void refuse_conflicts(const arguments *given, const qty_reporter *options)
{
    const char *baseline = given->values[OPTION_BASELINE];

    if (options->explains && (is_grouped(options) || baseline || given->format == &csv_format))
        die_of_usage(given, "--explain does not go with --by, --baseline or -o csv");
    if (given->values[OPTION_HEADROOM] && !options->suggests)
        die_of_usage(given, "--headroom goes only with --suggest");
    if (given->values[OPTION_BY_LABEL] && options->by < BY_NODE)
        die_of_usage(given, "--by takes label:KEY, not \"%s\"", given->values[OPTION_BY_LABEL]);
    for (size_t i = 0; baseline && i < given->operand_count; i++)
        if (strcmp(baseline, "-") == 0 && strcmp(given->operands[i], "-") == 0)
            die_of_usage(given, "standard input cannot be both the input and the baseline");
}

static void load_baseline(input *before, const char *path, notes *all)
{
    load_manifests(before, &path, 1);
    for (size_t i = 0; i < before->notes.list.count; i++)
        must(qty_keep_graded(all, before->notes.list.items[i]));
}

/** What the input must be given for the report to say anything, or NULL. */
static const char *missing_from(const input *in, const full_report *whole)
{
    const bool is_waived_empty = in->has_empty_stdin && in->object_count == 0;

    if (whole->findings->kind == REPORT_NODES && whole->nodes.nodes.count == 0 &&
        !whole->options->new_node && !is_waived_empty)
        return "the input has no Nodes: add the output of 'kubectl get nodes,pods -A -o json', or "
               "describe a node with --node";
    if (whole->findings->kind == REPORT_TOP && whole->top.readings.count == 0 &&
        !in->has_metrics_list)
        return "the input holds no PodMetricsList or NodeMetricsList; get one with 'kubectl get "
               "--raw /apis/metrics.k8s.io/v1beta1/pods'";
    return NULL;
}

/** `check` prints what it has found even in input that it cannot read in full. */
static int print_report(const input *in, full_report *whole)
{
    const output_format *format = in->given->format;
    const bool is_read = is_all_readable(whole->findings);
    const char *missing = is_read ? missing_from(in, whole) : NULL;

    if (format != &github_format)
        complain_of_notes(whole->findings, GRADE_WARNING);
    if (missing)
        return complain("%s", missing);
    if (whole->pods.is_unsorted || whole->top.is_unsorted)
        complain("warning: no row %s \"%s\", so --sort has no effect",
                 whole->top.is_unsorted ? "uses" : "requests", whole->options->sort);
    if (is_read || whole->findings->kind == REPORT_CHECK)
        format->print_report(whole);
    complain_of_notes(whole->findings, GRADE_UNREADABLE);
    return !is_read ? EXIT_TROUBLE : whole->passes ? EXIT_YES : EXIT_NO;
}

/** Names the option that does not go with the input. */
static int refuse(const full_report *whole, qty_status cause)
{
    const node_choice *unmatched = whole->nodes.unmatched;

    if (unmatched)
        return complain("%s %s: the input has no such node",
                        unmatched->fails ? "--lose" : "--drain", unmatched->text);
    if (cause == QTY_ERROR_ARGUMENT && whole->top.is_of_nodes)
        return complain("--by %s: the metrics of nodes can be grouped only by a label",
                        whole->options->by_name);
    return complain("%s", qty_status_text(cause));
}

static int run_report(const arguments *given, report_kind kind)
{
    /* They stay until the command exits: freeing a large inventory takes a tenth of a run. */
    static input now, before;
    qty_reporter *options = new_reporter(given, &now.whole);

    refuse_conflicts(given, options);
    now = before = (input){.given = given, .notes = {.kind = kind, .ignored = options->ignored}};
    load_manifests(&now, given->operands, given->operand_count);
    if (given->values[OPTION_BASELINE])
        load_baseline(&before, given->values[OPTION_BASELINE], &now.notes);

    full_report whole = {.options = options,
                         .inventory = now.inventory,
                         .baseline = before.inventory,
                         .findings = &now.notes};

    const qty_status filled = qty_fill_report(&whole);
    const int status = filled == QTY_OK ? print_report(&now, &whole) : refuse(&whole, filled);

    qty_release_report(&whole);
    qty_reporter_free(options);
    return status;
}

int run_pods(const arguments *given)
{
    return run_report(given, REPORT_PODS);
}

int run_check(const arguments *given)
{
    return run_report(given, REPORT_CHECK);
}

int run_nodes(const arguments *given)
{
    return run_report(given, REPORT_NODES);
}

int run_quota(const arguments *given)
{
    return run_report(given, REPORT_QUOTA);
}

int run_top(const arguments *given)
{
    return run_report(given, REPORT_TOP);
}
