#include "document/tree.h"

#include "document/scalar.h"

#include <string.h>

/** Up to this many keys, comparing each pair is quicker than a table. */
enum { FEW_KEYS = 32 };

static inline tree_frame *push_frame(tree *out, qty_part part)
{
    APPEND(out->frames, (tree_frame){.first = out->open.count, .part = part});
    return out->innermost = &out->frames.items[out->frames.count - 1];
}

/** The frame lasts until the next is pushed. */
static const tree_frame *pop_frame(tree *out)
{
    const tree_frame *frame = out->innermost;

    out->innermost = --out->frames.count > 0 ? out->innermost - 1 : NULL;
    return frame;
}

static SELDOM_CALLED bool fail_as_too_large(tree *out, position at)
{
    return fail(out->in, at, phrase("one object is larger than the limit of %d nodes", MOST_NODES));
}

static inline bool make_room(tree *out, size_t nodes, position at)
{
    out->store->nodes += nodes;
    return LIKELY(out->current.nodes + out->lasting.nodes <= MOST_NODES) ||
           fail_as_too_large(out, at);
}

static ALWAYS_INLINE const char *keep_text(tree *out, const char *text, size_t length)
{
    char *copy = allocated(qty_arena_allocate(&out->store->memory, length + 1));

    copy[length] = '\0';
    copy_short(copy, text, length);
    return copy;
}

/** The node that the next value fills. In a mapping, its key has made it already. */
static inline node *next_slot(tree *out)
{
    const tree_frame *parent = out->innermost;

    if (UNLIKELY(!parent || !parent->is_mapping))
        APPEND(out->open, (node){0});
    return &out->open.items[out->open.count - 1];
}

static void release_document(tree *out)
{
    qty_arena_rewind(&out->current.memory, out->first_block);
    qty_arena_release(&out->lasting.memory);
    out->current.nodes = out->lasting.nodes = out->open.count = 0;
}

/** The members of an open mapping that come before `end`, among the open nodes. */
static node members_so_far(const tree *out, const tree_frame *mapping, size_t end)
{
    return (node){.type = NODE_MAPPING,
                  .children = out->open.items + mapping->first,
                  .length = (uint32_t)(end - mapping->first),
                  .key_bits = mapping->key_bits};
}

static void hand_over(document_reader *reader, const document *found)
{
    reader->is_empty = false;
    reader->take(reader->context, found);
}

/** An item that the library is not ready for waits in the document. */
static OUT_OF_LINE void offer_item(tree *out, const tree_frame *list)
{
    const bool has_head = out->frames.count > 1;
    const node head = has_head ? members_so_far(out, list - 1, list->first - 1) : (node){0};
    const node *item = &out->open.items[out->open.count - 1];
    char api_version[QTY_TYPE_NAME_SIZE], kind[QTY_TYPE_NAME_SIZE];

    if (qty_item_is_ready(out->in->reader->trees, has_head ? &head : NULL, item, api_version,
                          kind)) {
        hand_over(out->in->reader, &(document){item, api_version, kind});
        out->open.items[list->first - 1].taken++;
        out->open.count--;
        qty_arena_rewind(&out->current.memory, out->before_item.memory);
        out->current.nodes = out->before_item.nodes;
    } else {
        out->before_item = out->current;
    }
}

static OUT_OF_LINE void finish_document(tree *out)
{
    const node *root = out->open.items;

    if (out->has_no_end_mark && qty_document_is_cut_off(out->in->reader->trees, root))
        report(out->in, root->at, NULL,
               "this list is cut off: it ends before its kind, which kubectl writes last");
    else if (!is_null(root))
        hand_over(out->in->reader, &(document){root, "", ""});
    out->has_no_end_mark = false;
    release_document(out);
}

/** Follows each value, once it is complete. */
static inline bool finish_value(tree *out)
{
    const tree_frame *parent = out->innermost;

    if (UNLIKELY(!parent))
        finish_document(out);
    else if (UNLIKELY(parent->is_list))
        offer_item(out, parent);
    return true;
}

/** Follows each value that is left out. */
static bool finish_skipped(tree *out)
{
    if (out->skipping == 1)
        out->skipping = 0;
    return true;
}

static qty_part part_of(const tree *out, const tree_frame *mapping, const char *key, size_t length)
{
    if (mapping->part == QTY_PART_WHOLE)
        return QTY_PART_WHOLE;

    const node so_far = members_so_far(out, mapping, out->open.count);

    return qty_member_part(out->in->reader->trees, &so_far, mapping->part, key, length);
}

