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

static void put_group(json_writer *out, const char *key, const node_row *row)
{
    qty_json_open(out, key, '{');
    if (row->name)
        qty_json_symbol(out, "name", row->name);
    qty_json_number(out, "nodes", row->nodes);
    qty_json_number(out, "cordonedNodes", row->cordoned);
    put_load(out, row);
    qty_json_close(out, '}');
}

static void put_count(json_writer *out, const char *key, const nodes_report *sheet, size_t index,
                      qty_pending_field which)
{
    qty_json_number(out, key, qty_placement_pending_count(sheet->placement, index, which));
}

static void put_pending(json_writer *out, const nodes_report *sheet, size_t index)
{
    const char *unweighed = qty_placement_pending_unweighed(sheet->placement, index);
    const node_hindrance *hindrance;
    const qty_list *lacking;

    qty_json_open(out, NULL, '{');
    qty_json_identity(out, sheet->options,
                      qty_placement_pending(sheet->placement, index, &lacking));
    put_count(out, "replicas", sheet, index, QTY_PENDING_PODS);
    put_count(out, "placed", sheet, index, QTY_PENDING_PLACED);
    if (sheet->options->new_node)
        put_count(out, "onNewNodes", sheet, index, QTY_PENDING_ON_NEW_NODES);
    qty_json_boolean(out, "atMost", unweighed);
    qty_json_string(out, "unweighed", unweighed);
    put_count(out, "preempting", sheet, index, QTY_PENDING_PREEMPTING);
    put_count(out, "victims", sheet, index, QTY_PENDING_VICTIMS);
    for (size_t i = 0; (hindrance = qty_node_hindrance(i)); i++)
        put_count(out, hindrance->key, sheet, index, hindrance->field);
    qty_json_open(out, "lacking", '[');
    FOR_EACH_ENTRY (each, lacking)
        qty_json_name(out, NULL, each.name, each.length);
    qty_json_close(out, ']');
    qty_json_list(out, "shortfall", lacking);
    qty_json_close(out, '}');
}

static void put_drained_pod(json_writer *out, const nodes_report *sheet, size_t index)
{
    /* In the order of qty_pod_fate, and of qty_drained_field. */
    static const char *const fates[] = {"moves",   "blocked", "operatorDecides",
                                        "noPlace", "lost",    "needsNewNode"};
    static const char *const keys[] = {"node", "destination", "budget", "reason", "unweighed"};
    qty_pod_fate fate;

    qty_json_open(out, NULL, '{');
    qty_json_identity(out, sheet->options,
                      qty_placement_drained_pod(sheet->placement, index, &fate));
    qty_json_string(out, "outcome", fates[fate]);
    for (qty_drained_field which = 0; which <= QTY_DRAINED_UNWEIGHED; which++)
        qty_json_string(out, keys[which],
                        qty_placement_drained_text(sheet->placement, index, which));
    qty_json_close(out, '}');
}

static void put_drain(json_writer *out, const nodes_report *sheet, uint32_t outcome)
{
    qty_json_open(out, "drain", '{');
    qty_json_boolean(out, "empties", outcome & QTY_DRAIN_EMPTIES);
    qty_json_boolean(out, "recovers", outcome & QTY_DRAIN_RECOVERS);
    qty_json_boolean(out, "atMost", outcome & QTY_DRAIN_AT_MOST);
    qty_json_open(out, "nodes", '[');
    for (size_t i = 0; i < sheet->nodes.count; i++)
        if (sheet->nodes.items[i].leaving)
            qty_json_symbol(out, NULL, sheet->nodes.items[i].name);
    qty_json_close(out, ']');
    qty_json_open(out, "pods", '[');
    for (size_t i = 0; qty_placement_drained_pod(sheet->placement, i, NULL); i++)
        put_drained_pod(out, sheet, i);
    qty_json_close(out, ']');
    qty_json_close(out, '}');
}

void qty_json_nodes(json_writer *out, const nodes_report *sheet)
{
    const uint32_t outcome = qty_placement_drain_outcome(sheet->placement);

    qty_json_open(out, "nodes", '[');
    for (size_t i = 0; i < sheet->nodes.count; i++)
        put_node(out, &sheet->nodes.items[i]);
    qty_json_close(out, ']');
    if (sheet->options->by == BY_LABEL) {
        qty_json_open(out, "groups", '[');
        for (size_t i = 0; i < sheet->groups.count; i++)
            put_group(out, NULL, &sheet->groups.items[i]);
        qty_json_close(out, ']');
    }
    put_group(out, "total", &sheet->total);
    qty_json_open(out, "pending", '[');
    for (size_t i = 0; qty_placement_pending(sheet->placement, i, NULL); i++)
        put_pending(out, sheet, i);
    qty_json_close(out, ']');
    if (sheet->options->new_node)
        qty_json_number(out, "newNodes", qty_placement_new_nodes(sheet->placement));
    if (outcome)
        put_drain(out, sheet, outcome);
}
