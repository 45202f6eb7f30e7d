/* Typed access to the host's tree. A field that is null is absent, and so is all that lies within
 * an absent one. A field of the wrong type draws a finding, and then reads as absent. */
#ifndef OBJECT_FIELDS_H
#define OBJECT_FIELDS_H

#include <quantity/objects.h>
#include <quantity/percent.h>

#include "base/arena.h"
#include "base/compiler.h"
#include "kube/report.h"
#include "object/node_head.h"

struct qty_reader {
    void *context;
    qty_type_callback *type;
    qty_member_callback *member;
    qty_element_callback *element;
    qty_text_callback *text;
    qty_keep_callback *keep;
    uint32_t parse_flags;
    bool forgets_parts, has_heads;
};

/** What the host's `keep` has given. */
typedef VECTOR(const void *) kept_nodes;

/** One call's walk over a tree. Set `host` and `out.findings`, and zero the rest. */
typedef struct {
    const qty_reader *host;
    report out;
    /** Unless it is NULL, it takes each node that is kept, for whoever will let them go. */
    kept_nodes *kept;
    /** Refuses an amount that is negative, or so large that a total could pass the limit. */
    bool bounds_amounts;
    /** Looks for every refusal, even where nobody takes the findings. */
    bool is_for_verdict;
    /** Keeps no nodes for later findings. */
    bool forgets_nodes;
} reading;

/** A place in the tree. It points to its parent, which must outlive it. */
typedef struct field {
    reading *in;
    const void *node;  /**< NULL where the field is absent. */
    uint32_t key_bits; /**< Has the key_bit of each member that it may have. */
    uint8_t type;      /**< A qty_value_type. */
    bool is_lenient;   /**< See leniently. */
    const struct field *parent;
    const char *key; /**< NULL for an element of an array. */
    size_t key_length;
    size_t visited; /**< With qty_next: one more than its index. Otherwise 0. */
} field;

/** Text that lasts until the next is asked for. It has no NUL, and is "" for an absent field. */
typedef struct {
    const char *text;
    size_t length;
} slice;

/** The root of an object. */
field qty_root(reading *in, const void *node);

/** A root of any type. */
field qty_any_root(reading *in, const void *node);

/** The same field, for a part that no answer depends on: what would be a fatal finding in it, or
    in any field reached from it, is only an error. */
static inline field leniently(const field *value)
{
    field copy = *value;

    copy.is_lenient = true;
    return copy;
}

/** The first members of a field. */
typedef struct {
    const void *node;
    uint32_t key_bits;
    uint8_t type;
} typed_node;

static inline typed_node node_of_field(const field *value)
{
    return (typed_node){value->node, value->key_bits, value->type};
}

/** A node of which the host has named no type that JSON has. If it has failed, the node is absent,
    and the reading fails. */
SELDOM_CALLED typed_node qty_with_odd_type(reading *in, const void *node, qty_value_type type);

static inline typed_node with_type(reading *in, const void *node)
{
    if (!node)
        return (typed_node){0};
    if (in->host->has_heads && LIKELY(head_of_node(node).type != UNTYPED_NODE))
        return (typed_node){node, head_of_node(node).key_bits, head_of_node(node).type};

    const qty_value_type type = in->host->type(in->host->context, node);

    if (type < QTY_VALUE_NULL || type > QTY_VALUE_OBJECT)
        return qty_with_odd_type(in, node, type);
    return (typed_node){node, head_for(type).key_bits, (uint8_t)type};
}

/** For a node of which a callback has given NULL. */
void qty_ask_if_failed(reading *in, const void *node);

static inline bool has_text(qty_value_type type)
{
    return type > QTY_VALUE_NULL && type <= QTY_VALUE_STRING;
}

/** Of a node that has_text. */
static inline slice node_text(reading *in, const void *node)
{
    size_t length = 0;
    const char *text = in->host->text(in->host->context, node, &length);

    if (LIKELY(text))
        return (slice){text, length};
    qty_ask_if_failed(in, node);
    return (slice){"", 0};
}

/* The steps of qty_member and qty_field. The parent is an object, and a null is absent. */
typed_node qty_look_up(reading *in, const void *object, const char *name, size_t length);
typed_node qty_follow_path(const field *parent, const char *path);

static inline bool may_have(const field *parent, const char *name, size_t length)
{
    return parent->key_bits & key_bit(name, length);
}

static inline field as_root(reading *in, typed_node found)
{
    return (field){.in = in, .node = found.node, .key_bits = found.key_bits, .type = found.type};
}

static inline field child_of(const field *parent, typed_node found, const char *key, size_t length)
{
    return (field){parent->in, found.node, found.key_bits, found.type, parent->is_lenient,
                   parent,     key,        length,         0};
}

/* Most fields are absent, and most names are constants that the compiler can measure: so these
   are inline. */

/** A member whose name may hold dots, such as a label. `name` must outlive the field. */
static inline field qty_member(const field *parent, const char *name)
{
    const size_t length = strlen(name);
    typed_node found = {0};

    if (may_have(parent, name, length))
        found = qty_look_up(parent->in, parent->node, name, length);
    return child_of(parent, found, name, length);
}

static inline typed_node find_field(const field *parent, const char *path)
{
    const char *dot = strchr(path, '.');
    const size_t length = dot ? (size_t)(dot - path) : strlen(path);

    if (!may_have(parent, path, length))
        return (typed_node){0};
    return dot ? qty_follow_path(parent, path)
               : qty_look_up(parent->in, parent->node, path, length);
}

