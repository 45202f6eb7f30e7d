#include "document/tree.h"

#include <string.h>

/** Up to this many keys, comparing each pair is quicker than a table. */
enum { FEW_KEYS = 32 };

static tree_frame *innermost(tree *out)
{
    return out->frames.count > 0 ? &out->frames.items[out->frames.count - 1] : NULL;
}

static node_store *store_of(tree *out)
{
    return out->detached ? &out->lasting : &out->current;
}

static bool make_room(tree *out, size_t nodes, position at)
{
    store_of(out)->nodes += nodes;
    return out->current.nodes + out->lasting.nodes <= MOST_NODES ||
           fail(out->walk.in, at,
                phrase("one object is larger than the limit of %d nodes", MOST_NODES));
}

/** The node that the next value fills. In a mapping, its key has made it already. */
static node *next_slot(tree *out)
{
    const tree_frame *parent = innermost(out);

    if (!parent || !parent->is_mapping)
        APPEND(out->open, (node){0});
    return &out->open.items[out->open.count - 1];
}

static void release_document(tree *out)
{
    qty_arena_release(&out->current.memory);
    qty_arena_release(&out->lasting.memory);
    out->current.nodes = out->lasting.nodes = out->open.count = 0;
}

static void offer_item(tree *out, const tree_frame *list)
{
    const bool has_head = out->frames.count > 1;
    const node head = {.type = NODE_MAPPING,
                       .children = out->open.items + 1,
                       .length = has_head ? (uint32_t)list->first - 2 : 0};

    if (take_item(&out->walk, &out->open.items[out->open.count - 1], has_head ? &head : NULL)) {
        out->open.count--;
        qty_arena_rewind(&out->current.memory, out->before_item.memory);
        out->current.nodes = out->before_item.nodes;
    }
    out->before_item = out->current;
}

/** Follows each value, once it is complete. */
static bool finish_value(tree *out)
{
    const tree_frame *parent = innermost(out);

    if (!parent) {
        take_document(&out->walk, out->open.items);
        release_document(out);
    } else if (parent->is_list) {
        offer_item(out, parent);
    }
    return true;
}

/** Follows each value that is left out. */
static bool finish_skipped(tree *out)
{
    if (out->skipping == 1)
        out->skipping = 0;
    return true;
}

bool tree_key(tree *out, const char *key, size_t length, position at)
{
    if (out->skipping)
        return true;

    const section *parent = innermost(out)->section;

    if (parent && !out->detached && is_unread(parent, key, length)) {
        out->skipping = 1;
        return true;
    }
    if (length >= BYTES_PER_NODE && !make_room(out, length / BYTES_PER_NODE, at))
        return false;
    APPEND(out->open, (node){.key = arena_copy(&store_of(out)->memory, key, length),
                             .key_length = (uint32_t)length,
                             .key_at = at});
    return true;
}

static node *fill_slot(tree *out, node_type type, size_t length, position at)
{
    node *slot = next_slot(out);

    slot->type = type;
    slot->length = (uint32_t)length;
    slot->at = at;
    return slot;
}

bool tree_scalar(tree *out, node_type type, const char *text, size_t length, position at)
{
    if (out->skipping)
        return finish_skipped(out);
    if (!make_room(out, 1 + length / BYTES_PER_NODE, at))
        return false;
    fill_slot(out, type, length, at)->text = arena_copy(&store_of(out)->memory, text, length);
    return finish_value(out);
}

bool tree_share(tree *out, const node *value, bool is_merged)
{
    if (out->skipping)
        return finish_skipped(out);

    node *slot = fill_slot(out, value->type, value->length, value->at);

    slot->text = value->text; /* Or its children. */
    slot->is_merged = is_merged;
    return make_room(out, 1, value->at) && finish_value(out);
}

