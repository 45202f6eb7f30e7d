#include "manifest/inventory.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void free_namespace(namespace_contents *home)
{
    for (size_t i = 0; i < home->limit_ranges.count; i++) {
        const limit_range *range = &home->limit_ranges.items[i];

        qty_list_free(range->min);
        qty_list_free(range->max);
        qty_list_free(range->default_limits);
        qty_list_free(range->default_requests);
    }
    free(home->limit_ranges.items);
    free(home->defaults.items);
    qty_list_free(home->object_usage);
}

void inventory_free(inventory *all)
{
    for (namespace_contents *home = all->namespaces; home; home = home->next)
        free_namespace(home);
    free(all->workloads.items);
    free(all->quotas.items);
    free(all->budgets.items);
    free(all->measurements.items);
    free(all->notes.items);
    free(all->index_key.items);
    symbol_table_free(&all->index);
    documents_free(&all->documents);
    arena_free(&all->storage);
}

const symbol *inventory_keep(inventory *all, const char *text, size_t length)
{
    return keep_bytes(&all->storage, &all->recent, text, length);
}

void **inventory_slot(inventory *all, slot_use use, object_kind kind,
                      const namespace_contents *home, const symbol *name)
{
    const uintptr_t scope[] = {use * KIND_COUNT + kind, (uintptr_t)home};
    buffer *key = &all->index_key;

    key->count = 0;
    put_bytes(key, (const char *)scope, sizeof scope);
    if (name)
        put_bytes(key, name->text, name->length);
    return &intern(&all->index, key->items, key->count)->value;
}

namespace_contents *inventory_namespace(inventory *all, const symbol *name)
{
    if (!name)
        name = inventory_keep(all, all->default_namespace, strlen(all->default_namespace));

    void **slot = inventory_slot(all, SLOT_NAMESPACE, KIND_UNKNOWN, NULL, name);

    if (!*slot) {
        const namespace_contents created = {
            .name = name, .object_usage = new_list(), .next = all->namespaces};

        all->namespaces = arena_copy(&all->storage, &created, sizeof created);
        *slot = all->namespaces;
    }
    return *slot;
}

void add_note(inventory *all, severity level, place where, const char *format, ...)
{
    char message[2048];
    va_list arguments;

    if (level == NOTE_FINDING && !all->is_checking)
        return;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    APPEND(all->notes, (note){level, where, inventory_keep(all, message, strlen(message))->text});
}

bool has_note(const inventory *all, severity level)
{
    for (size_t i = 0; i < all->notes.count; i++)
        if (all->notes.items[i].level == level)
            return true;
    return false;
}

static int compare_notes(const void *left, const void *right)
{
    const note *a = left, *b = right;

    if (a->where.file != b->where.file)
        return a->where.file->order < b->where.file->order ? -1 : 1;
    if (a->where.at.line != b->where.at.line)
        return a->where.at.line < b->where.at.line ? -1 : 1;
    if (a->where.at.column != b->where.at.column)
        return a->where.at.column < b->where.at.column ? -1 : 1;
    return strcmp(a->message, b->message);
}

/* An anchored value is read once for each alias, so its notes are repeated; one of each stays. */
void sort_notes(inventory *all)
{
    note *notes = all->notes.items;
    size_t kept = 0;

    SORT(all->notes, compare_notes);
    for (size_t i = 0; i < all->notes.count; i++)
        if (kept == 0 || compare_notes(&notes[kept - 1], &notes[i]) != 0)
            notes[kept++] = notes[i];
    all->notes.count = kept;
}

phrase position_phrase(position at)
{
    phrase result = {""};

    if (at.line > 0)
        snprintf(result.text, sizeof result.text, ":%" PRIu32 ":%" PRIu32, at.line, at.column);
    return result;
}

phrase name_phrase(const symbol *name)
{
    return name ? excerpt(name->text, name->length) : (phrase){"(unnamed)"};
}

phrase describe(const identity *id)
{
    const bool is_generated = !id->name && id->generate_name;
    phrase result;

    snprintf(result.text, sizeof result.text, "%s/%.300s%s", kind_name(id->kind),
             name_phrase(is_generated ? id->generate_name : id->name).text,
             is_generated ? "*" : "");
    return result;
}
