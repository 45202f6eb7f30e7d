/* A table that keeps bytes once, and maps them to a value. */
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

#endif
