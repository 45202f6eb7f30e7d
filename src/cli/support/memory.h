/* Allocation for the command. Nothing here returns on failure: it ends with status 2. */
#ifndef CLI_MEMORY_H
#define CLI_MEMORY_H

#include <quantity/workloads.h>

#include <stdbool.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/** Returns `items` with room for at least `needed` of them, and updates `*capacity`. */
void *reserve(void *items, size_t *capacity, size_t needed, size_t item_size);

/** A growing array. All-zero is empty; free its `items`. */
#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */                   \
        size_t count, capacity;                                                                    \
    }

#define APPEND(vector, ...)                                                                        \
    do {                                                                                           \
        if ((vector).count == (vector).capacity)                                                   \
            (vector).items = reserve((vector).items, &(vector).capacity, (vector).count + 1,       \
                                     sizeof *(vector).items);                                      \
        (vector).items[(vector).count++] = (__VA_ARGS__);                                          \
    } while (0)

#define SORT(vector, compare)                                                                      \
    do {                                                                                           \
        if ((vector).count > 1)                                                                    \
            qsort((vector).items, (vector).count, sizeof *(vector).items, compare);                \
    } while (0)

/** Memory that is released all at once. All-zero is empty. A copy marks a point to rewind to. */
typedef struct {
    struct arena_block *block;
    size_t used, size;
} arena;

/** Uninitialised memory, aligned for pointers and 64-bit integers. */
void *arena_allocate(arena *pool, size_t size);

/** A copy of `size` bytes, followed by a NUL. */
void *arena_copy(arena *pool, const void *bytes, size_t size);

/** Releases all that was allocated since `mark` was copied from the arena. */
void arena_rewind(arena *pool, arena mark);

void arena_free(arena *pool);

/** Passes on the result of an allocation that succeeded. */
void *allocated(void *pointer);

/** For library calls that only the lack of memory, or an absurd size, can fail. */
void must(qty_status status);

qty_list *new_list(void);
qty_total *new_total(void);

#endif
