/* Bytes that are kept: either in a table, which maps them to a value, or just to last. */
#ifndef CLI_SYMBOL_H
#define CLI_SYMBOL_H

#include "support/memory.h"

typedef struct {
    void *value; /**< For the user of a table; NULL at first. */
    size_t length;
    char text[]; /**< NUL-terminated, and may hold NULs. */
} symbol;

/** All-zero is empty. */
typedef struct {
    struct symbol_slot *slots;
    size_t count, capacity;
    arena storage;
} symbol_table;

/** The one symbol for these bytes, which lasts as long as the table. */
symbol *intern(symbol_table *table, const void *bytes, size_t length);

/** Releases the symbols, and leaves the table empty. */
void symbol_table_free(symbol_table *table);

/** All-zero is empty. */
typedef struct {
    const symbol *slots[1024];
} recent_symbols;

/** A copy of the bytes in `storage`, or an equal one made lately. Most repeats are close together,
    so this saves nearly as much memory as a table, without its misses of the processor's cache. */
const symbol *keep_bytes(arena *storage, recent_symbols *recent, const void *bytes, size_t length);

/** Compares the bytes. NULL equals only NULL. */
bool symbols_equal(const symbol *a, const symbol *b);

/** False for NULL. */
bool symbol_is(const symbol *name, const char *word);

#endif
