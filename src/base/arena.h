/* Memory for what is read from objects: arrays that grow, and blocks that are released together. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/** All zeros is empty. */
typedef struct {
    struct arena_block *block;
    size_t used, size;
} arena;

/** Uninitialised memory, aligned for pointers and 64-bit integers; NULL if there is none. */
void *qty_arena_allocate(arena *pool, size_t size);

/** A copy of `size` bytes, followed by a NUL; NULL if there is no memory. */
void *qty_arena_copy(arena *pool, const void *bytes, size_t size);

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
    ((more) <= (vector).capacity - (vector).count ||                                               \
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
