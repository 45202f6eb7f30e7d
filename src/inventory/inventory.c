/* Keeping an inventory. */
#include <stdlib.h>

#include "inventory/contents.h"

qty_status qty_inventory_new(qty_inventory **out, qty_release release,
                             const char *default_namespace, size_t length)
{
    const slice name =
        length ? (slice){default_namespace, length} : (slice){"default", strlen("default")};
    qty_inventory *all = calloc(1, sizeof *all);
    report r = {0};

    if (!all)
        return QTY_ERROR_MEMORY;
    succeeds(&r, qty_policy_set_release(&all->cluster, release));
    all->default_namespace = qty_pack_text(&r, &all->store, name);
    if (r.status == QTY_OK)
        *out = all;
    else
        qty_inventory_free(all);
    return r.status;
}

void qty_inventory_free(qty_inventory *inventory)
{
    if (!inventory)
        return;
    for (size_t i = 0; i < inventory->namespaces.count; i++) {
        free(inventory->namespaces.items[i]->policy.ranges.items);
        free(inventory->namespaces.items[i]->quotas.items);
        list_release(&inventory->namespaces.items[i]->quota_keys);
    }
    for (size_t i = 0; i < inventory->rulings.count; i++)
        qty_policy_release(&inventory->rulings.items[i]->own);
    for (size_t i = 0; i < inventory->claims.count; i++)
        qty_claim_release(&inventory->claims.items[i]->contents);
    for (size_t i = 0; i < inventory->machines.count; i++)
        qty_list_free(inventory->machines.items[i]->contents.allocatable);
    free(inventory->machines.items);
    free(inventory->nodes.items);
    free(inventory->namespaces.items);
    free(inventory->rulings.items);
    free(inventory->claims.items);
    free(inventory->objects.items);
    free(inventory->workloads.items);
    free(inventory->rows.items);
    free(inventory->budgets.items);
    qty_symbols_release(&inventory->types);
    qty_symbols_release(&inventory->homes);
    qty_symbols_release(&inventory->names);
    qty_store_release(&inventory->store);
    qty_policy_release(&inventory->cluster);
    qty_arena_release(&inventory->records);
    free(inventory);
}

void *qty_hold(report *r, qty_inventory *all, const void *bytes, size_t size)
{
    void *copy = qty_arena_allocate(&all->records, size);

    return has_memory(r, copy) ? memcpy(copy, bytes, size) : NULL;
}

const symbol *qty_symbol_field(qty_inventory *all, const field *parent, const char *path)
{
    return qty_pack_text(&parent->in->out, &all->store, qty_text_field(parent, path));
}

qty_status qty_outcome(qty_inventory *all, const report *r)
{
    if (r->status != QTY_OK && r->status != QTY_ERROR_OBJECT) {
        all->failure = r->status;
        all->rows.count = all->budgets.count = 0;
    }
    return r->status;
}

static phrase symbol_phrase(const symbol *name)
{
    return name ? qty_excerpt(name->text, name->length) : qty_phrase("(unnamed)");
}

phrase qty_object_phrase(const object *subject)
{
    const bool is_generated = !subject->name && subject->generate_name;

    return qty_phrase("%s/%s%s", symbol_phrase(subject->type->kind).text,
                      symbol_phrase(is_generated ? subject->generate_name : subject->name).text,
                      is_generated ? "*" : "");
}

const qty_workload *qty_inventory_workload(const qty_inventory *inventory, size_t index)
{
    return index < inventory->rows.count ? inventory->rows.items[index] : NULL;
}

size_t qty_inventory_uncounted(const qty_inventory *inventory)
{
    return inventory->uncounted;
}

const char *qty_inventory_budget(const qty_inventory *inventory, size_t index,
                                 const char **namespace_name, qty_budget *status)
{
    if (index >= inventory->budgets.count)
        return NULL;

    const budget *found = inventory->budgets.items[index];

    if (namespace_name)
        *namespace_name = found->id.home->name->text;
    if (status)
        *status = found->status;
    return symbol_text(found->id.name);
}
