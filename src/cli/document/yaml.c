/* From libyaml's events to a tree, through anchors, aliases and merge keys. */
#include "document/parsers.h"

#include "document/yaml_events.h"

#include <string.h>

/** Aliases may expand to this many nodes, plus ALIAS_RATIO for each node written so far. */
enum { ALIAS_ALLOWANCE = 1000000, ALIAS_RATIO = 100 };

typedef struct {
    node target;
    uint64_t size; /**< In nodes, with its own aliases expanded. */
} anchor;

typedef struct {
    tree *out;
    event_source events;
    symbols anchors;
    uint64_t nodes_written, nodes_aliased;
} yaml_reader;

/** The current event's anchor, or the one that it is an alias of. Or NULL. */
static symbol *anchor_of(yaml_reader *yaml)
{
    const yaml_event_t *event = &yaml->events.event;
    const yaml_char_t *name = event->type == YAML_SCALAR_EVENT  ? event->data.scalar.anchor
                              : event->type == YAML_ALIAS_EVENT ? event->data.alias.anchor
                              : event->type == YAML_MAPPING_START_EVENT
                                  ? event->data.mapping_start.anchor
                                  : event->data.sequence_start.anchor;

    return name ? intern(&yaml->anchors, name, strlen((const char *)name)) : NULL;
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

/** The current event as a node, which lasts as long as the event does. */
static bool read_scalar(yaml_reader *yaml, node *out, bool starts_line)
{
    *out = (node){.type = is_typed_by_spelling(&yaml->events.event) ? NODE_PLAIN : NODE_STRING,
                  .text = (const char *)yaml->events.event.data.scalar.value,
                  .length = (uint32_t)yaml->events.event.data.scalar.length,
                  .at = yaml->events.at};
    yaml->nodes_written += 1 + out->length / BYTES_PER_NODE;
    return !starts_line || out->type != NODE_PLAIN || yaml->out->skipping ||
           !strchr(out->text, '\xa0') || check_spaces(yaml->events.in, out->at, out->text);
}

static bool follow_alias(yaml_reader *yaml, const symbol *name, node *out)
{
    const anchor *found = name->value;

    if (!found)
        return fail(yaml->events.in, yaml->events.at,
                    phrase("the alias *%s has no complete anchor before it in this document",
                           excerpt(name->text, name->length)));
    yaml->nodes_aliased += found->size;
    *out = found->target;
    return yaml->nodes_aliased <= ALIAS_ALLOWANCE + ALIAS_RATIO * ++yaml->nodes_written ||
           fail(yaml->events.in, yaml->events.at,
                phrase("aliases expand past the limit of %d nodes plus %d for each one written",
                       ALIAS_ALLOWANCE, ALIAS_RATIO));
}

static bool read_content(yaml_reader *yaml, uint32_t key_line);

/** Reads the node that starts at the current event, to last until the document ends. */
static bool read_detached(yaml_reader *yaml, node *out)
{
    symbol *name = anchor_of(yaml);
    const uint64_t size_before = yaml->nodes_written + yaml->nodes_aliased;

    if (yaml->events.event.type == YAML_ALIAS_EVENT)
        return follow_alias(yaml, name, out);
    tree_detach(yaml->out);
    if (!read_content(yaml, yaml->events.at.line))
        return false;
    *out = tree_take_detached(yaml->out);
    if (name) {
        const anchor defined = {*out, yaml->nodes_written + yaml->nodes_aliased - size_before};

        name->value = arena_copy(&yaml->out->lasting.memory, &defined, sizeof defined);
    }
    return true;
}

/** Adds the node that starts at the current event to the tree, and stops at its last event. */
static bool read_node(yaml_reader *yaml, uint32_t key_line)
{
    node shared = {0};

    if (!anchor_of(yaml))
        return read_content(yaml, key_line);
    return read_detached(yaml, &shared) && tree_share(yaml->out, &shared, false);
}

static bool merge_mapping(yaml_reader *yaml, position at, const node *mapping)
{
    if (mapping->type != NODE_MAPPING)
        return fail(yaml->events.in, at, "the merge key << takes a mapping or a list of mappings");
    for (size_t i = 0; i < mapping->length; i++) {
        const node *member = &mapping->children[i];

        if (!tree_key(yaml->out, member->key, member->key_length, member->key_at) ||
            !tree_share(yaml->out, member, true))
            return false;
    }
    return true;
}

/** The first of several mappings wins, so it goes in last. */
static bool merge(yaml_reader *yaml, position at)
{
    node value = {0};

    if (!events_next(&yaml->events) || !read_detached(yaml, &value))
        return false;
    if (value.type != NODE_SEQUENCE)
        return merge_mapping(yaml, at, &value);
    for (size_t i = value.length; i-- > 0;)
        if (!merge_mapping(yaml, at, &value.children[i]))
            return false;
    return true;
}

static bool read_pair(yaml_reader *yaml)
{
    const bool is_simple = yaml->events.event.type == YAML_SCALAR_EVENT && !anchor_of(yaml);
    node key = {0};

    if (!(is_simple ? read_scalar(yaml, &key, true) : read_detached(yaml, &key)))
        return false;
    if (!is_scalar(&key))
        return fail(yaml->events.in, key.at,
                    "a key must be text; is this a template still to be rendered?");
    if (key.type == NODE_PLAIN && key.length == 2 && memcmp(key.text, "<<", 2) == 0)
        return merge(yaml, key.at);
    return tree_key(yaml->out, key.text, key.length, key.at) && events_next(&yaml->events) &&
           read_node(yaml, key.at.line);
}

static bool read_content(yaml_reader *yaml, uint32_t key_line)
{
    const bool is_mapping = yaml->events.event.type == YAML_MAPPING_START_EVENT;
    node value;

    if (yaml->events.event.type == YAML_SCALAR_EVENT)
        return read_scalar(yaml, &value, yaml->events.at.line != key_line) &&
               tree_scalar(yaml->out, value.type, value.text, value.length, value.at);
    if (yaml->out->depth == 0)
        yaml->out->has_no_end_mark =
            is_mapping && yaml->events.event.data.mapping_start.style == YAML_BLOCK_MAPPING_STYLE;
    yaml->nodes_written++;
    if (!tree_open(yaml->out, is_mapping ? NODE_MAPPING : NODE_SEQUENCE, yaml->events.at))
        return false;
    while (events_next(&yaml->events)) {
        if (yaml->events.event.type ==
            (is_mapping ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT))
            return tree_close(yaml->out);
        if (!(is_mapping ? read_pair(yaml) : read_node(yaml, 0)))
            break;
    }
    return false;
}

void read_yaml(tree *out)
{
    yaml_reader yaml = {.out = out};
    event_source *events = &yaml.events;

    events_open(events, out->in);
    while (!events->in->has_failed && events_next(events) &&
           events->event.type != YAML_STREAM_END_EVENT) {
        if (events->event.type == YAML_DOCUMENT_START_EVENT && events_next(events))
            read_node(&yaml, 0);
        qty_symbols_release(&yaml.anchors);
    }
    events_close(events);
}
