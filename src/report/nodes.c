#include "report/nodes.h"

#include <stdlib.h>

#include "kube/report.h"

static void open_row(report *r, node_row *row)
{
    for (qty_node_field which = 0; which < NODE_LISTS; which++)
        succeeds(r, qty_list_new(&row->lists[which]));
}

static void release_row(node_row *row)
{
    for (qty_node_field which = 0; which < NODE_LISTS; which++)
        qty_list_free(row->lists[which]);
}

/** NULL after a failure. It moves when another is added. */
static node_row *add_row(report *r, node_rows *rows, const symbol *name)
{
    const node_row empty = {.name = name};

    if (!has_memory(r, name && APPEND_ALL(*rows, &empty, 1)))
        return NULL;
    open_row(r, &rows->items[rows->count - 1]);
    return r->status == QTY_OK ? &rows->items[rows->count - 1] : NULL;
}

static void add_nodes(report *r, nodes_report *sheet)
{
    const char *name;
    int64_t pods;
    int is_cordoned;

    for (size_t i = 0; (name = qty_placement_node(sheet->placement, i, &pods, &is_cordoned)); i++) {
        node_row *row = add_row(r, &sheet->nodes, qty_symbol(&sheet->names, name, strlen(name)));

        if (!row)
            return;
        row->nodes = 1;
        row->cordoned = is_cordoned;
        row->pods = pods;
        for (qty_node_field which = 0; which < NODE_LISTS; which++)
            succeeds(r, qty_placement_node_list(row->lists[which], sheet->placement, i, which));
    }
}

static void count_pending(nodes_report *sheet)
{
    const qty_placement *placement = sheet->placement;

    for (size_t i = 0; qty_placement_pending(placement, i, NULL); i++) {
        sheet->pending += qty_placement_pending_count(placement, i, QTY_PENDING_PODS);
        sheet->placed += qty_placement_pending_count(placement, i, QTY_PENDING_PLACED);
        sheet->added += qty_placement_pending_count(placement, i, QTY_PENDING_ON_NEW_NODES);
    }
}

qty_status qty_fill_nodes_report(nodes_report *sheet, qty_findings *findings)
{
    report r = {.status = qty_placement_new(&sheet->placement, sheet->inventory,
                                            sheet->options->new_node, findings)};

    if (r.status != QTY_OK)
        return r.status;
    add_nodes(&r, sheet);
    count_pending(sheet);
    return r.status;
}

void qty_release_nodes_report(nodes_report *sheet)
{
    for (size_t i = 0; i < sheet->nodes.count; i++)
        release_row(&sheet->nodes.items[i]);
    free(sheet->nodes.items);
    qty_symbols_release(&sheet->names);
    qty_placement_free(sheet->placement);
}

bool qty_nodes_suffice(const nodes_report *sheet)
{
    return sheet->placed == sheet->pending;
}
