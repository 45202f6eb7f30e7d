/* Building a pod. */
#include "kube/pod.h"

#include <stdlib.h>

#include "base/text.h"

/* Bounds the time of a total, which visits every container for every name. */
enum { MAX_CONTAINERS_TIMES_NAMES = 1 << 24 };

enum { USUAL_TEXT_BYTES = 64 };

typedef struct {
    qty_list list;
    usual_block room;
} lent_list;

/** glibc is quickest with blocks of up to about 1000 bytes. */
typedef struct list_block {
    struct list_block *previous;
    lent_list *unused;
    lent_list items[4];
} list_block;

qty_status qty_pod_new(qty_pod **out)
{
    /* As in qty_list_new, calloc would be slower. */
    static const qty_pod empty;
    qty_pod *pod = malloc(sizeof *pod);

    if (!pod)
        return QTY_ERROR_MEMORY;
    memcpy(pod, &empty, sizeof empty);
    *out = pod;
    return QTY_OK;
}

static inline void free_lists(qty_list **lists, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (lists[i])
            list_free(lists[i]);
}

/** Leaves the blocks spare, and the pointers to the lists dangling. */
static void release_lists(qty_pod *pod)
{
    for (size_t i = 0; i < pod->count + pod->removed; i++)
        free_lists(pod->containers[i].lists, CONTAINER_FIELDS);
    free_lists(pod->lists, POD_FIELDS);
    for (list_block *block; (block = pod->newest_block);) {
        pod->newest_block = block->previous;
        block->previous = pod->spare_blocks;
        pod->spare_blocks = block;
    }
    table_release(&pod->names);
}

void qty_pod_clear(qty_pod *pod)
{
    pod_details *details = &pod->details;
    const pod_details before = *details;

    release_lists(pod);
    pod->names = (table){0};
    pod->count = pod->removed = 0;
    pod->resize_infeasible = false;
    memset(pod->lists, 0, sizeof pod->lists);
    memset(details, 0, sizeof *details);
    details->strings = before.strings;
    details->nodes = before.nodes;
    details->strings.count = details->nodes.count = 0;
}

void qty_pod_release(qty_pod *pod)
{
    release_lists(pod);
    free(pod->containers);
    free(pod->details.strings.items);
    free(pod->details.nodes.items);
    for (list_block *block = pod->spare_blocks, *previous; block; block = previous) {
        previous = block->previous;
        free(block);
    }
}

void qty_pod_free(qty_pod *pod)
{
    if (pod)
        qty_pod_release(pod);
    free(pod);
}

static bool is_within_limit(size_t containers, size_t names)
{
    size_t product;

    return !__builtin_mul_overflow(containers, names, &product) &&
           product <= MAX_CONTAINERS_TIMES_NAMES;
}

/** How many names of `list` are neither the pod's nor in `counted`. */
static inline size_t count_new_names(const qty_pod *pod, const qty_list *list,
                                     const qty_list *counted)
{
    size_t count = 0;

    for (size_t i = 0; i < list_count(list); i++) {
        const resource_name *name = &list_at(list, i)->name;

        count += !table_find(&pod->names, name) && !list_find(counted, name);
    }
    return count;
}

/** True only if `known` has every name of `t`. It looks at nothing but the keys of short tables. */
static inline bool has_short_names(const table *known, const table *t)
{
    size_t found = 0;

    if (known->count > MAX_ENTRIES_MOVED || known->is_tree || t->is_tree)
        return false;
    for (size_t i = 0; i < known->count && found < t->count; i++)
        found += known->entries[i].name.key == t->entries[found].name.key &&
                 t->entries[found].name.length <= KEY_BYTES;
    return found == t->count;
}

static OUT_OF_LINE qty_status add_names(qty_pod *pod, const qty_list *list)
{
    const size_t new_names = pod->names.count ? count_new_names(pod, list, NULL) : list_count(list);
    const size_t names = pod->names.count + new_names;

    if (new_names == 0)
        return QTY_OK;

    qty_status status =
        is_within_limit(pod->count + pod->removed, names) ? QTY_OK : QTY_ERROR_LIMIT;

    for (size_t i = 0; status == QTY_OK && i < list_count(list); i++)
        status = table_put(&pod->names, &list_at(list, i)->name, (qty_quantity){0});
    return status;
}

/* A failure may leave names that no list has, which do no harm. */
qty_status qty_pod_learn_names(qty_pod *pod, const qty_list *list)
{
    return !list || has_short_names(&pod->names, &list->contents) ? QTY_OK : add_names(pod, list);
}

