/* What a placement tells. */
#include "node/units.h"
#include "placement/placement.h"

enum { PERCENT = 100 };

const char *qty_placement_node(const qty_placement *placement, size_t index, int64_t *pods,
                               int *is_cordoned)
{
    if (index >= placement->nodes.count)
        return NULL;

    const cluster_node *node = placement->nodes.items[index].subject;
    if (pods)
        *pods = qty_total_pods(placement->loads[index].pods);
    if (is_cordoned)
        *is_cordoned = node->is_cordoned;
    return node->name;
}

/** kubectl divides doubles and then truncates, so that 290m of 1 cpu is 28%. */
static qty_status percentage(qty_quantity *out, const table_entry *allocatable, const void *amounts)
{
    const int32_t scale = counting_scale(&allocatable->name);
    const qty_quantity *amount = list_find(amounts, &allocatable->name);
    int64_t part = 0, whole = 0;

    if (name_is(&allocatable->name, NAME("pods")))
        return LEAVE_OUT;
    if (!amount || qty_is_zero(&allocatable->amount))
        return QTY_OK;
    if (count_units(amount, scale, &part) == QTY_OK &&
        count_units(&allocatable->amount, scale, &whole) == QTY_OK) {
        const double share = (double)part / (double)whole, percent = share * PERCENT;

        if (percent < 0x1p63)
            return qty_from_int64(out, (int64_t)percent, QTY_DECIMAL_SI);
    }

    /* Where kubectl's integers would wrap around, the answer is exact. */
    qty_dec *ratio = NULL;
    qty_status status = qty_dec_new(&ratio);
    if (status == QTY_OK)
        status = qty_ratio(ratio, amount, &allocatable->amount, 2, QTY_ROUND_DOWN);
    if (status == QTY_OK)
        status = qty_dec_set_scale(ratio, 0);
    if (status == QTY_OK)
        status = qty_from_dec(out, ratio, QTY_DECIMAL_SI);
    qty_dec_free(ratio);
    return status;
}

qty_status qty_placement_node_list(qty_list *out, const qty_placement *placement, size_t index,
                                   qty_node_field which)
{
    if (index >= placement->nodes.count || which < 0 || which > QTY_NODE_LIMIT_PERCENTAGES)
        return QTY_ERROR_ARGUMENT;

    const node_load *load = &placement->loads[index];
    const qty_list *allocatable = placement->nodes.items[index].subject->allocatable;
    const qty_list *requests = qty_total_requests(load->pods),
                   *limits = qty_total_limits(load->pods);
    const qty_list *const lists[] = {allocatable, requests, limits, load->free, requests, limits};

    if (which < QTY_NODE_REQUEST_PERCENTAGES)
        return qty_list_copy(out, lists[which]);
    return qty_list_map(out, allocatable, percentage, lists[which]);
}

const qty_workload *qty_placement_pending(const qty_placement *placement, size_t index,
                                          const qty_list **lacking)
{
    static const qty_list nothing = {0};

    if (index >= placement->pending.count)
        return NULL;

    const backlog *found = (const backlog *)placement->order[index];
    if (lacking)
        *lacking = found->pods.lacking ? found->pods.lacking : &nothing;
    return found->subject;
}

int64_t qty_placement_pending_count(const qty_placement *placement, size_t index,
                                    qty_pending_field which)
{
    if (index >= placement->pending.count || which < 0 || which > QTY_PENDING_UNSELECTED_NODES)
        return -1;

    const parcel *pods = placement->order[index];
    const int64_t counts[] = {pods->count,
                              pods->placed,
                              pods->added,
                              pods->barred[BAR_CORDON],
                              pods->barred[BAR_TAINT],
                              pods->barred[BAR_SELECTOR]};
    return counts[which];
}

int64_t qty_placement_new_nodes(const qty_placement *placement)
{
    return placement->new_nodes;
}
