/* Whether the pending pods fit, in `quantity nodes`. */
#include "output/format.h"
#include "output/readable.h"
#include "output/table.h"

#include <inttypes.h>
#include <stdio.h>

static const char *shortfall(list_entry lack)
{
    int64_t slots;

    if (text_is(lack.name, lack.length, "pods") && qty_as_int64(lack.amount, &slots) == QTY_OK)
        return counted(slots, "pod slot", "pod slots");
    return phrase("%s %s", readable(lack.name, lack.amount), printable(lack.name, lack.length));
}

/** Adds to the cell that began at `start`. */
static void put_remark(buffer *rows, size_t start, const char *remark)
{
    put(rows, rows->count > start ? "; " : "");
    put(rows, remark);
}

static void put_remarks(buffer *rows, const qty_placement *placement, size_t index)
{
    const char *unweighed = qty_placement_pending_unweighed(placement, index);
    const int64_t preempting =
        qty_placement_pending_count(placement, index, QTY_PENDING_PREEMPTING);
    const int64_t victims = qty_placement_pending_count(placement, index, QTY_PENDING_VICTIMS);
    const size_t start = rows->count;
    const node_hindrance *hindrance;
    const qty_list *lacking;

    qty_placement_pending(placement, index, &lacking);
    FOR_EACH_ENTRY (each, lacking)
        put(rows, phrase("%s%s", rows->count > start ? ", " : "short of ", shortfall(each)));
    for (size_t i = 0; (hindrance = qty_node_hindrance(i)); i++) {
        const int64_t nodes = qty_placement_pending_count(placement, index, hindrance->field);

        if (nodes > 0)
            put_remark(rows, start,
                       phrase("%s %s", counted(nodes, "node", "nodes"), hindrance->words));
    }
    if (preempting > 0)
        put_remark(rows, start,
                   phrase("%s by preempting %s", counted(preempting, "fits", "fit"),
                          counted(victims, "pod", "pods")));
    if (unweighed)
        put_remark(rows, start, phrase("not weighed: %s", printable(unweighed, strlen(unweighed))));
}

static const char *fitting(int64_t pods, bool is_at_most, const char *at_most)
{
    return phrase("%s%" PRId64, is_at_most && pods > 0 ? at_most : "", pods);
}

static void put_row(buffer *rows, const nodes_report *report, size_t index)
{
    const qty_workload *workload = qty_placement_pending(report->placement, index, NULL);
    const bool is_at_most = qty_placement_pending_unweighed(report->placement, index);

    put(rows, phrase("%s\t%s\t", workload_field(workload, QTY_WORKLOAD_NAMESPACE),
                     workload_name(workload)));
    for (qty_pending_field which = 0; which <= QTY_PENDING_ON_NEW_NODES; which++) {
        if (which != QTY_PENDING_ON_NEW_NODES || report->options->new_node)
            put(rows, fitting(qty_placement_pending_count(report->placement, index, which),
                              is_at_most && which != QTY_PENDING_PODS, "at most "));
        put(rows, "\t");
    }
    put_remarks(rows, report->placement, index);
    put(rows, "\n");
}

void print_pending_text(const nodes_report *report)
{
    buffer rows = {0};

    put(&rows,
        phrase("NAMESPACE\tWORKLOAD\tPENDING\tFIT\t%s\t%s\n",
               report->options->new_node ? "ON NEW NODES" : "",
               report->nodes.count > 0 && report->placed < report->pending ? "WHY NOT MORE" : ""));
    for (size_t i = 0; qty_placement_pending(report->placement, i, NULL); i++)
        put_row(&rows, report, i);
    put(&rows, "\n");
    print_table(&rows, "<<>>><");
    if (report->nodes.count > 0)
        printf("%s of %s %s on these nodes.\n",
               fitting(report->placed, report->is_at_most, "At most "),
               counted(report->pending, "pending pod", "pending pods"),
               report->placed == 1 ? "fits" : "fit");
}