qty_status qty_pod_replace(qty_pod *pod, qty_list **slot, const qty_list *list)
{
    qty_list *old = *slot;
    qty_status status = qty_pod_learn_names(pod, list);

    if (status == QTY_OK)
        status = qty_list_clone(slot, list);
    if (status == QTY_OK)
        qty_list_free(old);
    return status;
}

static OUT_OF_LINE list_block *add_block(qty_pod *pod)
{
    list_block *block = pod->spare_blocks ? pod->spare_blocks : malloc(sizeof *block);

    if (!block)
        return NULL;
    if (pod->spare_blocks)
        pod->spare_blocks = block->previous;
    block->previous = pod->newest_block;
    block->unused = block->items;
    if (!pod->names.entries)
        table_borrow(&pod->names, &block->unused++->room);
    return pod->newest_block = block;
}

qty_status qty_pod_start_list(qty_pod *pod, qty_list **slot)
{
    list_block *block = pod->newest_block;

    if (!block || block->unused == block->items + COUNT_OF(block->items))
        block = add_block(pod);
    if (!block)
        return QTY_ERROR_MEMORY;

    lent_list *made = block->unused++;

    made->list.contents = made->list.draft = (table){0};
    table_borrow(&made->list.contents, &made->room);
    made->list.is_lent = true;
    if (UNLIKELY(*slot))
        qty_list_free(*slot);
    *slot = &made->list;
    return QTY_OK;
}

static qty_status learn_name(qty_pod *pod, const resource_name *name)
{
    if (table_find(&pod->names, name))
        return QTY_OK;
    if (!is_within_limit(pod->count + pod->removed, pod->names.count + 1))
        return QTY_ERROR_LIMIT;
    return table_put(&pod->names, name, (qty_quantity){0});
}

qty_status qty_pod_put(qty_pod *pod, qty_list **list, const resource_name *name,
                       qty_quantity amount)
{
    qty_status status = learn_name(pod, name);

    if (status == QTY_OK && !*list)
        status = qty_list_new(list);
    if (status == QTY_OK)
        return table_put(&(*list)->contents, name, amount);
    qty_clear(&amount);
    return status;
}

/** Makes room for one more container, with which the pod will have this many names. */
static qty_status reserve_container(qty_pod *pod, size_t names)
{
    if (!is_within_limit(pod->count + pod->removed + 1, names ? names : 1))
        return QTY_ERROR_LIMIT;
    if (pod->count + pod->removed < pod->capacity)
        return QTY_OK;

    const size_t capacity = pod->capacity ? 2 * pod->capacity : 2;
    container *containers = realloc(pod->containers, capacity * sizeof *containers);

    if (!containers)
        return QTY_ERROR_MEMORY;
    pod->containers = containers;
    pod->capacity = capacity;
    return QTY_OK;
}

qty_status qty_pod_add_container(qty_pod *pod, qty_container_kind kind, const qty_list *requests,
                                 const qty_list *limits)
{
    container added = {.kind = kind};

    if (kind < QTY_CONTAINER_APP || kind > QTY_CONTAINER_SIDECAR)
        return QTY_ERROR_ARGUMENT;

    qty_status status =
        reserve_container(pod, pod->names.count + count_new_names(pod, requests, NULL) +
                                   count_new_names(pod, limits, requests));
    if (status == QTY_OK && requests)
        status = qty_pod_replace(pod, &added.lists[QTY_FIELD_REQUESTS], requests);
    if (status == QTY_OK && limits)
        status = qty_pod_replace(pod, &added.lists[QTY_FIELD_LIMITS], limits);
    if (status != QTY_OK) {
        free_lists(added.lists, CONTAINER_FIELDS);
        return status;
    }

    container *place = &pod->containers[pod->count++];
    if (pod->removed > 0)
        place[pod->removed] = *place;
    *place = added;
    return QTY_OK;
}

qty_status qty_pod_add_removed(qty_pod *pod, qty_container_kind kind)
{
    const qty_status status = reserve_container(pod, pod->names.count);

    if (status == QTY_OK)
        pod->containers[pod->count + pod->removed++] = (container){.kind = kind};
    return status;
}

qty_status qty_pod_keep_text(qty_pod *pod, pod_string *out, const char *text, size_t length)
{
    const size_t start = pod->details.strings.count;

    if (length > 0) {
        if (!RESERVE(pod->details.strings, length + 1 + (start == 0 ? USUAL_TEXT_BYTES : 0)))
            return QTY_ERROR_MEMORY;
        copy_short(pod->details.strings.items + start, text, length);
        pod->details.strings.items[start + length] = '\0';
        pod->details.strings.count += length + 1;
    }
    *out = length > 0 ? start + 1 : 0;
    return QTY_OK;
}
