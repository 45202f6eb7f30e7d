/* Bytes that are kept once, so that equal ones have one address. A cluster repeats itself: this is
 * what keeps an inventory small, and what lets it measure each distinct pod once. */
#ifndef INVENTORY_SYMBOLS_H
#define INVENTORY_SYMBOLS_H

#include "kube/arena.h"
#include "kube/report.h"

typedef struct {
    void *value; /**< For the user of the table; NULL at first. */
    uint32_t hash, length;
    _Alignas(uint64_t) char text[]; /**< NUL-terminated, and may hold NULs. */
} symbol;

/** All zeros is empty. */
typedef struct {
    symbol **slots;
    size_t count, capacity;
    arena storage;
} symbols;

/** The one symbol for these bytes. NULL after a failure, which `r` records. */
symbol *qty_intern(report *r, symbols *all, const void *bytes, size_t length);

/** qty_intern of three addresses, any of which may be NULL, to keep a value under them. */
symbol *qty_slot(report *r, symbols *all, const void *first, const void *second, const void *third);

void qty_symbols_release(symbols *all);

/** "" for NULL. */
static inline const char *symbol_text(const symbol *name)
{
    return name ? name->text : "";
}

/** The number of items in a symbol that holds an array; 0 for NULL. */
static inline size_t symbol_items(const symbol *array, size_t item_size)
{
    return array ? array->length / item_size : 0;
}

#endif
