/* Text for people. */
#include "output/format.h"
#include "output/readable.h"
#include "support/phrase.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void print_value(const char *text)
{
    puts(text);
}

static void add_value(buffer *pending, const char *text)
{
    (void)pending;
    puts(text);
    require_output();
}

static void print_differences(const qty_list *from, const qty_list *to, const qty_list *changes)
{
    FOR_EACH_ENTRY (change, changes) {
        const qty_quantity *before = qty_list_get(from, change.name, change.length);
        const qty_quantity *after = qty_list_get(to, change.name, change.length);

        printf("%s: %s -> %s", printable(change.name, change.length),
               before ? canonical(before) : "absent", after ? canonical(after) : "absent");
        if (before && after)
            printf(" (%s%s)", qty_sign(change.amount) > 0 ? "+" : "", canonical(change.amount));
        putchar('\n');
    }
}

static void print_budget(const qty_budget *status)
{
    printf("desired healthy: %" PRId64 "\ndisruptions allowed: %" PRId64 "\n",
           status->desired_healthy, status->disruptions_allowed);
    if (status->blocks_drain)
        puts("This budget blocks every drain, even with all pods healthy.");
    if (status->allows_outage)
        puts("This budget allows a full outage.");
}

static void print_placement(const nodes_report *report)
{
    const bool is_drain = report->options->leaving.count > 0;
    const int64_t left = report->pending - report->placed - report->added;
    const bool is_lower_bound =
        report->is_at_most && qty_placement_new_nodes(report->placement) > 0;

    print_nodes_text(report);
    if (is_drain)
        print_drain_text(report);
    if (report->pending > 0) {
        fputs(is_drain ? "\n" : "", stdout);
        print_pending_text(report);
    } else if (!is_drain) {
        puts("No pods are pending.");
        return;
    }
    if (report->options->new_node)
        printf("%s%s needed, DaemonSets included.\n", is_lower_bound ? "At least " : "",
               counted(qty_placement_new_nodes(report->placement), "new node is", "new nodes are"));
    if (report->options->new_node && left > 0)
        printf("%s too large for such a node, or tied to another.\n",
               counted(left, "pod is", "pods are"));
    puts("This is one packing, largest pods first, and not a forecast of the scheduler's choices.");
}

static void print_report(full_report *whole)
{
    const graded_findings *all = whole->findings;

    if (all->kind == REPORT_PODS)
        print_pods_text(&whole->pods);
    else if (all->kind == REPORT_NODES)
        print_placement(&whole->nodes);
    else if (all->kind == REPORT_QUOTA)
        (whole->options->suggests ? print_suggestions_text : print_quota_text)(&whole->quota);
    else if (all->kind == REPORT_TOP)
        print_top_text(&whole->top);
    for (size_t i = 0; i < all->list.count; i++)
        if (all->list.items[i].grade == GRADE_ERROR)
            puts(note_phrase(&all->list.items[i]));
}

const output_format text_format = {
    .name = "text",
    .print_value = print_value,
    .add_value = add_value,
    .end_values = emit,
    .print_differences = print_differences,
    .print_budget = print_budget,
    .print_report = print_report,
};