static const section *next_section(tree *out)
{
    const tree_frame *parent = innermost(out);

    if (!parent || !parent->is_mapping)
        return parent ? parent->section : object_section;

    const node *slot = &out->open.items[out->open.count - 1];

    return section_under(slot->key, slot->key_length);
}

bool tree_open(tree *out, node_type type, position at)
{
    if (++out->depth > DEEPEST_NESTING)
        return fail(out->walk.in, at,
                    phrase("nesting is deeper than the limit of %d levels", DEEPEST_NESTING));
    if (out->skipping) {
        out->skipping++;
        return true;
    }
    if (!make_room(out, 1, at))
        return false;

    tree_frame frame = {.section = next_section(out), .is_mapping = type == NODE_MAPPING};
    const node *slot = fill_slot(out, type, 0, at);

    frame.first = out->open.count;
    frame.is_list = !frame.is_mapping && !out->detached && frame.section == object_section &&
                    out->depth == (slot->key ? 2 : 1);
    if (frame.is_list)
        out->before_item = out->current;
    APPEND(out->frames, frame);
    return true;
}

/** A second `kind` or `items` is a second object, which would otherwise replace the first. */
static void report_repeat(source *in, const node *earlier, const node *later, bool is_object)
{
    if (is_object && !later->is_merged &&
        (text_is(later->key, later->key_length, "kind") ||
         text_is(later->key, later->key_length, "items")))
        fail(in, later->key_at,
             phrase("a second \"%s\" in one object; is a --- missing?", later->key));
    else if (!in->has_failed)
        report(in, earlier->key_at, "slip/repeated-key",
               phrase("this %s is ignored: kubectl takes the one %s",
                      excerpt(earlier->key, earlier->key_length),
                      later->is_merged ? "that a later << merges in" : "that follows"));
}

/** Of a repeated key the last counts, as it does for kubectl. Returns how many members remain. */
static size_t drop_repeats(source *in, node *members, size_t count, bool is_object)
{
    symbols last = {0};
    size_t kept = 0;

    for (size_t i = 0; count > FEW_KEYS && i < count; i++)
        intern(&last, members[i].key, members[i].key_length)->value = &members[i];
    for (node *each = members; each < members + count; each++) {
        const node *later = each;

        if (count > FEW_KEYS)
            later = intern(&last, each->key, each->key_length)->value;
        else
            for (const node *other = each + 1; other < members + count; other++)
                if (other->key_length == each->key_length && other->key[0] == each->key[0] &&
                    memcmp(other->key, each->key, each->key_length) == 0)
                    later = other;
        if (later == each)
            members[kept++] = *each;
        else if (!each->is_merged)
            report_repeat(in, each, later, is_object);
    }
    if (count > FEW_KEYS)
        qty_symbols_release(&last);
    return kept;
}

bool tree_close(tree *out)
{
    out->depth--;
    if (out->skipping) {
        out->skipping--;
        return finish_skipped(out);
    }

    const tree_frame frame = out->frames.items[--out->frames.count];
    node *children = &out->open.items[frame.first], *self = children - 1;
    size_t count = out->open.count - frame.first;

    if (frame.is_mapping)
        count = drop_repeats(out->walk.in, children, count, frame.section == object_section);
    self->length = (uint32_t)count;
    self->children = arena_copy(&store_of(out)->memory, children, count * sizeof *children);
    out->open.count = frame.first;
    return !out->walk.in->has_failed && finish_value(out);
}

void tree_detach(tree *out)
{
    const tree_frame holder = {.section = out->skipping ? NULL : next_section(out),
                               .skipping = out->skipping};

    APPEND(out->frames, holder);
    out->skipping = 0;
    out->detached++;
}

node tree_take_detached(tree *out)
{
    out->skipping = out->frames.items[--out->frames.count].skipping;
    out->detached--;
    return out->open.items[--out->open.count];
}

void tree_free(tree *out)
{
    release_document(out);
    free(out->open.items);
    free(out->frames.items);
}
