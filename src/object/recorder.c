/* Giving a record what it holds, and taking that back. */
#include "object/recorder.h"

#include <stdlib.h>

/** Takes a hold on a symbol, for which there is room. */
static symbol *hold(catalog *known, symbol *shared)
{
    if (shared) {
        shared->holders++;
        known->held.items[known->held.count++] = shared;
    }
    return shared;
}

static bool can_hold(const recorder *into)
{
    catalog *known = into->known;

    return has_memory(into->out, RESERVE_POINTERS(known->held, 1));
}

static symbol *share(const recorder *into, const void *bytes, size_t length)
{
    catalog *known = into->known;

    return length > 0 && can_hold(into)
               ? hold(known, qty_intern(into->out, &known->shared, bytes, length))
               : NULL;
}

const symbol *qty_share(const recorder *into, const void *bytes, size_t length)
{
    return share(into, bytes, length);
}

void qty_draft_label(const recorder *into, arena *pool, slice key, const field *value)
{
    label found = {.key = qty_keep_text(value->in, pool, key)};

    found.value = qty_keep_text(value->in, pool, qty_text(value));
    has_memory(into->out, APPEND_ALL(into->known->labels, &found, 1));
}

const symbol *qty_share_labels(const recorder *into, arena *pool)
{
    catalog *known = into->known;
    const symbol *set = NULL;

    if (can_hold(into))
        set = hold(known, qty_label_set(into->out, &known->shared, known->labels.items,
                                        known->labels.count));
    known->labels.count = 0;
    qty_arena_release(pool);
    return set;
}

const symbol *qty_read_labels(const recorder *into, const field *parent, const char *path)
{
    const field lenient = leniently(parent), labels = qty_object_field(&lenient, path);
    arena pool = {0};

    if (!labels.node)
        return NULL;
    for (field item = {0}; qty_next(&labels, &item);)
        qty_draft_label(into, &pool, (slice){item.key, item.key_length}, &item);
    return qty_share_labels(into, &pool);
}

const constraints *qty_share_constraints(const recorder *into, const field *source,
                                         constraints (*read)(const field *, arena *))
{
    constraint_key *key = &into->known->bytes;
    reading quiet;
    const field unseen = read_quietly(&quiet, source);
    shared_constraints found = {0};
    symbol *shared = NULL;

    found.rules = read(&unseen, &found.memory);
    end_quietly(&quiet, source);
    key->count = 0;
    if (quiet.out.status == QTY_OK && qty_has_constraints(&found.rules) &&
        has_memory(into->out, qty_write_constraints(key, &found.rules)))
        shared = share(into, key->items, key->count);
    if (shared && !shared->value &&
        has_memory(into->out, (shared->value = malloc(sizeof found)) != NULL))
        memcpy(shared->value, &found, sizeof found);
    else
        qty_arena_release(&found.memory);
    return shared ? shared->value : NULL;
}

void *qty_record_memory(const recorder *into, size_t size)
{
    void *made = qty_arena_allocate(&into->id->memory, size);

    return has_memory(into->out, made) ? memset(made, 0, size) : NULL;
}

bool qty_close_record(const recorder *into)
{
    catalog *known = into->known;
    const size_t nodes = into->kept->count - into->first_kept;
    object *id = into->id;
    const size_t pointers = known->held.count + nodes;
    const size_t version_size = strlen(into->version) + 1;
    const void **holdings = malloc(pointers * sizeof *holdings + version_size);

    if (!has_memory(into->out, holdings))
        return false;
    for (size_t i = 0; i < known->held.count; i++)
        holdings[i] = known->held.items[i];
    for (size_t i = 0; i < nodes; i++)
        holdings[known->held.count + i] = into->kept->items[into->first_kept + i];
    memcpy(holdings + pointers, into->version, version_size);
    id->holdings = holdings;
    id->held_count = (uint32_t)known->held.count;
    id->kept_count = (uint32_t)nodes;
    known->held.count = 0;
    into->kept->count = into->first_kept;
    return true;
}
