/* The nodes and the pending pods as tables for people. */
#include "output/nodes_report.h"
#include "output/readable.h"
#include "support/table.h"

#include <string.h>
#include <unistd.h>

enum { NODE_LISTS = QTY_NODE_LIMIT_PERCENTAGES + 1, BAR_CELLS = 20, PERCENT_A_CELL = 5 };

typedef struct {
    table grid;
    qty_list *lists[NODE_LISTS];
    bool has_bars;
    const char *name; /**< Of the node, until its first row is made. */
} node_table;

static void add_amount(node_table *nodes, qty_node_field which, const char *name, size_t length)
{
    const qty_quantity *amount = qty_list_get(nodes->lists[which], name, length);

    if (amount)
        put_readable(&nodes->grid.cells, name, amount);
    add_cell(&nodes->grid, amount ? "" : "0");
}

static void add_percentage(table *grid, const qty_quantity *percent)
{
    if (percent)
        put_plain(&grid->cells, percent);
    add_cell(grid, percent ? "%" : "");
}

/** A cell is filled once any of it is taken. */
static void add_bar(table *grid, const qty_quantity *percent)
{
    for (int64_t i = 0; percent && i < BAR_CELLS; i++)
        put(&grid->cells, qty_cmp_int64(percent, i * PERCENT_A_CELL) > 0 ? "█" : "░");
    end_cell(grid);
}

static void begin_row(node_table *nodes, const char *resource, size_t length)
{
    put_printable(&nodes->grid.cells, nodes->name, strlen(nodes->name));
    nodes->name = "";
    end_cell(&nodes->grid);
    put_printable(&nodes->grid.cells, resource, length);
    end_cell(&nodes->grid);
    add_amount(nodes, QTY_NODE_ALLOCATABLE, resource, length);
}

static void add_resource(node_table *nodes, const char *name, size_t length)
{
    const qty_quantity *percent =
        qty_list_get(nodes->lists[QTY_NODE_REQUEST_PERCENTAGES], name, length);

    begin_row(nodes, name, length);
    add_amount(nodes, QTY_NODE_REQUESTS, name, length);
    add_percentage(&nodes->grid, percent);
    add_amount(nodes, QTY_NODE_LIMITS, name, length);
    add_percentage(&nodes->grid,
                   qty_list_get(nodes->lists[QTY_NODE_LIMIT_PERCENTAGES], name, length));
    add_amount(nodes, QTY_NODE_FREE, name, length);
    add_bar(&nodes->grid, nodes->has_bars ? percent : NULL);
}

/** cpu and memory, a device that the node has, and whatever else its pods request. */
static bool is_worth_a_row(const node_table *nodes, const char *name, size_t length,
                           const qty_quantity *left)
{
    if (text_is(name, length, "pods"))
        return false;
    return text_is(name, length, "cpu") || text_is(name, length, "memory") ||
           qty_list_get(nodes->lists[QTY_NODE_REQUESTS], name, length) ||
           (memchr(name, '/', length) && !qty_is_zero(left));
}

static void add_node(node_table *nodes, int64_t pods, bool is_cordoned)
{
    const qty_quantity *left;
    const char *name;
    size_t length;

    for (size_t i = 0; (left = qty_list_at(nodes->lists[QTY_NODE_FREE], i, &name, &length)); i++)
        if (is_worth_a_row(nodes, name, length, left))
            add_resource(nodes, name, length);
    begin_row(nodes, "pods", strlen("pods"));
    put_count(&nodes->grid.cells, (uint64_t)pods);
    for (int empty = 0; empty < 4; empty++)
        end_cell(&nodes->grid);
    add_amount(nodes, QTY_NODE_FREE, "pods", strlen("pods"));
    add_cell(&nodes->grid, is_cordoned ? "cordoned" : "");
}

static void print_node_table(const qty_placement *placement)
{
    static const char *const headings[] = {"NODE",   "RESOURCE", "ALLOCATABLE", "REQUESTS", "",
                                           "LIMITS", "",         "FREE",        ""};
    node_table nodes = {.grid.alignment = "<<>>>>>><", .has_bars = isatty(STDOUT_FILENO)};
    int64_t pods;
    int is_cordoned;

    for (size_t i = 0; i < COUNT_OF(headings); i++)
        add_cell(&nodes.grid, headings[i]);
    for (qty_node_field which = 0; which < NODE_LISTS; which++)
        nodes.lists[which] = new_list();
    for (size_t i = 0; (nodes.name = qty_placement_node(placement, i, &pods, &is_cordoned)); i++) {
        for (qty_node_field which = 0; which < NODE_LISTS; which++)
            must(qty_placement_node_list(nodes.lists[which], placement, i, which));
        add_node(&nodes, pods, is_cordoned);
    }
    for (qty_node_field which = 0; which < NODE_LISTS; which++)
        qty_list_free(nodes.lists[which]);
    add_blank_row(&nodes.grid);
    print_table(&nodes.grid);
}

