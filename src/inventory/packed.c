/* Equal things must pack to equal bytes, so every struct here is zeroed before it is filled. */
#include "inventory/packed.h"

#include <stdlib.h>

typedef struct {
    qty_container_kind kind;
    pod_string name;
    const symbol *lists[CONTAINER_FIELDS];
} packed_container;

typedef struct {
    const symbol *lists[POD_FIELDS], *strings;
    pod_details details; /**< Without its strings and nodes. */
    bool resize_infeasible;
    size_t count, removed;
    packed_container containers[];
} packed_pod;

void qty_store_release(packed_store *store)
{
    for (size_t i = 0; i < store->wide_amounts.count; i++)
        qty_clear(&store->wide_amounts.items[i]);
    free(store->wide_amounts.items);
    free(store->list_draft.items);
    free(store->label_draft.items);
    free(store->pod_draft.items);
    qty_symbols_release(&store->known);
}

symbol *qty_pack_text(report *r, packed_store *store, slice text)
{
    return text.length > 0 ? qty_intern(r, &store->known, text.text, text.length) : NULL;
}

/** An equal amount that lasts as long as the store. */
static qty_quantity lasting(report *r, packed_store *store, const qty_quantity *amount)
{
    qty_quantity copy = {0};

    if (!owns_memory(amount))
        return *amount;
    if (has_memory(r, RESERVE(store->wide_amounts, 1)) && succeeds(r, qty_copy(&copy, amount)))
        store->wide_amounts.items[store->wide_amounts.count++] = copy;
    return copy;
}

const symbol *qty_pack_list(report *r, packed_store *store, const qty_list *list)
{
    const size_t count = list_count(list);

    if (!list || !has_memory(r, RESERVE(store->list_draft, count)))
        return NULL;

    packed_amount *amounts = store->list_draft.items;

    for (size_t i = 0; i < count; i++) {
        const table_entry *entry = list_at(list, i);

        memset(&amounts[i], 0, sizeof *amounts);
        amounts[i].name = qty_intern(r, &store->known, entry->name.text, entry->name.length);
        amounts[i].amount = lasting(r, store, &entry->amount);
        if (!amounts[i].name)
            return NULL;
    }
    return qty_intern(r, &store->known, amounts, count * sizeof *amounts);
}

void qty_unpack_list(report *r, qty_list *out, const symbol *list)
{
    size_t count;
    const packed_amount *amounts = amounts_in(list, &count);

    qty_list_clear(out);
    for (size_t i = 0; i < count; i++)
        succeeds(r, qty_list_set(out, amounts[i].name->text, amounts[i].name->length,
                                 &amounts[i].amount));
}

const symbol *qty_pack_pod(report *r, packed_store *store, const qty_pod *pod)
{
    const size_t containers = pod->count + pod->removed;
    const size_t size = sizeof(packed_pod) + containers * sizeof(packed_container);
    const slice strings = {pod->details.strings.items, pod->details.strings.count};

    if (!has_memory(r, RESERVE(store->pod_draft, size)))
        return NULL;

    packed_pod *out = memset(store->pod_draft.items, 0, size);

    for (qty_pod_field which = 0; which < POD_FIELDS; which++)
        out->lists[which] = qty_pack_list(r, store, pod->lists[which]);
    out->strings = qty_pack_text(r, store, strings);
    memcpy(&out->details, &pod->details, sizeof out->details);
    memset(&out->details.strings, 0, sizeof out->details.strings);
    memset(&out->details.nodes, 0, sizeof out->details.nodes);
    out->resize_infeasible = pod->resize_infeasible;
    out->count = pod->count;
    out->removed = pod->removed;
    for (size_t i = 0; i < containers; i++) {
        out->containers[i].kind = pod->containers[i].kind;
        out->containers[i].name = pod->containers[i].name;
        for (qty_pod_field which = 0; which < CONTAINER_FIELDS; which++)
            out->containers[i].lists[which] =
                qty_pack_list(r, store, pod->containers[i].lists[which]);
    }
    return qty_intern(r, &store->known, out, size);
}

static void unpack_lists(report *r, qty_pod *out, qty_list **slots, const symbol *const *lists,
                         size_t count)
{
    qty_list scratch = {0};

    for (size_t i = 0; i < count; i++) {
        if (lists[i]) {
            qty_unpack_list(r, &scratch, lists[i]);
            succeeds(r, qty_pod_replace(out, &slots[i], &scratch));
        }
    }
    list_release(&scratch);
}

void qty_unpack_pod(report *r, qty_pod *out, const symbol *pod)
{
    const packed_pod *source = (const void *)pod->text;

    out->details = source->details;
    out->resize_infeasible = source->resize_infeasible;
    if (source->strings)
        has_memory(
            r, APPEND_ALL(out->details.strings, source->strings->text, source->strings->length));
    for (size_t i = 0; i < source->count + source->removed; i++) {
        const packed_container *each = &source->containers[i];

        if (!succeeds(r, i < source->count ? qty_pod_add_container(out, each->kind, NULL, NULL)
                                           : qty_pod_add_removed(out, each->kind)))
            return;
        out->containers[i].name = each->name;
        unpack_lists(r, out, out->containers[i].lists, each->lists, CONTAINER_FIELDS);
    }
    unpack_lists(r, out, out->lists, source->lists, POD_FIELDS);
}

static int compare_keys(const void *left, const void *right)
{
    const uintptr_t a = (uintptr_t)((const label *)left)->key;
    const uintptr_t b = (uintptr_t)((const label *)right)->key;

    return (a > b) - (a < b);
}

const symbol *qty_read_labels(packed_store *store, const field *object)
{
    report *r = &object->in->out;

    store->label_draft.count = 0;
    for (field item = {0}; qty_next(object, &item);) {
        symbol *key = qty_intern(r, &store->known, item.key, item.key_length);
        const slice text = qty_text(&item);
        const label found = {key, qty_intern(r, &store->known, text.text, text.length)};

        has_memory(r, APPEND_ALL(store->label_draft, &found, 1));
    }

    const size_t count = store->label_draft.count;

    if (count == 0)
        return NULL;
    qsort(store->label_draft.items, count, sizeof(label), compare_keys);
    return qty_intern(r, &store->known, store->label_draft.items, count * sizeof(label));
}

const symbol *qty_label_value(const symbol *labels, const symbol *key)
{
    size_t low = 0, high;
    const label *items = labels_in(labels, &high);

    while (low < high) {
        const size_t middle = low + (high - low) / 2;

        if (items[middle].key == key)
            return items[middle].value;
        if ((uintptr_t)items[middle].key < (uintptr_t)key)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}
