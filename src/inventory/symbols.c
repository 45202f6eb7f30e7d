#include "inventory/symbols.h"

#include <stdlib.h>

enum { FEWEST_SLOTS = 64 };

static uint64_t mix(uint64_t state, uint64_t word)
{
    state = (state ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return state ^ state >> 32;
}

/* The table's address is the seed, so that no input collides everywhere. No order depends on it. */
static uint32_t hash_of(const symbols *all, const char *bytes, size_t length)
{
    uint64_t state = mix((uintptr_t)all, length), word;

    for (; length >= sizeof word; bytes += sizeof word, length -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        state = mix(state, word);
    }
    for (word = 0; length > 0; length--)
        word = word << 8 | (unsigned char)*bytes++;
    return (uint32_t)mix(mix(state, word), 0);
}

static bool grow(symbols *all)
{
    const size_t capacity = all->capacity ? 2 * all->capacity : FEWEST_SLOTS;
    symbol **slots = calloc(capacity, sizeof(symbol *));

    if (!slots)
        return false;
    for (size_t i = 0; i < all->capacity; i++) {
        if (!all->slots[i])
            continue;

        size_t at = all->slots[i]->hash & (capacity - 1);

        while (slots[at])
            at = (at + 1) & (capacity - 1);
        slots[at] = all->slots[i];
    }
    free(all->slots);
    all->slots = slots;
    all->capacity = capacity;
    return true;
}

symbol *qty_intern(report *r, symbols *all, const void *bytes, size_t length)
{
    if (!succeeds(r, length < INT32_MAX ? QTY_OK : QTY_ERROR_LIMIT) ||
        !has_memory(r, all->count < all->capacity / 4 * 3 || grow(all)))
        return NULL;
    if (length == 0)
        bytes = "";

    const uint32_t hash = hash_of(all, bytes, length);
    size_t at = hash & (all->capacity - 1);
    symbol *found;

    for (; (found = all->slots[at]); at = (at + 1) & (all->capacity - 1))
        if (found->hash == hash && found->length == length &&
            memcmp(found->text, bytes, length) == 0)
            return found;
    found = qty_arena_allocate(&all->storage, sizeof *found + length + 1);
    if (!has_memory(r, found))
        return NULL;
    *found = (symbol){.hash = hash, .length = (uint32_t)length};
    memcpy(found->text, bytes, length);
    found->text[length] = '\0';
    all->count++;
    return all->slots[at] = found;
}

symbol *qty_slot(report *r, symbols *all, const void *first, const void *second, const void *third)
{
    const void *const key[] = {first, second, third};

    return qty_intern(r, all, key, sizeof key);
}

void qty_symbols_release(symbols *all)
{
    free(all->slots);
    qty_arena_release(&all->storage);
    *all = (symbols){0};
}
