/*
 * The sorted map inside a resource list.
 *
 * Real lists are short, so the entries are a sorted array. Once an insertion or a removal would
 * have to move many of them they are linked into a tree instead, where they lie, which keeps
 * building n names in any order at n log n.
 *
 * A walk over many lists mostly waits for memory, so a table is one small block.
 */
#ifndef LIST_TABLE_H
#define LIST_TABLE_H

#include <stdlib.h>

#include "list/name.h"
#include "number/storage.h"

typedef struct {
    resource_name name; /**< NUL-terminated, in the table's `names`. */
    qty_quantity amount;
} table_entry;

/** An entry's place in the tree. */
typedef struct {
    size_t children[2];
    size_t size; /**< Of the subtree. */
} tree_node;

/** Up to this many entries, a table is never a tree, and has no nodes. */
enum { MAX_ENTRIES_MOVED = 32 };

/** All zeros is an empty table. */
typedef struct {
    table_entry *entries; /**< The block: `capacity` entries, the names, and as many nodes. */
    size_t count;
    size_t capacity;
    bool is_tree;
    bool is_lent; /**< The block is not the table's to free. */
    size_t root;
    char *names;
    size_t names_used; /**< Removed names count until the block is next replaced. */
    size_t names_capacity;
} table;

/** The bytes that a name takes in a table: with its NUL, in whole words. */
static inline size_t stored_size(const resource_name *name)
{
    return (name->length / sizeof name->key + 1) * sizeof name->key;
}

static inline tree_node *table_nodes(const table *t)
{
    return (void *)(t->names + t->names_capacity);
}

/* ---- The tree. Its calls neither allocate nor release. ---- */

/** Links the sorted entries. */
void qty_tree_build(table *t);

table_entry *qty_tree_find(const table *t, const resource_name *name);

table_entry *qty_tree_at(const table *t, size_t index);

/** Links the last entry. */
void qty_tree_link_last(table *t);

/** Unlinks `entry`, and moves the last one into its place. The count is the caller's to lower. */
void qty_tree_unlink(table *t, table_entry *entry);

/* ---- Reading ---- */

/** The entry at `index` in name order. */
static inline table_entry *table_at(const table *t, size_t index)
{
    return UNLIKELY(t->is_tree) ? qty_tree_at(t, index) : &t->entries[index];
}

/** NULL if the name is absent. */
static inline table_entry *table_find(const table *t, const resource_name *name)
{
    if (UNLIKELY(t->is_tree))
        return qty_tree_find(t, name);
    for (size_t low = 0, high = t->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const int order = name_cmp(name, &t->entries[middle].name);

        if (order == 0)
            return &t->entries[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

/* ---- Writing. Only reserving can fail, so a change that reserves first is all or nothing. ---- */

/** Gives the all-zero `t` just this much room. `name_bytes` is a sum of stored sizes. */
qty_status qty_table_allocate(table *t, size_t entries, size_t name_bytes);

/** Room for two names, such as cpu and memory. */
typedef struct {
    table_entry entries[2];
    char names[32];
} usual_block;

/** Lends `block` to the all-zero `t`. Once it outgrows that, it allocates as any other. */
static inline void table_borrow(table *t, usual_block *block)
{
    t->entries = block->entries;
    t->capacity = COUNT_OF(block->entries);
    t->is_lent = true;
    t->names = block->names;
    t->names_capacity = sizeof block->names;
}

qty_status qty_table_grow(table *t, size_t entries, size_t name_bytes, void **old_block);

static inline bool table_has_room(const table *t, size_t entries, size_t name_bytes)
{
    return entries <= t->capacity - t->count && name_bytes <= t->names_capacity - t->names_used;
}

/**
 * Makes room for `entries` more, whose stored sizes add up to `name_bytes`. If the table moves, its
 * old memory is left at `*old_block` for the caller to free, unless that is NULL.
 */
static inline qty_status table_reserve(table *t, size_t entries, size_t name_bytes,
                                       void **old_block)
{
    if (UNLIKELY(!table_has_room(t, entries, name_bytes)))
        return qty_table_grow(t, entries, name_bytes, old_block);
    return QTY_OK;
}

/** Adds an entry at the end of the array, and takes `amount` over. Room must be reserved. The
    table stays sorted only if the name is the greatest. */
static inline void table_append(table *t, const resource_name *name, qty_quantity amount)
{
    char *text = t->names + t->names_used;

    t->names_used += stored_size(name);
    t->entries[t->count++] = (table_entry){{name->key, text, name->length}, amount};
    /* A short name is all in its key, so its text need not be fetched. */
    if (LIKELY(name->length <= KEY_BYTES)) {
        store_word(text, __builtin_bswap64(name->key - name->length));
    } else {
        memcpy(text, name->text, name->length);
        text[name->length] = '\0';
    }
}

/** Adds an absent name, and takes `amount` over. Room must be reserved. */
void qty_table_insert(table *t, const resource_name *name, qty_quantity amount);

void qty_table_remove(table *t, table_entry *entry);

/** Removes every entry, and keeps the memory. */
static inline void table_clear(table *t)
{
    for (size_t i = 0; i < t->count; i++)
        if (UNLIKELY(owns_memory(&t->entries[i].amount)))
            qty_clear(&t->entries[i].amount);
    t->count = t->names_used = 0;
    t->is_tree = false;
}

void qty_table_release(table *t);

/** The same without a call. */
static inline void table_release(table *t)
{
    table_clear(t);
    if (t->entries && !t->is_lent)
        free(t->entries);
}

#endif
