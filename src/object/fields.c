/* Finding fields through the host's callbacks, and naming them in findings. */
#include "object/fields.h"

enum { LONGEST_FIELD_NAME = 63 };

/** Whether the host has failed at a node, which then fails the reading. */
static bool has_failed(reading *in, qty_value_type type)
{
    return type == QTY_VALUE_FAILED && !succeeds(&in->out, QTY_ERROR_ARGUMENT);
}

/** For a callback that gave NULL, which may mean that it failed. */
static void ask_again(const field *value)
{
    const qty_reader *host = value->in->host;

    has_failed(value->in, host->type(host->context, value->node));
}

static inline void point_at(field *value, const void *node)
{
    const qty_reader *host = value->in->host;

    value->node = node;
    value->type = node ? host->type(host->context, node) : QTY_VALUE_NULL;
    if (has_failed(value->in, value->type)) {
        value->node = NULL;
        value->type = QTY_VALUE_NULL;
    }
}

void qty_refuse_type(field *value, const char *expected)
{
    qty_wrong_type(value, expected);
    value->node = NULL;
    value->type = QTY_VALUE_NULL;
}

field qty_any_root(reading *in, const void *node)
{
    field root = {.in = in};

    point_at(&root, node);
    return root;
}

field qty_root(reading *in, const void *node)
{
    field root = qty_any_root(in, node);

    expect_type(&root, QTY_VALUE_OBJECT, "a mapping");
    return root;
}

/** Moves `value`, an object, to its member. */
static inline void enter(field *value, const char *name, size_t length)
{
    const qty_reader *host = value->in->host;

    point_at(value, host->member(host->context, value->node, name, length));
    if (value->type == QTY_VALUE_NULL)
        value->node = NULL;
}

/** Sets `value` to a child of `parent` that is still at the parent's node. It is absent, and the
    result false, unless that is an object. */
static inline bool start_child(field *value, const field *parent, const char *key, size_t length)
{
    const bool is_object = parent->type == QTY_VALUE_OBJECT;

    *value = (field){.in = parent->in,
                     .node = is_object ? parent->node : NULL,
                     .is_lenient = parent->is_lenient,
                     .parent = parent,
                     .key = key,
                     .key_length = length};
    return is_object;
}

field qty_member_of(const field *parent, const char *name, size_t length)
{
    field value;

    if (start_child(&value, parent, name, length))
        enter(&value, name, length);
    return value;
}

field qty_field_within(const field *parent, const char *path, size_t length)
{
    const char *name = path;
    field value;
    bool is_object = start_child(&value, parent, path, length);

    for (const char *dot; is_object && (dot = strchr(name, '.')); name = dot + 1) {
        char step[LONGEST_FIELD_NAME + 1];

        memcpy(step, name, (size_t)(dot - name));
        step[dot - name] = '\0';
        enter(&value, step, (size_t)(dot - name));
        value.key_length = (size_t)(dot - path);
        is_object = expect_type(&value, QTY_VALUE_OBJECT, "a mapping");
    }
    value.key_length = length;
    if (is_object)
        enter(&value, name, length - (size_t)(name - path));
    return value;
}

bool qty_next(const field *parent, field *item)
{
    const qty_reader *host = parent->in->host;
    const void *previous = item->node;
    const size_t index = item->visited;

    if (parent->type != QTY_VALUE_ARRAY && parent->type != QTY_VALUE_OBJECT)
        return false;
    *item = (field){
        .in = parent->in, .is_lenient = parent->is_lenient, .parent = parent, .visited = index + 1};
    point_at(item, host->element(host->context, parent->node, index, previous, &item->key,
                                 &item->key_length));
    if (parent->type == QTY_VALUE_ARRAY)
        item->key = NULL;
    else if (!item->key)
        item->key = "";
    return item->node != NULL;
}

