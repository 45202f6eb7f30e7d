/* Equal things must pack to equal bytes, so a struct with padding is zeroed before it is filled. */
#include "inventory/packed.h"

#include <stdlib.h>

void qty_store_release(packed_store *store)
{
    for (size_t i = 0; i < store->wide_amounts.count; i++)
        qty_clear(&store->wide_amounts.items[i]);
    free(store->wide_amounts.items);
    free(store->list_draft.items);
    free(store->label_draft.items);
    free(store->frame_draft.items);
    free(store->numbers_draft.items);
    qty_symbols_release(&store->known);
    qty_symbols_release(&store->pods);
}

symbol *qty_pack_text(report *r, packed_store *store, slice text)
{
    return text.length > 0 ? qty_intern(r, &store->known, text.text, text.length) : NULL;
}

qty_quantity qty_lasting_amount(report *r, packed_store *store, const qty_quantity *amount)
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
        amounts[i].amount = qty_lasting_amount(r, store, &entry->amount);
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

static int compare_keys(const void *left, const void *right)
{
    const uintptr_t a = (uintptr_t)((const label *)left)->key;
    const uintptr_t b = (uintptr_t)((const label *)right)->key;

    return (a > b) - (a < b);
}

const symbol *qty_pack_labels(report *r, packed_store *store)
{
    const size_t count = store->label_draft.count;

    if (count == 0)
        return NULL;
    store->label_draft.count = 0;
    qsort(store->label_draft.items, count, sizeof(label), compare_keys);
    return qty_intern(r, &store->known, store->label_draft.items, count * sizeof(label));
}

const symbol *qty_read_labels(packed_store *store, const field *object)
{
    report *r = &object->in->out;

    for (field item = {0}; qty_next(object, &item);) {
        symbol *key = qty_intern(r, &store->known, item.key, item.key_length);
        const slice text = qty_text(&item);
        const label found = {key, qty_intern(r, &store->known, text.text, text.length)};

        has_memory(r, APPEND_ALL(store->label_draft, &found, 1));
    }
    return qty_pack_labels(r, store);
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
