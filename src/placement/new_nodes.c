/* The nodes that would have to be added for the pods that are left. */
#include "placement/placement.h"

/** The kubelet's default for `maxPods`. */
#define USUAL_PODS "110"

/** A new node's labels are not known. It is taken to run each DaemonSet that runs anywhere. */
static bool joins_new_nodes(const qty_inventory *all, const qty_workload *daemon)
{
    return !qty_is_pinned(constraints_of(daemon)) &&
           (all->nodes.count == 0 || qty_daemon_nodes(all, daemon) > 0);
}

/** A DaemonSet that is not in the inventory is known by its pods, of which the first stands for it.
 */
static bool stands_for_daemon(report *r, symbols *seen, const qty_workload *pod)
{
    const reference *owner = &pod->controller;

    if (pod->is_finished || !owner->type || owner->type->rules->role != ROLE_DAEMON)
        return false;

    symbol *slot = qty_slot(r, seen, pod->id.home, owner->name, NULL);
    if (!slot || slot->value)
        return false;
    slot->value = slot;
    return true;
}

static void add_daemons(report *r, qty_node *node, const qty_inventory *all)
{
    symbols seen = {0};
    qty_list requests = {0};

    for (size_t i = 0; r->status == QTY_OK && i < all->rows.count; i++) {
        const qty_workload *row = all->rows.items[i];

        if (role_of(row) == ROLE_DAEMON ? joins_new_nodes(all, row)
                                        : stands_for_daemon(r, &seen, row)) {
            qty_unpack_list(r, &requests, row->cost->requests);
            succeeds(r, qty_node_add_pods(node, &requests, 1));
        }
    }
    list_release(&requests);
    qty_symbols_release(&seen);
}

void qty_add_nodes(report *r, qty_placement *plan, const qty_inventory *all,
                   const qty_list *allocatable)
{
    const resource_name pods = NAME("pods");
    qty_list room = {0};
    qty_node *node = NULL;

    succeeds(r, qty_list_copy(&room, allocatable));
    if (!list_find(allocatable, &pods))
        succeeds(r,
                 qty_list_set_text(&room, pods.text, pods.length, USUAL_PODS, strlen(USUAL_PODS)));
    if (r->status == QTY_OK && succeeds(r, qty_node_new(&node, &room)))
        add_daemons(r, node, all);

    /* What the DaemonSets overdraw, such as a device that this node lacks, is merely used up. */
    if (r->status == QTY_OK)
        succeeds(r, qty_list_sub_clamped(&room, qty_node_available(node), &(qty_list){0}));
    if (r->status == QTY_OK)
        succeeds(r, qty_pack_new(&room, plan->order + plan->daemons,
                                 plan->pending.count - plan->daemons, &plan->new_nodes));
    qty_node_free(node);
    list_release(&room);
}