/** Puts a number, and the words that suit it. */
static void put_counted(buffer *out, int64_t count, const char *one, const char *many)
{
    put_count(out, (uint64_t)count);
    put(out, count == 1 ? one : many);
}

static void add_hindrances(table *grid, const qty_placement *placement, size_t index,
                           const qty_list *lacking)
{
    static const char *const reasons[] = {"cordoned", "tainted", "not selected"};
    buffer *out = &grid->cells;
    const qty_quantity *amount;
    const char *name;
    size_t length;

    for (size_t i = 0; (amount = qty_list_at(lacking, i, &name, &length)); i++) {
        put(out, i > 0 ? ", " : "short of ");
        put_readable(out, name, amount);
        put(out, " ");
        put_printable(out, name, length);
    }
    for (qty_pending_field i = 0; i < (qty_pending_field)COUNT_OF(reasons); i++) {
        const int64_t nodes =
            qty_placement_pending_count(placement, index, QTY_PENDING_CORDONED_NODES + i);

        if (nodes > 0) {
            put(out, out->count > grid->cell_start ? "; " : "");
            put_counted(out, nodes, " node ", " nodes ");
            put(out, reasons[i]);
        }
    }
    end_cell(grid);
}

static void print_pending_table(const nodes_report *report, bool has_nodes)
{
    const char *const headings[] = {"NAMESPACE",
                                    "WORKLOAD",
                                    "PENDING",
                                    "FIT",
                                    report->new_node ? "ON NEW NODES" : "",
                                    has_nodes && report->placed < report->pods ? "WHY NOT MORE"
                                                                               : ""};
    table grid = {.alignment = "<<>>><"};
    const qty_workload *workload;
    const qty_list *lacking;

    for (size_t i = 0; i < COUNT_OF(headings); i++)
        add_cell(&grid, headings[i]);
    for (size_t i = 0; (workload = qty_placement_pending(report->placement, i, &lacking)); i++) {
        put_workload_text(&grid.cells, workload, QTY_WORKLOAD_NAMESPACE);
        end_cell(&grid);
        put_workload_name(&grid.cells, workload);
        end_cell(&grid);
        for (qty_pending_field which = 0; which <= QTY_PENDING_ON_NEW_NODES; which++) {
            if (which != QTY_PENDING_ON_NEW_NODES || report->new_node)
                put_count(&grid.cells,
                          (uint64_t)qty_placement_pending_count(report->placement, i, which));
            end_cell(&grid);
        }
        add_hindrances(&grid, report->placement, i, lacking);
    }
    add_blank_row(&grid);
    print_table(&grid);
}

static void put_summary(buffer *out, const nodes_report *report, bool has_nodes)
{
    const int64_t left = report->pods - report->placed - report->added;

    if (has_nodes) {
        put_counted(out, report->placed, " of ", " of ");
        put_counted(out, report->pods, " pending pod", " pending pods");
        put(out, report->placed == 1 ? " fits on these nodes.\n" : " fit on these nodes.\n");
    }
    if (report->new_node) {
        put_counted(out, qty_placement_new_nodes(report->placement), " new node is",
                    " new nodes are");
        put(out, " needed, DaemonSets included.\n");
    }
    if (report->new_node && left > 0) {
        put_counted(out, left, " pod is", " pods are");
        put(out, " too large for such a node, or tied to another.\n");
    }
    put(out, "This is one packing, largest pods first, and not a forecast of the scheduler's "
             "choices.\n");
}

void print_nodes_text(const nodes_report *report)
{
    const bool has_nodes = qty_placement_node(report->placement, 0, NULL, NULL);
    buffer out = {0};

    if (has_nodes)
        print_node_table(report->placement);
    if (report->pods > 0) {
        print_pending_table(report, has_nodes);
        put_summary(&out, report, has_nodes);
    } else {
        put(&out, "No pods are pending.\n");
    }
    emit_and_free(&out);
}
