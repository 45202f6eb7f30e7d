/* What is derived from the objects that lie in no namespace. */
#include <stdlib.h>

#include "inventory/settled.h"

static const cluster_node *node_in(const entry *subject)
{
    return &((const node_record *)subject->record)->contents;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(node_in(*(const entry *const *)a)->name, node_in(*(const entry *const *)b)->name);
}

/* A manifest, which has no status, says nothing of a node's size. */
const entry *qty_sized_node(const entry *node)
{
    if (node && list_count(node_in(node)->allocatable) == 0)
        node = live_version(node);
    return node && list_count(node_in(node)->allocatable) > 0 ? node : NULL;
}

void qty_settle_nodes(report *r, qty_inventory *all)
{
    all->nodes.count = 0;
    for (const entry *each = all->cluster.first; each; each = each->next)
        if (role_in(each) == ROLE_NODE && counts(each) && qty_sized_node(each))
            (void)PUSH(r, all->nodes, qty_sized_node(each));
    if (all->nodes.count > 1)
        qsort(all->nodes.items, all->nodes.count, sizeof(entry *), by_name);
}

/* Which class is the default may depend on the age of the live one, so both versions are given. */
void qty_settle_classes(report *r, qty_inventory *all)
{
    qty_policy_release(&all->classes);
    all->classes = (qty_policy){.release = all->known.release};
    for (const entry *each = all->cluster.first; each; each = each->next) {
        if (!is_class(role_in(each)) || !counts(each))
            continue;
        if (live_version(each))
            qty_policy_absorb(r, &all->classes,
                              &((const policy_record *)live_version(each)->record)->own);
        qty_policy_absorb(r, &all->classes, &((const policy_record *)each->record)->own);
    }
}

int64_t qty_daemon_nodes(const qty_inventory *all, const qty_workload *daemon)
{
    int64_t count = 0;

    for (size_t i = 0; i < all->nodes.count; i++)
        count += qty_node_bar(node_at(all, i), constraints_of(daemon), AS_DAEMON) == BAR_NONE;
    return count;
}
