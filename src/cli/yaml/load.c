#include "yaml/load.h"

#include "support/symbol.h"
#include "support/text.h"

#include <stdarg.h>
#include <string.h>

/** A long scalar costs as much to expand as several nodes. */
enum { BYTES_PER_NODE = 64 };

typedef struct {
    const node *target;
    uint64_t size; /**< In nodes, with its own aliases expanded. */
} anchor;

typedef struct {
    event_source source;
    const visitor *visit;
    load_error *error;
    arena nodes;
    VECTOR(entry) open_entries; /**< Of the collections being read, the innermost last. */
    symbol_table anchors;
    uint64_t anchors_defined, nodes_written, nodes_aliased;
    unsigned depth;
    bool items_are_next; /**< The node about to be read is the value of the root's `items`. */
} loader;

static const node *load_node(loader *load);

PRINTF_LIKE(3) static bool fail(loader *load, position at, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(load->error->cause.text, sizeof load->error->cause.text, format, arguments);
    va_end(arguments);
    load->error->at = at;
    return false;
}

static bool advance(loader *load)
{
    return events_next(&load->source, load->error);
}

static symbol *anchor_named(loader *load, const yaml_char_t *name)
{
    return intern(&load->anchors, name, strlen((const char *)name));
}

static const node *follow_alias(loader *load, position at)
{
    const symbol *name = anchor_named(load, load->source.event.data.alias.anchor);
    const anchor *found = name->value;

    if (!found) {
        fail(load, at, "the alias *%s has no complete anchor before it in this document",
             excerpt(name->text, name->length).text);
        return NULL;
    }
    load->nodes_aliased += found->size;
    if (load->nodes_aliased > ALIAS_ALLOWANCE + ALIAS_RATIO * load->nodes_written) {
        fail(load, at, "aliases expand past the limit of %d nodes plus %d for each one written",
             ALIAS_ALLOWANCE, ALIAS_RATIO);
        return NULL;
    }
    return found->target;
}

static bool is_typed_by_spelling(const yaml_event_t *event)
{
    const char *tag = (const char *)event->data.scalar.tag;

    if (!tag)
        return event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    return strcmp(tag, YAML_INT_TAG) == 0 || strcmp(tag, YAML_FLOAT_TAG) == 0 ||
           strcmp(tag, YAML_BOOL_TAG) == 0 || strcmp(tag, YAML_NULL_TAG) == 0 ||
           strcmp(tag, "tag:yaml.org,2002:merge") == 0;
}

static void load_scalar(loader *load, node *out)
{
    const yaml_event_t *event = &load->source.event;

    out->type = is_typed_by_spelling(event) ? NODE_PLAIN : NODE_STRING;
    out->length = event->data.scalar.length;
    out->text = arena_copy(&load->nodes, event->data.scalar.value, out->length);
    load->nodes_written += out->length / BYTES_PER_NODE;
}

/** Loads an element and offers it to the visitor. Unless an anchor needs it, it is then freed. */
static bool stream_element(loader *load, size_t head_length)
{
    const arena mark = load->nodes;
    const uint64_t anchors_before = load->anchors_defined;
    const node *item = load_node(load);

    if (!item)
        return false;

    const node head = {NODE_MAPPING, .length = head_length, .entries = load->open_entries.items};

    if (!load->visit->take_item(load->visit->context, item, load->depth > 1 ? &head : NULL))
        APPEND(load->open_entries, (entry){.value = item});
    else if (load->anchors_defined == anchors_before)
        arena_rewind(&load->nodes, mark);
    return true;
}

static bool load_element(loader *load)
{
    const node *value = load_node(load);

    if (value)
        APPEND(load->open_entries, (entry){.value = value});
    return value != NULL;
}

static bool merge_mapping(loader *load, const node *key, const node *source)
{
    if (source->type != NODE_MAPPING)
        return fail(load, key->at, "the merge key << takes a mapping or a list of mappings");
    for (size_t i = 0; i < source->length; i++)
        APPEND(load->open_entries, (entry){source->entries[i].key, source->entries[i].value, true});
    return true;
}

