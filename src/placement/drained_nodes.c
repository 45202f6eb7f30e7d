/* Choosing the nodes of a drain. */
#include <stdlib.h>

#include "placement/placement.h"

qty_status qty_drain_new(qty_drain **out, const qty_inventory *inventory)
{
    if (!inventory->is_settled)
        return QTY_ERROR_ARGUMENT;

    qty_drain *drain = calloc(1, sizeof *drain + inventory->nodes.count);
    if (!drain)
        return QTY_ERROR_MEMORY;
    drain->inventory = inventory;
    *out = drain;
    return QTY_OK;
}

void qty_drain_free(qty_drain *drain)
{
    free(drain);
}

/** `text` is not empty. */
static bool is_meant(const cluster_node *node, const char *text, size_t length)
{
    const char *equals = memchr(text, '=', length);

    for (size_t i = 0; equals && i < qty_label_count(node->labels); i++) {
        const label each = qty_label_at(node->labels, i);
        const size_t key_length = (size_t)(equals - text);

        if (text_is(text, key_length, each.key))
            return text_is(equals + 1, length - key_length - 1, each.value);
    }
    return text_is(text, length, node->name);
}

qty_status qty_drain_add(qty_drain *drain, const char *text, size_t length, uint32_t flags)
{
    qty_status status = QTY_ERROR_NAME;

    if (flags & ~(uint32_t)QTY_DRAIN_LOSE)
        return QTY_ERROR_ARGUMENT;
    for (size_t i = 0; length > 0 && i < drain->inventory->nodes.count; i++) {
        if (!is_meant(node_at(drain->inventory, i), text, length))
            continue;
        if (drain->courses[i] != NODE_IS_LOST)
            drain->courses[i] = flags & QTY_DRAIN_LOSE ? NODE_IS_LOST : NODE_IS_DRAINED;
        status = QTY_OK;
    }
    return status;
}
