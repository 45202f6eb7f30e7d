/* Finding fields through the host's callbacks, and naming them in findings. */
#include "object/fields.h"

enum { LONGEST_FIELD_NAME = 63 };

typed_node qty_with_odd_type(reading *in, const void *node, qty_value_type type)
{
    if (type != QTY_VALUE_FAILED)
        return (typed_node){.node = node, .type = QTY_VALUE_OTHER};
    succeeds(&in->out, QTY_ERROR_ARGUMENT);
    return (typed_node){0};
}

void qty_ask_if_failed(reading *in, const void *node)
{
    if (in->host->type(in->host->context, node) == QTY_VALUE_FAILED)
        succeeds(&in->out, QTY_ERROR_ARGUMENT);
}

field qty_any_root(reading *in, const void *node)
{
    return as_root(in, with_type(in, node));
}

field qty_root(reading *in, const void *node)
{
    field root = qty_any_root(in, node);

    expect_type(&root, QTY_VALUE_OBJECT, "a mapping");
    return root;
}

typed_node qty_look_up(reading *in, const void *object, const char *name, size_t length)
{
    const typed_node found =
        with_type(in, in->host->member(in->host->context, object, name, length));

    return found.type == QTY_VALUE_NULL ? (typed_node){0} : found;
}

typed_node qty_follow_path(const field *parent, const char *path)
{
    typed_node found = node_of_field(parent);
    const char *name = path;

    for (const char *dot; (dot = strchr(name, '.')); name = dot + 1) {
        char step[LONGEST_FIELD_NAME + 1];

        memcpy(step, name, (size_t)(dot - name));
        step[dot - name] = '\0';
        found = qty_look_up(parent->in, found.node, step, (size_t)(dot - name));
        if (found.type != QTY_VALUE_OBJECT) {
            field wrong = child_of(parent, found, path, (size_t)(dot - path));

            expect_type(&wrong, QTY_VALUE_OBJECT, "a mapping");
            return (typed_node){0};
        }
    }
    return qty_look_up(parent->in, found.node, name, strlen(name));
}

bool qty_next(const field *parent, field *item)
{
    return next_item(parent, item);
}

bool qty_step_to_object(const field *parent, field *item)
{
    while (next_item(parent, item)) {
        if (LIKELY(item->type == QTY_VALUE_OBJECT))
            return true;
        qty_wrong_type(item, "a mapping");
    }
    return false;
}

slice qty_text(const field *value)
{
    if (has_text(value->type))
        return node_text(value->in, value->node);
    if (value->type != QTY_VALUE_NULL)
        qty_wrong_type(value, "text");
    return (slice){"", 0};
}

slice qty_child_text(const field *parent, typed_node found, const char *path)
{
    if (LIKELY(has_text(found.type)))
        return node_text(parent->in, found.node);
    qty_wrong_child(parent, found, path, "text");
    return (slice){"", 0};
}

code_set qty_waivers_in(const field *annotations)
{
    const field value = qty_member(annotations, "libquantity/ignore");
    const slice text = qty_text(&value);

    return text.length > 0 ? qty_codes_named(text.text, text.length) : (code_set){0};
}

const void *qty_kept_node(const field *value)
{
    const qty_reader *host = value->in->host;
    kept_nodes *all = value->in->kept;

    while (!value->node && value->parent)
        value = value->parent;
    if (!value->node || (all && !has_memory(&value->in->out, RESERVE_POINTERS(*all, 1))))
        return NULL;

    const void *kept = host->keep ? host->keep(host->context, value->node) : value->node;

    if (!kept)
        qty_ask_if_failed(value->in, value->node);
    else if (all)
        all->items[all->count++] = kept;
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
    if (value->type == QTY_VALUE_OTHER)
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

void qty_wrong_child(const field *parent, typed_node found, const char *path, const char *expected)
{
    const field value = child_of(parent, found, path, strlen(path));

    qty_wrong_type(&value, expected);
}