bool qty_next_object(const field *parent, field *item)
{
    while (qty_next(parent, item)) {
        if (item->type == QTY_VALUE_OBJECT)
            return true;
        qty_wrong_type(item, "a mapping");
    }
    return false;
}

size_t qty_item_count(const field *parent)
{
    size_t count = 0;

    for (field item = {0}; qty_next(parent, &item);)
        count++;
    return count;
}

slice qty_text(const field *value)
{
    const qty_reader *host = value->in->host;
    slice found = {0};

    if (value->type > QTY_VALUE_NULL && value->type <= QTY_VALUE_STRING) {
        found.text = host->text(host->context, value->node, &found.length);
        if (!found.text)
            ask_again(value);
    } else if (value->type != QTY_VALUE_NULL) {
        qty_wrong_type(value, "text");
    }
    return found.text ? found : (slice){"", 0};
}

slice qty_peek_text(const field *parent, const char *name)
{
    const field value = qty_member(parent, name);

    return value.type > QTY_VALUE_NULL && value.type <= QTY_VALUE_STRING ? qty_text(&value)
                                                                         : (slice){"", 0};
}

code_set qty_read_waivers(const field *metadata)
{
    const field annotations = qty_field(metadata, "annotations");
    const field value = qty_member(&annotations, "libquantity/ignore");
    const slice text = qty_text(&value);

    return qty_codes_named(text.text, text.length);
}

const void *qty_kept_node(const field *value)
{
    const qty_reader *host = value->in->host;

    while (!value->node && value->parent)
        value = value->parent;
    if (!value->node || !host->keep)
        return value->node;

    const void *kept = host->keep(host->context, value->node);

    if (!kept)
        ask_again(value);
    return kept;
}

phrase qty_path(const field *value)
{
    if (!value->parent)
        return (phrase){""};

    const phrase around = qty_path(value->parent);

    if (!value->key)
        return qty_phrase("%s[%zu]", around.text, value->visited - 1);

    const phrase key = qty_excerpt(value->key, value->key_length);

    if (value->visited)
        return qty_phrase("%s[%s]", around.text, key.text);
    return qty_phrase("%s%s%s", around.text, around.text[0] ? "." : "", key.text);
}

place qty_place(const field *value)
{
    return (place){qty_kept_node(value), qty_path(value)};
}

phrase qty_value_phrase(const field *value)
{
    if (value->type == QTY_VALUE_NULL)
        return (phrase){"null"};
    if (value->type == QTY_VALUE_ARRAY || value->type == QTY_VALUE_OBJECT)
        return value->type == QTY_VALUE_ARRAY ? (phrase){"a list"} : (phrase){"a mapping"};
    if (value->type < QTY_VALUE_NULL || value->type > QTY_VALUE_STRING)
        return (phrase){"a value that JSON cannot hold"};

    const slice written = qty_text(value);
    const phrase text = qty_excerpt(written.text, written.length);

    return value->type == QTY_VALUE_STRING ? qty_phrase("the text \"%s\"", text.text) : text;
}

/** The last name in a field's path. */
static phrase subject_of(const field *value)
{
    if (!value->parent)
        return (phrase){"a Kubernetes object"};
    if (!value->key)
        return qty_phrase("each of %s", subject_of(value->parent).text);

    size_t start = value->visited ? 0 : value->key_length;

    while (start > 0 && value->key[start - 1] != '.')
        start--;
    return qty_excerpt(value->key + start, value->key_length - start);
}

void qty_report_at(const field *value, finding_code code, const char *format, ...)
{
    const place where = qty_place(value);
    va_list arguments;

    va_start(arguments, format);
    qty_record(&value->in->out, code, value->is_lenient, &where,
               qty_phrase_of(format, arguments).text);
    va_end(arguments);
}

void qty_wrong_type(const field *value, const char *expected)
{
    qty_report_at(value, INVALID_TYPE, "%s must be %s, not %s", subject_of(value).text, expected,
                  qty_value_phrase(value).text);
}