/** The first of several mappings wins, so it goes in last. */
static bool merge(loader *load, const node *key, const node *value)
{
    if (value->type != NODE_SEQUENCE)
        return merge_mapping(load, key, value);
    for (size_t i = value->length; i-- > 0;)
        if (!merge_mapping(load, key, value->entries[i].value))
            return false;
    return true;
}

static bool load_pair(loader *load)
{
    const node *key = load_node(load);

    if (!key || !advance(load))
        return false;
    if (!is_scalar(key))
        return fail(load, key->at, "a key must be text; is this a template still to be rendered?");
    load->items_are_next = load->depth == 1 && text_is(key->text, key->length, "items");

    const node *value = load_node(load);

    if (value && key->type == NODE_PLAIN && text_is(key->text, key->length, "<<"))
        return merge(load, key, value);
    if (value)
        APPEND(load->open_entries, (entry){.key = key, .value = value});
    return value != NULL;
}

static bool load_collection(loader *load, node *out, bool may_stream)
{
    const bool is_mapping = load->source.event.type == YAML_MAPPING_START_EVENT;
    const yaml_event_type_t end = is_mapping ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT;
    const size_t first = load->open_entries.count;

    if (++load->depth > DEEPEST_NESTING)
        return fail(load, out->at, "nesting is deeper than the limit of %d levels",
                    DEEPEST_NESTING);
    for (;;) {
        if (!advance(load))
            return false;
        if (load->source.event.type == end)
            break;
        if (!(is_mapping   ? load_pair(load)
              : may_stream ? stream_element(load, first)
                           : load_element(load)))
            return false;
    }
    load->depth--;
    out->type = is_mapping ? NODE_MAPPING : NODE_SEQUENCE;
    out->length = load->open_entries.count - first;
    out->entries =
        arena_copy(&load->nodes, load->open_entries.items + first, out->length * sizeof(entry));
    load->open_entries.count = first;
    return true;
}

static const yaml_char_t *anchor_of(const yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT)
        return event->data.scalar.anchor;
    return event->type == YAML_MAPPING_START_EVENT ? event->data.mapping_start.anchor
                                                   : event->data.sequence_start.anchor;
}

static void define_anchor(loader *load, symbol *name, const node *target, uint64_t size)
{
    const anchor defined = {target, size};

    name->value = arena_copy(&load->nodes, &defined, sizeof defined);
    load->anchors_defined++;
}

/** Loads the node that starts at the current event, and stops at its last. NULL on failure. */
static const node *load_node(loader *load)
{
    const yaml_event_t *event = &load->source.event;
    const position at = position_of_mark(event->start_mark);
    const bool is_list = load->items_are_next || load->depth == 0;
    const uint64_t size_before = load->nodes_written++ + load->nodes_aliased;

    load->items_are_next = false;
    if (event->type == YAML_ALIAS_EVENT)
        return follow_alias(load, at);

    symbol *name = anchor_of(event) ? anchor_named(load, anchor_of(event)) : NULL;
    node *loaded = arena_allocate(&load->nodes, sizeof *loaded);

    loaded->at = at;
    if (event->type == YAML_SCALAR_EVENT)
        load_scalar(load, loaded);
    else if (!load_collection(load, loaded, is_list && !name))
        return NULL;
    if (name)
        define_anchor(load, name, loaded, load->nodes_written + load->nodes_aliased - size_before);
    return loaded;
}

static bool load_document(loader *load)
{
    const node *root = advance(load) ? load_node(load) : NULL;

    if (root)
        load->visit->take_document(load->visit->context, root);
    symbol_table_free(&load->anchors);
    arena_free(&load->nodes);
    return root != NULL;
}

bool load_documents(FILE *file, const visitor *visit, load_error *error)
{
    loader load = {.visit = visit, .error = error};
    bool is_sound = true;

    load.open_entries.items = reserve(NULL, &load.open_entries.capacity, 1, sizeof(entry));
    events_open(&load.source, file);
    while (is_sound && load.source.event.type != YAML_STREAM_END_EVENT) {
        is_sound = advance(&load);
        if (is_sound && load.source.event.type == YAML_DOCUMENT_START_EVENT)
            is_sound = load_document(&load);
    }
    events_close(&load.source);
    free(load.open_entries.items);
    return is_sound;
}
