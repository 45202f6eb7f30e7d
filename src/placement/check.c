/* The whole check of an inventory. */
#include <stdlib.h>

#include "placement/live_cluster.h"
#include "placement/rollout_steps.h"

static void check_quotas(report *r, const settlement *state)
{
    qty_list *stuck = calloc(state->quotas.count, sizeof *stuck);

    if (!has_memory(r, stuck))
        return;
    qty_check_quota_rollouts(r, state, stuck);
    qty_check_quotas(r, state, stuck);
    for (size_t i = 0; i < state->quotas.count; i++)
        list_release(&stuck[i]);
    free(stuck);
}

qty_status qty_inventory_check(const qty_inventory *inventory, qty_findings *findings)
{
    report r = {.findings = findings};
    settlements all = {0};

    if (!inventory->is_settled || !findings)
        return QTY_ERROR_ARGUMENT;
    qty_list_settlements(&r, &all, inventory);
    for (size_t i = 0; r.status == QTY_OK && i < all.count; i++) {
        qty_check_objects(&r, all.items[i]);
        if (all.items[i]->quotas.count > 0)
            check_quotas(&r, all.items[i]);
        qty_check_autoscalers(&r, all.items[i]);
        qty_check_budgets(&r, all.items[i]);
    }
    qty_check_nodes(&r, inventory);
    qty_check_node_rollouts(&r, inventory, true);
    free(all.items);
    return r.status;
}
