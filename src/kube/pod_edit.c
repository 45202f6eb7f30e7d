#include "kube/pod_edit.h"

#include <stdlib.h>

static qty_status own_containers(pod_edit *e)
{
    const qty_pod *pod = e->original;

    if (e->draft.containers != pod->containers)
        return QTY_OK;

    const size_t count = pod->count + pod->removed;
    container *copy = malloc(count * sizeof *copy);
    if (!copy)
        return QTY_ERROR_MEMORY;
    e->draft.containers = memcpy(copy, pod->containers, count * sizeof *copy);
    e->draft.capacity = count;
    return QTY_OK;
}

static qty_status own_names(pod_edit *e)
{
    const table *names = &e->original->names;
    table copy = {0};

    if (e->draft.names.entries != names->entries)
        return QTY_OK;
    if (qty_table_allocate(&copy, names->count, names->names_used) != QTY_OK)
        return QTY_ERROR_MEMORY;
    for (size_t i = 0; i < names->count; i++)
        table_append(&copy, &table_at(names, i)->name, (qty_quantity){0});
    e->draft.names = copy;
    return QTY_OK;
}

/** Makes the draft's own all that setting the name writes to. */
static qty_status prepare(pod_edit *e, size_t owner, qty_pod_field field, const resource_name *name)
{
    if ((owner != POD_LEVEL && own_containers(e) != QTY_OK) ||
        (!table_find(&e->draft.names, name) && own_names(e) != QTY_OK))
        return QTY_ERROR_MEMORY;

    qty_list **list = &lists_of(&e->draft, owner)[field];
    return *list == lists_of(e->original, owner)[field] ? qty_list_clone(list, *list) : QTY_OK;
}

void qty_edit_put(pod_edit *e, size_t owner, qty_pod_field field, const resource_name *name,
                  const qty_quantity *amount)
{
    qty_quantity stored = {0};

    if (e->status == QTY_OK)
        e->status = prepare(e, owner, field, name);
    if (e->status == QTY_OK)
        e->status = round_as_stored(&stored, amount);
    if (e->status == QTY_OK)
        e->status = qty_pod_put(&e->draft, &lists_of(&e->draft, owner)[field], name, stored);
}

static void free_unshared(qty_list **lists, qty_list *const *kept, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (UNLIKELY(lists[i] != kept[i]))
            qty_list_free(lists[i]);
}

qty_status qty_edit_finish(pod_edit *e)
{
    qty_pod *dropped = e->status == QTY_OK ? e->original : &e->draft;
    const qty_pod *kept = e->status == QTY_OK ? &e->draft : e->original;

    free_unshared(dropped->lists, kept->lists, POD_FIELDS);
    if (dropped->containers != kept->containers) {
        for (size_t i = 0; i < kept->count; i++)
            free_unshared(dropped->containers[i].lists, kept->containers[i].lists,
                          CONTAINER_FIELDS);
        free(dropped->containers);
    }
    if (dropped->names.entries != kept->names.entries)
        qty_table_release(&dropped->names);
    if (e->status == QTY_OK)
        *e->original = e->draft;
    return e->status;
}
