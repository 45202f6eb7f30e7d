#include "support/symbol.h"

#include <string.h>

struct symbol_slot {
    size_t hash;
    symbol *entry;
};

static size_t hash_bytes(const unsigned char *bytes, size_t length)
{
    const uint64_t odd_multiplier = 0x9e3779b97f4a7c15;
    uint64_t hash = length;

    for (size_t at = 0; at < length; at += sizeof hash) {
        uint64_t word = 0;

        if (length - at >= sizeof word)
            memcpy(&word, bytes + at, sizeof word);
        else
            for (size_t i = at; i < length; i++)
                word = word << 8 | bytes[i];
        hash = (hash ^ word) * odd_multiplier;
        hash ^= hash >> 32;
    }
    return (size_t)(hash * odd_multiplier >> 32);
}

static void grow(symbol_table *table)
{
    const size_t capacity = table->capacity ? table->capacity * 2 : 64;
    struct symbol_slot *slots = allocated(calloc(capacity, sizeof *slots));

    for (size_t i = 0; i < table->capacity; i++) {
        size_t at = table->slots[i].hash;

        if (!table->slots[i].entry)
            continue;
        while (slots[at & (capacity - 1)].entry)
            at++;
        slots[at & (capacity - 1)] = table->slots[i];
    }
    free(table->slots);
    table->slots = slots;
    table->capacity = capacity;
}

static symbol *new_symbol(arena *storage, const void *bytes, size_t length)
{
    symbol *created = arena_allocate(storage, sizeof *created + length + 1);

    created->value = NULL;
    created->length = length;
    if (length > 0)
        memcpy(created->text, bytes, length);
    created->text[length] = '\0';
    return created;
}

static bool holds(const symbol *kept, const void *bytes, size_t length)
{
    return kept->length == length && (length == 0 || memcmp(kept->text, bytes, length) == 0);
}

symbol *intern(symbol_table *table, const void *bytes, size_t length)
{
    if (table->count >= table->capacity / 4 * 3)
        grow(table);

    const size_t hash = hash_bytes(bytes, length);

    for (size_t at = hash;; at++) {
        struct symbol_slot *slot = &table->slots[at & (table->capacity - 1)];

        if (!slot->entry) {
            *slot = (struct symbol_slot){hash, new_symbol(&table->storage, bytes, length)};
            table->count++;
            return slot->entry;
        }
        if (slot->hash == hash && holds(slot->entry, bytes, length))
            return slot->entry;
    }
}

void symbol_table_free(symbol_table *table)
{
    free(table->slots);
    arena_free(&table->storage);
    *table = (symbol_table){0};
}
