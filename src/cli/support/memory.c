#include "support/memory.h"

#include "support/message.h"

#include <string.h>

enum { BLOCK_SIZE = 64 * 1024, ALIGNMENT = 8 };

struct arena_block {
    struct arena_block *previous;
    _Alignas(ALIGNMENT) char bytes[];
};

void *allocated(void *pointer)
{
    if (!pointer)
        die("out of memory");
    return pointer;
}

void must(qty_status status)
{
    if (status != QTY_OK)
        die("%s", qty_status_text(status));
}

qty_list *new_list(void)
{
    qty_list *list = NULL;

    must(qty_list_new(&list));
    return list;
}

qty_total *new_total(void)
{
    qty_total *total = NULL;

    must(qty_total_new(&total));
    return total;
}

void *reserve(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (items && needed <= *capacity)
        return items;
    if (needed > SIZE_MAX / 4 / item_size)
        die("out of memory");
    *capacity = needed + needed / 2 + 4;
    return allocated(realloc(items, *capacity * item_size));
}

void *arena_allocate(arena *pool, size_t size)
{
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!pool->block || size > pool->size - pool->used) {
        const size_t block_size = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        struct arena_block *block = allocated(malloc(sizeof *block + block_size));

        block->previous = pool->block;
        *pool = (arena){.block = block, .size = block_size};
    }
    pool->used += size;
    return pool->block->bytes + pool->used - size;
}

void *arena_copy(arena *pool, const void *bytes, size_t size)
{
    char *copy = arena_allocate(pool, size + 1);

    if (size > 0)
        memcpy(copy, bytes, size);
    copy[size] = '\0';
    return copy;
}

void arena_rewind(arena *pool, arena mark)
{
    while (pool->block != mark.block) {
        struct arena_block *previous = pool->block->previous;

        free(pool->block);
        pool->block = previous;
    }
    *pool = mark;
}

void arena_free(arena *pool)
{
    arena_rewind(pool, (arena){0});
}