bool tree_key(tree *out, const char *key, size_t length, position at)
{
    if (UNLIKELY(out->skipping))
        return true;

    tree_frame *mapping = out->innermost;

    out->next_part = part_of(out, mapping, key, length);
    if (out->next_part & QTY_PART_UNREAD && !out->detached) {
        out->skipping = 1;
        return true;
    }
    if (UNLIKELY(length >= BYTES_PER_NODE) && !make_room(out, length / BYTES_PER_NODE, at))
        return false;

    const uint32_t bit = key_bit(key, length);

    mapping->may_repeat |= (mapping->key_bits & bit) != 0;
    mapping->key_bits |= bit;
    APPEND(
        out->open,
        (node){.key = keep_text(out, key, length), .key_length = (uint32_t)length, .key_at = at});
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
    if (UNLIKELY(out->skipping))
        return finish_skipped(out);
    if (!make_room(out, 1 + length / BYTES_PER_NODE, at))
        return false;
    fill_slot(out, type, length, at)->text = keep_text(out, text, length);
    return finish_value(out);
}

bool tree_share(tree *out, const node *value, bool is_merged)
{
    if (UNLIKELY(out->skipping))
        return finish_skipped(out);

    node *slot = fill_slot(out, value->type, value->length, value->at);

    slot->text = value->text; /* Or its children. */
    slot->key_bits = value->key_bits;
    slot->is_merged = is_merged;
    return make_room(out, 1, value->at) && finish_value(out);
}

static qty_part next_part(tree *out)
{
    const tree_frame *parent = out->innermost;

    return !parent ? QTY_PART_DOCUMENT : parent->is_mapping ? out->next_part : parent->part;
}

bool tree_open(tree *out, node_type type, position at)
{
    if (UNLIKELY(++out->depth > DEEPEST_NESTING))
        return fail(out->in, at,
                    phrase("nesting is deeper than the limit of %d levels", DEEPEST_NESTING));
    if (UNLIKELY(out->skipping)) {
        out->skipping++;
        return true;
    }
    if (!make_room(out, 1, at))
        return false;

    const qty_part part = next_part(out);
    const node *slot = fill_slot(out, type, 0, at);
    tree_frame *frame = push_frame(out, part);

    if (type == NODE_MAPPING) {
        frame->is_mapping = true;
    } else if (!out->detached &&
               (out->depth == 1 || (out->depth == 2 && slot->key && part & QTY_PART_ITEMS))) {
        frame->is_list = true;
        out->before_item = out->current;
    }
    return true;
}

static void report_repeat(tree *out, const tree_frame *mapping, const node *earlier,
                          const node *later)
{
    source *in = out->in;

    /* A second object would otherwise replace the first. */
    if (!later->is_merged && part_of(out, mapping, later->key, later->key_length) & QTY_PART_ONCE)
        fail(in, later->key_at,
             phrase("a second \"%s\" in one object; is a --- missing?", later->key));
    else if (!in->has_failed)
        report(in, earlier->key_at, "slip/repeated-key",
               phrase("this %s is ignored: kubectl takes the one %s",
                      excerpt(earlier->key, earlier->key_length),
                      later->is_merged ? "that a later << merges in" : "that follows"));
}

/** Of a repeated key the last counts, as it does for kubectl. Returns how many members remain. */
static OUT_OF_LINE size_t drop_repeats(tree *out, const tree_frame *mapping)
{
    node *const members = &out->open.items[mapping->first];
    const size_t count = out->open.count - mapping->first;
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
                if (has_key(other, each->key, each->key_length))
                    later = other;
        if (later == each)
            members[kept++] = *each;
        else if (!each->is_merged)
            report_repeat(out, mapping, each, later);
    }
    if (count > FEW_KEYS)
        qty_symbols_release(&last);
    return kept;
}

bool tree_close(tree *out)
{
    out->depth--;
    if (UNLIKELY(out->skipping)) {
        out->skipping--;
        return finish_skipped(out);
    }

    const tree_frame *frame = pop_frame(out);
    node *children = &out->open.items[frame->first], *self = children - 1;
    const size_t count =
        UNLIKELY(frame->may_repeat) ? drop_repeats(out, frame) : out->open.count - frame->first;

    self->length = (uint32_t)count;
    self->key_bits |= frame->key_bits;
    self->children = arena_copy(&out->store->memory, children, count * sizeof *children);
    out->open.count = frame->first;
    return LIKELY(!out->in->has_failed) && finish_value(out);
}

void tree_detach(tree *out)
{
    push_frame(out, out->skipping ? QTY_PART_WHOLE : next_part(out))->skipping = out->skipping;
    out->store = &out->lasting;
    out->skipping = 0;
    out->detached++;
}

node tree_take_detached(tree *out)
{
    out->skipping = pop_frame(out)->skipping;
    out->store = --out->detached ? &out->lasting : &out->current;
    return out->open.items[--out->open.count];
}

void tree_start(tree *out, source *in)
{
    *out = (tree){.in = in, .store = &out->current};
    if (!qty_arena_grow(&out->first_block, CHUNK_SIZE))
        die_of_no_memory();
    out->current.memory = out->first_block;
}

void tree_free(tree *out)
{
    release_document(out);
    qty_arena_release(&out->first_block);
    free(out->open.items);
    free(out->frames.items);
}
