/* The tables of `quantity nodes`. */
#include "output/format.h"
#include "output/readable.h"
#include "output/table.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { BAR_CELLS = 20, PERCENT_A_CELL = 5 };

static const char *cell(const node_row *row, qty_node_field which, list_entry resource)
{
    const qty_quantity *amount = qty_list_get(row->lists[which], resource.name, resource.length);

    if (which >= QTY_NODE_REQUEST_PERCENTAGES)
        return amount ? phrase("%s%%", plain_number(amount)) : "";
    return amount ? readable(resource.name, amount) : "0";
}

/** A cell of the bar is filled once any of it is taken. */
static void put_resource(buffer *rows, const node_row *row, list_entry each)
{
    const qty_quantity *percent =
        qty_list_get(row->lists[QTY_NODE_REQUEST_PERCENTAGES], each.name, each.length);

    put(rows,
        phrase("\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t", printable(each.name, each.length),
               cell(row, QTY_NODE_ALLOCATABLE, each), cell(row, QTY_NODE_REQUESTS, each),
               cell(row, QTY_NODE_REQUEST_PERCENTAGES, each), cell(row, QTY_NODE_LIMITS, each),
               cell(row, QTY_NODE_LIMIT_PERCENTAGES, each), cell(row, QTY_NODE_FREE, each)));
    for (int64_t i = 0; isatty(STDOUT_FILENO) && percent && i < BAR_CELLS; i++)
        put(rows, qty_cmp_int64(percent, i * PERCENT_A_CELL) > 0 ? "█" : "░");
    put(rows, "\n");
}

/** cpu and memory, a device that the node has, and whatever else its pods request. */
static bool is_worth_a_row(const node_row *row, list_entry left)
{
    if (text_is(left.name, left.length, "pods"))
        return false;
    return text_is(left.name, left.length, "cpu") || text_is(left.name, left.length, "memory") ||
           qty_list_get(row->lists[QTY_NODE_REQUESTS], left.name, left.length) ||
           (memchr(left.name, '/', left.length) && !qty_is_zero(left.amount));
}

static void put_node(buffer *rows, const node_row *row)
{
    const list_entry slots = {.name = "pods", .length = strlen("pods")};

    put(rows, printable(row->name->text, row->name->length));
    FOR_EACH_ENTRY (left, row->lists[QTY_NODE_FREE])
        if (is_worth_a_row(row, left))
            put_resource(rows, row, left);
    put(rows,
        phrase("\tpods\t%s\t%" PRId64 "\t\t\t\t%s\t%s\n", cell(row, QTY_NODE_ALLOCATABLE, slots),
               row->pods, cell(row, QTY_NODE_FREE, slots), row->cordoned ? "cordoned" : ""));
}

static void print_node_table(const nodes_report *report)
{
    buffer rows = {0};

    put(&rows, "NODE\tRESOURCE\tALLOCATABLE\tREQUESTS\t\tLIMITS\t\tFREE\n");
    for (size_t i = 0; i < report->nodes.count; i++)
        put_node(&rows, &report->nodes.items[i]);
    put(&rows, "\n");
    print_table(&rows, "<<>>>>>><");
}

static const char *shortfall(list_entry lack)
{
    int64_t slots;

    if (text_is(lack.name, lack.length, "pods") && qty_as_int64(lack.amount, &slots) == QTY_OK)
        return counted(slots, "pod slot", "pod slots");
    return phrase("%s %s", readable(lack.name, lack.amount), printable(lack.name, lack.length));
}

static void put_hindrances(buffer *rows, const qty_placement *placement, size_t index,
                           const qty_list *lacking)
{
    static const char *const reasons[] = {"cordoned", "tainted", "not selected"};
    const size_t start = rows->count;

    FOR_EACH_ENTRY (each, lacking)
        put(rows, phrase("%s%s", rows->count > start ? ", " : "short of ", shortfall(each)));
    for (qty_pending_field i = 0; i < (qty_pending_field)COUNT_OF(reasons); i++) {
        const int64_t nodes =
            qty_placement_pending_count(placement, index, QTY_PENDING_CORDONED_NODES + i);

        if (nodes > 0)
            put(rows, phrase("%s%s %s", rows->count > start ? "; " : "",
                             counted(nodes, "node", "nodes"), reasons[i]));
    }
}

static void print_pending_table(const nodes_report *report)
{
    buffer rows = {0};
    const qty_workload *workload;
    const qty_list *lacking;

    put(&rows,
        phrase("NAMESPACE\tWORKLOAD\tPENDING\tFIT\t%s\t%s\n",
               report->options->new_node ? "ON NEW NODES" : "",
               report->nodes.count > 0 && report->placed < report->pending ? "WHY NOT MORE" : ""));
    for (size_t i = 0; (workload = qty_placement_pending(report->placement, i, &lacking)); i++) {
        put(&rows, phrase("%s\t%s\t", workload_field(workload, QTY_WORKLOAD_NAMESPACE),
                          workload_name(workload)));
        for (qty_pending_field which = 0; which <= QTY_PENDING_ON_NEW_NODES; which++) {
            if (which != QTY_PENDING_ON_NEW_NODES || report->options->new_node)
                put(&rows,
                    phrase("%" PRId64, qty_placement_pending_count(report->placement, i, which)));
            put(&rows, "\t");
        }
        put_hindrances(&rows, report->placement, i, lacking);
        put(&rows, "\n");
    }
    put(&rows, "\n");
    print_table(&rows, "<<>>><");
}

void print_nodes_text(const nodes_report *report)
{
    const int64_t left = report->pending - report->placed - report->added;

    if (report->nodes.count > 0)
        print_node_table(report);
    if (report->pending == 0) {
        puts("No pods are pending.");
        return;
    }
    print_pending_table(report);
    if (report->nodes.count > 0)
        printf("%" PRId64 " of %s %s on these nodes.\n", report->placed,
               counted(report->pending, "pending pod", "pending pods"),
               report->placed == 1 ? "fits" : "fit");
    if (report->options->new_node)
        printf("%s needed, DaemonSets included.\n",
               counted(qty_placement_new_nodes(report->placement), "new node is", "new nodes are"));
    if (report->options->new_node && left > 0)
        printf("%s too large for such a node, or tied to another.\n",
               counted(left, "pod is", "pods are"));
    puts("This is one packing, largest pods first, and not a forecast of the scheduler's choices.");
}
