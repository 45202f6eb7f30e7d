/* The JSON of the report on nodes. */
#include "report/entries.h"
#include "report/reports.h"

static void put_load(json_writer *out, const node_row *row)
{
    /* In the order of qty_node_field. */
    static const char *const keys[] = {"allocatable", "requests",        "limits",
                                       "free",        "requestsPercent", "limitsPercent"};

    qty_json_number(out, "pods", row->pods);
    for (qty_node_field which = 0; which < NODE_LISTS; which++) {
        if (which < QTY_NODE_REQUEST_PERCENTAGES)
            qty_json_list(out, keys[which], row->lists[which]);
        else
            qty_json_percentages(out, keys[which], row->lists[which]);
    }
}

static void put_node(json_writer *out, const node_row *row)
{
    qty_json_open(out, NULL, '{');
    qty_json_symbol(out, "name", row->name);
    qty_json_boolean(out, "cordoned", row->cordoned > 0);
    put_load(out, row);
    qty_json_close(out, '}');
}

static void put_pending(json_writer *out, const nodes_report *sheet, size_t index)
{
    /* In the order of qty_pending_field. */
    static const char *const keys[] = {"replicas",      "placed",       "onNewNodes",
                                       "cordonedNodes", "taintedNodes", "unselectedNodes"};
    const qty_list *lacking;

    qty_json_open(out, NULL, '{');
    qty_json_identity(out, sheet->options,
                      qty_placement_pending(sheet->placement, index, &lacking));
    for (qty_pending_field which = 0; which <= QTY_PENDING_UNSELECTED_NODES; which++)
        if (which != QTY_PENDING_ON_NEW_NODES || sheet->options->new_node)
            qty_json_number(out, keys[which],
                            qty_placement_pending_count(sheet->placement, index, which));
    qty_json_open(out, "lacking", '[');
    FOR_EACH_ENTRY (each, lacking)
        qty_json_name(out, NULL, each.name, each.length);
    qty_json_close(out, ']');
    qty_json_list(out, "shortfall", lacking);
    qty_json_close(out, '}');
}

void qty_json_nodes(json_writer *out, const nodes_report *sheet)
{
    qty_json_open(out, "nodes", '[');
    for (size_t i = 0; i < sheet->nodes.count; i++)
        put_node(out, &sheet->nodes.items[i]);
    qty_json_close(out, ']');
    qty_json_open(out, "pending", '[');
    for (size_t i = 0; qty_placement_pending(sheet->placement, i, NULL); i++)
        put_pending(out, sheet, i);
    qty_json_close(out, ']');
    if (sheet->options->new_node)
        qty_json_number(out, "newNodes", qty_placement_new_nodes(sheet->placement));
}
