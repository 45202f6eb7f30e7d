/* Finding fields through the host's callbacks, and naming them in findings. */
#include "object/fields.h"

enum { LONGEST_FIELD_NAME = 63 };

static void point_at(field *value, const void *node)
{
    const qty_reader *host = value->in->host;

    value->node = node;
    value->type = node ? host->type(host->context, node) : QTY_VALUE_NULL;
}

/** Makes a field absent unless it has the type. */
static bool expect(field *value, qty_value_type type, const char *expected)
{
    if (value->type == type)
        return true;
    if (value->node)
        qty_wrong_type(value, expected);
    point_at(value, NULL);
    return false;
}

field qty_root(reading *in, const void *node)
{
    field root = {.in = in};

    point_at(&root, node);
    expect(&root, QTY_VALUE_OBJECT, "a mapping");
    return root;
}

/** Moves `value`, an object or absent, to its member. */
static void enter(field *value, const char *name, size_t length)
{
    const qty_reader *host = value->in->host;

    point_at(value, value->type == QTY_VALUE_OBJECT
                        ? host->member(host->context, value->node, name, length)
                        : NULL);
    if (value->type == QTY_VALUE_NULL)
        value->node = NULL;
}

static field child_of(const field *parent, const char *key)
{
    return (field){parent->in, parent->node, parent->type, parent->is_lenient,
                   parent,     key,          strlen(key),  0};
}

field qty_member(const field *parent, const char *name)
{
    field value = child_of(parent, name);

    enter(&value, name, value.key_length);
    return value;
}

field qty_field(const field *parent, const char *path)
{
    field value = child_of(parent, path);
    const char *name = path, *end = path + value.key_length;

    for (const char *dot; (dot = strchr(name, '.')); name = dot + 1) {
        char step[LONGEST_FIELD_NAME + 1] = "";

        memcpy(step, name, (size_t)(dot - name));
        enter(&value, step, (size_t)(dot - name));
        value.key_length = (size_t)(dot - path);
        expect(&value, QTY_VALUE_OBJECT, "a mapping");
    }
    value.key_length = (size_t)(end - path);
    enter(&value, name, (size_t)(end - name));
    return value;
}

field qty_object_field(const field *parent, const char *path)
{
    field value = qty_field(parent, path);

    expect(&value, QTY_VALUE_OBJECT, "a mapping");
    return value;
}

field qty_array_field(const field *parent, const char *path)
{
    field value = qty_field(parent, path);

    expect(&value, QTY_VALUE_ARRAY, "a list");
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

    if (value->type > QTY_VALUE_NULL && value->type <= QTY_VALUE_STRING)
        found.text = host->text(host->context, value->node, &found.length);
    else if (value->type != QTY_VALUE_NULL)
        qty_wrong_type(value, "text");
    return found.text ? found : (slice){"", 0};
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
    return value->node && host->keep ? host->keep(host->context, value->node) : value->node;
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
