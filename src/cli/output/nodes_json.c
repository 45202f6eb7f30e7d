/* The nodes and the pending pods as JSON. */
#include "output/json_members.h"
#include "output/nodes_report.h"

static void put_percentages(buffer *out, const qty_list *percentages)
{
    const qty_quantity *each;
    const char *name;
    size_t length;

    put(out, "{");
    for (size_t i = 0; (each = qty_list_at(percentages, i, &name, &length)); i++) {
        put_json_key(out, name, length);
        put_plain(out, each);
    }
    put(out, "}");
}

static void put_nodes(buffer *out, const qty_placement *placement)
{
    /* In the order of qty_node_field. */
    static const char *const keys[] = {"allocatable", "requests",        "limits",
                                       "free",        "requestsPercent", "limitsPercent"};
    qty_list *list = new_list();
    const char *name;
    int64_t pods;
    int is_cordoned;

    for (size_t i = 0; (name = qty_placement_node(placement, i, &pods, &is_cordoned)); i++) {
        put(out, i > 0 ? ",{" : "{");
        put_string(out, "name", name);
        put(out, is_cordoned ? ",\"cordoned\":true" : ",\"cordoned\":false");
        put_number(out, "pods", pods);
        for (qty_node_field which = 0; which <= QTY_NODE_LIMIT_PERCENTAGES; which++) {
            must(qty_placement_node_list(list, placement, i, which));
            put_key(out, keys[which]);
            (which < QTY_NODE_REQUEST_PERCENTAGES ? put_json_list : put_percentages)(out, list);
        }
        put(out, "}");
        emit(out);
    }
    qty_list_free(list);
}

static void put_pending(buffer *out, const nodes_report *report)
{
    /* In the order of qty_pending_field. */
    static const char *const keys[] = {"replicas",      "placed",       "onNewNodes",
                                       "cordonedNodes", "taintedNodes", "unselectedNodes"};
    const qty_workload *workload;
    const qty_list *lacking;
    const char *name;
    size_t length;

    for (size_t i = 0; (workload = qty_placement_pending(report->placement, i, &lacking)); i++) {
        put(out, i > 0 ? ",{" : "{");
        put_identity(out, workload);
        for (qty_pending_field which = 0; which <= QTY_PENDING_UNSELECTED_NODES; which++)
            if (which != QTY_PENDING_ON_NEW_NODES || report->new_node)
                put_number(out, keys[which],
                           qty_placement_pending_count(report->placement, i, which));
        put(out, ",\"lacking\":[");
        for (size_t j = 0; qty_list_at(lacking, j, &name, &length); j++) {
            put_json_comma(out);
            put_json_string(out, name, length);
        }
        put(out, "],\"shortfall\":");
        put_json_list(out, lacking);
        put(out, "}");
        emit(out);
    }
}

void print_nodes_json(const nodes_report *report)
{
    buffer out = {0};

    put(&out, "{\"nodes\":[");
    put_nodes(&out, report->placement);
    put(&out, "],\"pending\":[");
    put_pending(&out, report);
    put(&out, "]");
    if (report->new_node)
        put_number(&out, "newNodes", qty_placement_new_nodes(report->placement));
    put(&out, "}\n");
    emit_and_free(&out);
}
