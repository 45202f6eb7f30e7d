#include "object/catalog.h"

#include <stdlib.h>

/** Longer than a kind or a group may be. Those that are longer still are cut short. */
enum { LONGEST_NAME = 255 };

/** A kind and its group, as two strings. */
typedef struct {
    char text[2 * (LONGEST_NAME + 1)];
    size_t length;
} type_key;

void qty_catalog_release(catalog *known)
{
    qty_symbols_release(&known->shared);
    qty_symbols_release(&known->names);
    qty_symbols_release(&known->namespaces);
    qty_symbols_release(&known->types);
    qty_arena_release(&known->memory);
    free(known->held.items);
    free(known->bytes.items);
    free(known->numbers.items);
    free(known->labels.items);
    qty_pod_release(&known->pod);
}

void qty_let_go(catalog *known, symbol *held)
{
    shared_constraints *value = held->value;

    if (--held->holders > 0)
        return;
    if (value)
        qty_arena_release(&value->memory);
    free(value);
    qty_forget_symbol(&known->shared, held);
}

symbol *qty_hold_name(report *r, symbols *names, symbol_scope within, slice name)
{
    if (name.length == 0)
        return NULL;

    symbol *held = qty_scoped_symbol(names, within, name.text, name.length);

    if (has_memory(r, held)) {
        held->holders++;
        __builtin_prefetch(held->value); /* The caller will come to it once the record is read. */
    }
    return held;
}

void qty_let_name_go(symbols *names, symbol *name)
{
    if (name && --name->holders == 0)
        qty_forget_symbol(names, name);
}

static slice add_name(type_key *key, slice name)
{
    char *start = key->text + key->length;
    const size_t length = name.length < LONGEST_NAME ? name.length : LONGEST_NAME;

    if (length > 0)
        memcpy(start, name.text, length);
    start[length] = '\0';
    key->length += length + 1;
    return (slice){start, length};
}

static slice slice_of(const char *text)
{
    return (slice){text, strlen(text)};
}

/** `key` holds `kind` so far. A built-in kind gets its own group, whichever was written. */
static object_type *find_type(report *r, catalog *known, type_key *key, slice kind, slice group)
{
    const kind_rules *rules = qty_find_kind(kind, group);

    add_name(key, rules->group ? slice_of(rules->group) : group);

    symbol *slot = qty_intern(r, &known->types, key->text, key->length);

    if (slot && !slot->value) {
        const object_type made = {slot->text, slot->text + kind.length + 1, rules};

        slot->value = qty_arena_copy(&known->memory, &made, sizeof made);
        has_memory(r, slot->value);
    }
    return slot ? slot->value : NULL;
}

/** Never for names that hold a NUL, or were cut short. */
static bool has_names(const object_type *type, slice kind, slice group)
{
    return type && text_is(kind.text, kind.length, type->kind) &&
           text_is(group.text, group.length, type->group);
}

object_type *qty_object_type(report *r, catalog *known, slice kind, slice api_version)
{
    const slice group = qty_group_of(api_version);
    type_key key;

    if (has_names(known->last_type, kind, group))
        return known->last_type;
    key.length = 0;

    object_type *found = find_type(r, known, &key, add_name(&key, kind), group);

    known->last_type = has_names(found, kind, group) ? found : NULL;
    return found;
}

object_type *qty_read_type(catalog *known, const field *source, const char *otherwise)
{
    const slice written = qty_text_field(source, "kind");
    type_key key;

    key.length = 0;

    const slice kind = add_name(&key, written.length ? written : slice_of(otherwise));

    return find_type(&source->in->out, known, &key, kind,
                     qty_group_of(qty_text_field(source, "apiVersion")));
}

const object_type *qty_met_type(const catalog *known, const char *kind)
{
    type_key key;

    key.length = 0;
    add_name(&key, slice_of(kind));
    add_name(&key, slice_of(qty_find_kind(slice_of(kind), slice_of(""))->group));

    const symbol *slot = qty_find_symbol(&known->types, key.text, key.length);

    return slot ? slot->value : NULL;
}
