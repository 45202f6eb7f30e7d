/* The table of how full the nodes are, in `quantity nodes`. */
#include "output/format.h"
#include "output/readable.h"
#include "output/table.h"

#include <inttypes.h>
#include <string.h>

static const char *cell(const node_row *row, qty_node_field which, const char *resource)
{
    const qty_quantity *amount = amount_named(row->lists[which], resource);

    if (which >= QTY_NODE_REQUEST_PERCENTAGES)
        return percentage(amount);
    return amount ? readable(resource, amount) : "0";
}

static void put_resource(buffer *rows, const node_row *row, const char *name)
{
    put(rows,
        phrase("\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n", printable(name, strlen(name)),
               cell(row, QTY_NODE_ALLOCATABLE, name), cell(row, QTY_NODE_REQUESTS, name),
               cell(row, QTY_NODE_REQUEST_PERCENTAGES, name), cell(row, QTY_NODE_LIMITS, name),
               cell(row, QTY_NODE_LIMIT_PERCENTAGES, name), cell(row, QTY_NODE_FREE, name),
               bar(amount_named(row->lists[QTY_NODE_REQUEST_PERCENTAGES], name))));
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

static void put_load(buffer *rows, const node_row *row, const char *name)
{
    put(rows, name);
    FOR_EACH_ENTRY (left, row->lists[QTY_NODE_FREE])
        if (is_worth_a_row(row, left))
            put_resource(rows, row, left.name);
    put(rows, phrase("\tpods\t%s\t%" PRId64 "\t\t\t\t%s\t", cell(row, QTY_NODE_ALLOCATABLE, "pods"),
                     row->pods, cell(row, QTY_NODE_FREE, "pods")));
}

static void put_node(buffer *rows, const node_row *row)
{
    put_load(rows, row, printable(row->name->text, row->name->length));
    put(rows, row->leaving ? "leaving\n" : row->cordoned ? "cordoned\n" : "\n");
}

static void put_group(buffer *rows, const node_row *row, const char *name)
{
    put_load(rows, row, name);
    put(rows, phrase("%s%s%s\n", counted(row->nodes, "node", "nodes"),
                     row->cordoned ? phrase(", %" PRId64 " cordoned", row->cordoned) : "",
                     row->leaving ? phrase(", %" PRId64 " leaving", row->leaving) : ""));
}

void print_nodes_text(const nodes_report *report)
{
    const bool has_groups = report->options->by == BY_LABEL;
    buffer rows = {0};

    if (report->nodes.count == 0)
        return;
    put(&rows, phrase("%s\tRESOURCE\tALLOCATABLE\tREQUESTS\t\tLIMITS\t\tFREE\n",
                      has_groups ? label_heading(report->options->by_name) : "NODE"));
    for (size_t i = 0; !has_groups && i < report->nodes.count; i++)
        put_node(&rows, &report->nodes.items[i]);
    for (size_t i = 0; i < report->groups.count; i++)
        put_group(&rows, &report->groups.items[i], group_name(report->groups.items[i].name));
    if ((has_groups ? report->groups.count : report->nodes.count) > 1) {
        put(&rows, "\n");
        put_group(&rows, &report->total, "total");
    }
    put(&rows, "\n");
    print_table(&rows, "<<>>>>>><");
}
