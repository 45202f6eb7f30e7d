/* What a host may ask of a settled inventory. */
#include "inventory/settled.h"

static const entry *listed(const qty_inventory *all, roster_list list, size_t *index)
{
    return all->is_settled ? (const entry *)qty_roster_find(&all->order, list, index) : NULL;
}

static const char *name_of_entry(const entry *subject, const char **namespace_name)
{
    if (subject && namespace_name)
        *namespace_name = subject->home->name->text;
    return subject ? symbol_text(subject->record->name) : NULL;
}

const qty_workload *qty_inventory_workload(const qty_inventory *inventory, size_t index)
{
    const entry *found = listed(inventory, LIST_ROWS, &index);

    return found ? as_workload(found) + index : NULL;
}

size_t qty_inventory_uncounted(const qty_inventory *inventory)
{
    return inventory->is_settled ? inventory->uncounted : 0;
}

const char *qty_inventory_budget(const qty_inventory *inventory, size_t index,
                                 const char **namespace_name, qty_budget *status)
{
    const entry *found = listed(inventory, LIST_BUDGETS, &index);

    if (found && status)
        *status = ((const budget *)found->derived)->status;
    return name_of_entry(found, namespace_name);
}

const char *qty_inventory_quota_name(const qty_inventory *inventory, size_t index,
                                     const char **namespace_name)
{
    return name_of_entry(listed(inventory, LIST_QUOTAS, &index), namespace_name);
}

static const namespace_record *namespace_named(const qty_inventory *all, const char *name,
                                               size_t length)
{
    return length ? qty_find_namespace(all, name, length)
                  : qty_find_namespace(all, all->default_namespace, strlen(all->default_namespace));
}

const qty_list *qty_inventory_quota(const qty_inventory *inventory, const char *namespace_name,
                                    size_t namespace_length, const char *name, size_t name_length,
                                    qty_quota_field which)
{
    const namespace_record *home = namespace_named(inventory, namespace_name, namespace_length);
    const entry *found = inventory->is_settled
                             ? qty_find_named(inventory, home, "ResourceQuota", name, name_length)
                             : NULL;

    if (!found || which < 0 || which > QTY_QUOTA_MOST)
        return NULL;

    const quota_account *sums = found->derived;
    const qty_list *const lists[] = {&sums->rules->hard, sums->used, &sums->needed, &sums->peak,
                                     &sums->most};

    return lists[which];
}

const char *qty_inventory_node_name(const qty_inventory *inventory, size_t index)
{
    return inventory->is_settled && index < inventory->nodes.count ? node_at(inventory, index)->name
                                                                   : NULL;
}

qty_status qty_inventory_node(qty_node **out, const qty_inventory *inventory, const char *name,
                              size_t length)
{
    if (!inventory->is_settled)
        return QTY_ERROR_ARGUMENT;

    const entry *found =
        qty_sized_node(qty_find_named(inventory, &inventory->cluster, "Node", name, length));

    if (!found)
        return QTY_ERROR_NAME;

    const cluster_node *node = &((const node_record *)found->record)->contents;
    qty_node *made = NULL;
    qty_list requests = {0};
    report r = {.status = qty_node_new(&made, node->allocatable)};

    for (const qty_workload *pod = first_pod_on(inventory, node->name); pod && r.status == QTY_OK;
         pod = pod->next_on_node) {
        qty_unpack_list(&r, &requests, pod->cost->lists[COST_REQUESTS]);
        succeeds(&r, qty_node_add_pods(made, &requests, 1));
    }
    list_release(&requests);
    if (r.status == QTY_OK)
        *out = made;
    else
        qty_node_free(made);
    return r.status;
}

/** Each key starts from the cluster's count, or where there is none from what the input needs. */
static void copy_quota(report *r, qty_policy *into, const quota_account *subject)
{
    qty_policy alone = {0};
    qty_list used = {0};

    qty_policy_absorb(r, &alone, &((const policy_record *)subject->source->record)->own);
    for (size_t i = 0; i < list_count(&subject->needed); i++) {
        const table_entry *needed = list_at(&subject->needed, i);
        const qty_quantity *counted = list_find(subject->used, &needed->name);

        qty_add_amount(r, &used, &needed->name, counted ? counted : &needed->amount, 1);
    }
    if (r->status == QTY_OK) {
        qty_policy_swap_used(&alone, &used);
        qty_policy_absorb(r, into, &alone);
    }
    list_release(&used);
    qty_policy_release(&alone);
}

qty_status qty_inventory_policy(qty_policy **out, const qty_inventory *inventory,
                                const char *namespace_name, size_t length)
{
    const namespace_record *home = namespace_named(inventory, namespace_name, length);
    qty_policy *made = NULL;
    report r = {.status = inventory->is_settled ? qty_policy_new(&made) : QTY_ERROR_ARGUMENT};

    if (!made)
        return r.status;
    made->release = inventory->known.release;
    qty_policy_absorb(&r, made, &inventory->classes);
    if (home)
        qty_policy_absorb(&r, made, &home->settled->policy);
    for (size_t i = 0; home && i < home->settled->quotas.count; i++)
        copy_quota(&r, made, &home->settled->quotas.items[i]);
    if (r.status == QTY_OK)
        *out = made;
    else
        qty_policy_free(made);
    return r.status;
}
