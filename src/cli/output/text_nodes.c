/* The tables of `quantity nodes`. */
#include "output/format.h"
#include "output/readable.h"
#include "output/table.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { NODE_LISTS = QTY_NODE_LIMIT_PERCENTAGES + 1, BAR_CELLS = 20, PERCENT_A_CELL = 5 };

typedef struct {
    buffer rows;
    qty_list *lists[NODE_LISTS];
    bool has_bars;
} node_table;

static const char *cell(const node_table *nodes, qty_node_field which, list_entry resource)
{
    const qty_quantity *amount = qty_list_get(nodes->lists[which], resource.name, resource.length);

    if (which >= QTY_NODE_REQUEST_PERCENTAGES)
        return amount ? phrase("%s%%", plain_number(amount)) : "";
    return amount ? readable(resource.name, amount) : "0";
}

/** A cell of the bar is filled once any of it is taken. */
static void put_resource(node_table *nodes, list_entry each)
{
    const qty_quantity *percent =
        qty_list_get(nodes->lists[QTY_NODE_REQUEST_PERCENTAGES], each.name, each.length);

    put(&nodes->rows,
        phrase("\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t", printable(each.name, each.length),
               cell(nodes, QTY_NODE_ALLOCATABLE, each), cell(nodes, QTY_NODE_REQUESTS, each),
               cell(nodes, QTY_NODE_REQUEST_PERCENTAGES, each), cell(nodes, QTY_NODE_LIMITS, each),
               cell(nodes, QTY_NODE_LIMIT_PERCENTAGES, each), cell(nodes, QTY_NODE_FREE, each)));
    for (int64_t i = 0; nodes->has_bars && percent && i < BAR_CELLS; i++)
        put(&nodes->rows, qty_cmp_int64(percent, i * PERCENT_A_CELL) > 0 ? "█" : "░");
    put(&nodes->rows, "\n");
}

/** cpu and memory, a device that the node has, and whatever else its pods request. */
static bool is_worth_a_row(const node_table *nodes, list_entry left)
{
    if (text_is(left.name, left.length, "pods"))
        return false;
    return text_is(left.name, left.length, "cpu") || text_is(left.name, left.length, "memory") ||
           qty_list_get(nodes->lists[QTY_NODE_REQUESTS], left.name, left.length) ||
           (memchr(left.name, '/', left.length) && !qty_is_zero(left.amount));
}

static void print_node_table(const qty_placement *placement)
{
    const list_entry slots = {.name = "pods", .length = strlen("pods")};
    node_table nodes = {.has_bars = isatty(STDOUT_FILENO)};
    const char *name;
    int64_t pods;
    int is_cordoned;

    put(&nodes.rows, "NODE\tRESOURCE\tALLOCATABLE\tREQUESTS\t\tLIMITS\t\tFREE\n");
    for (qty_node_field which = 0; which < NODE_LISTS; which++)
        nodes.lists[which] = new_list();
    for (size_t i = 0; (name = qty_placement_node(placement, i, &pods, &is_cordoned)); i++) {
        for (qty_node_field which = 0; which < NODE_LISTS; which++)
            must(qty_placement_node_list(nodes.lists[which], placement, i, which));
        put(&nodes.rows, printable(name, strlen(name)));
        FOR_EACH_ENTRY (left, nodes.lists[QTY_NODE_FREE])
            if (is_worth_a_row(&nodes, left))
                put_resource(&nodes, left);
        put(&nodes.rows, phrase("\tpods\t%s\t%" PRId64 "\t\t\t\t%s\t%s\n",
                                cell(&nodes, QTY_NODE_ALLOCATABLE, slots), pods,
                                cell(&nodes, QTY_NODE_FREE, slots), is_cordoned ? "cordoned" : ""));
    }
    for (qty_node_field which = 0; which < NODE_LISTS; which++)
        qty_list_free(nodes.lists[which]);
    put(&nodes.rows, "\n");
    print_table(&nodes.rows, "<<>>>>>><");
}

/** A number, and the words that suit it. */
static const char *counted(int64_t count, const char *one, const char *many)
{
    return phrase("%" PRId64 " %s", count, count == 1 ? one : many);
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

    put(&rows, phrase("NAMESPACE\tWORKLOAD\tPENDING\tFIT\t%s\t%s\n",
                      report->adds_nodes ? "ON NEW NODES" : "",
                      report->has_nodes && report->placed < report->pods ? "WHY NOT MORE" : ""));
    for (size_t i = 0; (workload = qty_placement_pending(report->placement, i, &lacking)); i++) {
        put(&rows, phrase("%s\t%s\t", workload_field(workload, QTY_WORKLOAD_NAMESPACE),
                          workload_name(workload)));
        for (qty_pending_field which = 0; which <= QTY_PENDING_ON_NEW_NODES; which++) {
            if (which != QTY_PENDING_ON_NEW_NODES || report->adds_nodes)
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
    const int64_t left = report->pods - report->placed - report->added;

    if (report->has_nodes)
        print_node_table(report->placement);
    if (report->pods == 0) {
        puts("No pods are pending.");
        return;
    }
    print_pending_table(report);
    if (report->has_nodes)
        printf("%" PRId64 " of %s %s on these nodes.\n", report->placed,
               counted(report->pods, "pending pod", "pending pods"),
               report->placed == 1 ? "fits" : "fit");
    if (report->adds_nodes)
        printf("%s needed, DaemonSets included.\n",
               counted(qty_placement_new_nodes(report->placement), "new node is", "new nodes are"));
    if (report->adds_nodes && left > 0)
        printf("%s too large for such a node, or tied to another.\n",
               counted(left, "pod is", "pods are"));
    puts("This is one packing, largest pods first, and not a forecast of the scheduler's choices.");
}
