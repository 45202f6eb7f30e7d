/* Allocation for the command. Nothing here returns on failure: it ends with status 2. */
#ifndef CLI_MEMORY_H
#define CLI_MEMORY_H

#include <quantity/workloads.h>

#include <stdlib.h>

#include "base/arena.h"
#include "base/compiler.h"
#include "base/symbols.h"

#define APPEND(vector, ...)                                                                        \
    do {                                                                                           \
        if (!RESERVE(vector, 1))                                                                   \
            die_of_no_memory();                                                                    \
        (vector).items[(vector).count++] = (__VA_ARGS__);                                          \
    } while (0)

#define SORT(vector, compare)                                                                      \
    do {                                                                                           \
        if ((vector).count > 1)                                                                    \
            qsort((vector).items, (vector).count, sizeof *(vector).items, compare);                \
    } while (0)

_Noreturn void die_of_no_memory(void);

/** Passes on the result of an allocation that succeeded. */
static inline void *allocated(void *pointer)
{
    if (!pointer)
        die_of_no_memory();
    return pointer;
}

static inline void *arena_copy(arena *pool, const void *bytes, size_t size)
{
    return allocated(qty_arena_copy(pool, bytes, size));
}

static inline symbol *intern(symbols *table, const void *bytes, size_t length)
{
    return allocated(qty_symbol(table, bytes, length));
}

/** For library calls that only the lack of memory, or an absurd size, can fail. */
void must(qty_status status);

qty_list *new_list(void);

/** Asks that the heap grow in huge pages from here on. With small pages, faults take a tenth of
    the time to read a cluster. */
void expect_large_heap(void);

#endif
