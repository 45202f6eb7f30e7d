/* Memory for what is read from objects: arrays that grow, and blocks that are released together. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/compiler.h"

typedef struct arena_block {
    struct arena_block *previous;
    uint64_t words[];
} arena_block;

/** All zeros is empty. */
typedef struct {
    arena_block *block;
    uint32_t used, size; /**< Of that block. */
} arena;

/** Starts a block of at least `needed` bytes. False if there is no memory. */
bool qty_arena_grow(arena *pool, size_t needed);

/** Uninitialised memory, aligned for pointers and 64-bit integers; NULL if there is none. */
static inline void *qty_arena_allocate(arena *pool, size_t size)
{
    const size_t rounded = (size + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);

    /* Equality counts, so that an empty arena grows even for no bytes. */
    if (UNLIKELY(rounded >= pool->size - pool->used) && !qty_arena_grow(pool, rounded))
        return NULL;
    pool->used += (uint32_t)rounded;
    return (char *)pool->block->words + pool->used - rounded;
}

/** A copy of `size` bytes, followed by a NUL; NULL if there is no memory. */
static inline void *qty_arena_copy(arena *pool, const void *bytes, size_t size)
{
    char *copy = qty_arena_allocate(pool, size + 1);

    if (!copy)
        return NULL;
    if (size > 0)
        memcpy(copy, bytes, size);
    copy[size] = '\0';
    return copy;
}

/** Releases all that was allocated since `mark` was copied from the arena. */
void qty_arena_rewind(arena *pool, arena mark);

/** Releases everything, and leaves the arena empty. */
void qty_arena_release(arena *pool);

/** A growing array. All zeros is empty; free its `items`. */
#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */                   \
        size_t count, capacity;                                                                    \
    }

/** Makes room in a VECTOR for `more` items. False, with nothing changed, if there is no memory. */
#define RESERVE(vector, more)                                                                      \
    (LIKELY((more) <= (vector).capacity - (vector).count) ||                                       \
     qty_vector_grow(&(vector).items, &(vector).capacity, (vector).count + (more),                 \
                     sizeof *(vector).items))

/** Appends `more` items that do not lie in the VECTOR. Fails as RESERVE does. */
#define APPEND_ALL(vector, source, more)                                                           \
    ((more) == 0 || (RESERVE(vector, more) && (memcpy((vector).items + (vector).count, source,     \
                                                      (more) * sizeof *(vector).items),            \
                                               (vector).count += (more), true)))

/** `items` is the address of the array's pointer. */
bool qty_vector_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

#endif
