/* The whole check of an inventory. */
#include <stdlib.h>

#include "placement/live_cluster.h"

qty_status qty_inventory_check(const qty_inventory *inventory, qty_findings *findings)
{
    report r = {.findings = findings};
    settlements all = {0};

    if (!inventory->is_settled || !findings)
        return QTY_ERROR_ARGUMENT;
    qty_list_settlements(&r, &all, inventory);
    for (size_t i = 0; r.status == QTY_OK && i < all.count; i++) {
        qty_check_objects(&r, all.items[i]);
        qty_check_quotas(&r, all.items[i], NULL);
        qty_check_budgets(&r, all.items[i]);
    }
    qty_check_nodes(&r, inventory);
    free(all.items);
    return r.status;
}