/** A field of any type. `path` is static text, and may go through objects: "spec.template". */
static inline field qty_field(const field *parent, const char *path)
{
    return child_of(parent, find_field(parent, path), path, strlen(path));
}

static inline bool has_member(const field *parent, const char *name)
{
    return qty_member(parent, name).node;
}

SELDOM_CALLED void qty_wrong_type(const field *value, const char *expected);

/** Whether a field has the type. One that has another draws a finding, and becomes absent. */
static inline bool expect_type(field *value, qty_value_type type, const char *expected)
{
    if (value->node && value->type != type) {
        qty_wrong_type(value, expected);
        value->node = NULL;
        value->key_bits = 0;
        value->type = QTY_VALUE_NULL;
    }
    return value->node;
}

/** The same finding, on a field that need not be put together for it. */
SELDOM_CALLED void qty_wrong_child(const field *parent, typed_node found, const char *path,
                                   const char *expected);

static inline field typed_field(const field *parent, const char *path, qty_value_type type,
                                const char *expected)
{
    typed_node found = find_field(parent, path);

    if (UNLIKELY(found.node && found.type != type)) {
        qty_wrong_child(parent, found, path, expected);
        found = (typed_node){0};
    }
    return child_of(parent, found, path, strlen(path));
}

static inline field qty_object_field(const field *parent, const char *path)
{
    return typed_field(parent, path, QTY_VALUE_OBJECT, "a mapping");
}

static inline field qty_array_field(const field *parent, const char *path)
{
    return typed_field(parent, path, QTY_VALUE_ARRAY, "a list");
}

/** Steps `item`, which starts as zeros, through an array or an object. Null items are visited too,
    with their node. An item's key lasts until the next step through anything. */
bool qty_next(const field *parent, field *item);

/** qty_next without a call, for the loops in which a reading spends its time. */
static inline bool next_item(const field *parent, field *item)
{
    const qty_reader *host = parent->in->host;
    const char *key = "";
    size_t length = 0;

    if (parent->type != QTY_VALUE_ARRAY && parent->type != QTY_VALUE_OBJECT)
        return false;
    if (item->visited == 0)
        *item = child_of(parent, (typed_node){0}, NULL, 0);

    const typed_node found =
        with_type(parent->in, host->element(host->context, parent->node, item->visited++,
                                            item->node, &key, &length));

    item->node = found.node;
    item->key_bits = found.key_bits;
    item->type = found.type;
    if (found.node && parent->type == QTY_VALUE_OBJECT) {
        item->key = key ? key : "";
        item->key_length = length;
    }
    return found.node != NULL;
}

/** qty_next through an array of objects. */
bool qty_step_to_object(const field *parent, field *item);

static inline bool qty_next_object(const field *parent, field *item)
{
    return parent->node && qty_step_to_object(parent, item);
}

/** The number of items. */
static inline size_t qty_item_count(const field *parent)
{
    size_t count = 0;

    if (parent->node)
        for (field item = {0}; qty_next(parent, &item);)
            count++;
    return count;
}

/** The text of any scalar. */
slice qty_text(const field *value);

/** qty_text of a field that is present. */
slice qty_child_text(const field *parent, typed_node found, const char *path);

static inline slice qty_text_field(const field *parent, const char *path)
{
    const typed_node found = find_field(parent, path);

    return found.node ? qty_child_text(parent, found, path) : (slice){"", 0};
}

static inline bool qty_field_is(const field *parent, const char *path, const char *text)
{
    const slice found = qty_text_field(parent, path);

    return text_is(found.text, found.length, text);
}

/** The text of a member that is a scalar. Any other is "", and draws no finding. */
static inline slice qty_peek_text(const field *parent, const char *name)
{
    const field value = qty_member(parent, name);

    return has_text(value.type) ? qty_text(&value) : (slice){"", 0};
}

/** A NUL-terminated copy. Never NULL: "" where there is no memory, which the reading records. */
const char *qty_keep_text(reading *in, arena *pool, slice text);

static inline const char *qty_kept_field(const field *parent, const char *path, arena *pool)
{
    return qty_keep_text(parent->in, pool, qty_text_field(parent, path));
}

bool qty_flag(const field *value, bool otherwise);

static inline bool qty_flag_field(const field *parent, const char *path, bool otherwise)
{
    const field value = qty_field(parent, path);

    return value.node ? qty_flag(&value, otherwise) : otherwise;
}

/** A whole number from 0 to INT32_MAX. */
int64_t qty_count(const field *value, int64_t otherwise);

static inline int64_t qty_count_field(const field *parent, const char *path, int64_t otherwise)
{
    const field value = qty_field(parent, path);

    return value.node ? qty_count(&value, otherwise) : otherwise;
}

/** Whether `value` is a count, or a percentage up to `most_percent`; if so, sets `out`. */
bool qty_read_percent(qty_int_or_percent *out, const field *value, int32_t most_percent);

/** The codes that an object waives with its annotation `libquantity/ignore`. */
code_set qty_waivers_in(const field *annotations);

/** What findings carry for a field, or for the nearest one around it that is present. */
const void *qty_kept_node(const field *value);

phrase qty_path(const field *value);
place qty_place(const field *value);

/** What a value is, for a message: "a list", or its text. */
phrase qty_value_phrase(const field *value);

SELDOM_CALLED FORMATS(3) void qty_report_at(const field *value, finding_code code,
                                            const char *format, ...);

#endif
