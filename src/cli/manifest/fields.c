#include "manifest/fields.h"

#include "document/scalar.h"
#include "support/text.h"

#include <stdio.h>
#include <string.h>

void wrong_type(reader *in, const node *value, const char *what, const char *expected)
{
    NOTE_AT(in, NOTE_ERROR, value, "%s must be %s, not %s", what, expected,
            describe_value(value).text);
}

const node *mapping_field(reader *in, const node *mapping, const char *key)
{
    const node *value = peek(mapping, key);

    if (!value || value->type == NODE_MAPPING)
        return value;
    wrong_type(in, value, key, "a mapping");
    return NULL;
}

static const node *list_field(reader *in, const node *mapping, const char *key, bool of_mappings)
{
    static const node empty = {.type = NODE_SEQUENCE};
    const node *list = peek(mapping, key);

    if (list && list->type != NODE_SEQUENCE)
        wrong_type(in, list, key, "a list");
    if (!list || list->type != NODE_SEQUENCE)
        return &empty;
    for (size_t i = 0; i < list->length; i++) {
        const node *element = &list->children[i];

        if (of_mappings ? element->type != NODE_MAPPING : !is_scalar(element)) {
            NOTE_AT(in, NOTE_ERROR, element, "each of %s must be %s, not %s", key,
                    of_mappings ? "a mapping" : "text", describe_value(element).text);
            return &empty;
        }
    }
    return list;
}

const node *records_field(reader *in, const node *mapping, const char *key)
{
    return list_field(in, mapping, key, true);
}

const node *texts_field(reader *in, const node *mapping, const char *key)
{
    return list_field(in, mapping, key, false);
}

static const node *text_field(reader *in, const node *mapping, const char *key)
{
    const node *value = peek(mapping, key);

    if (value && !is_scalar(value))
        wrong_type(in, value, key, "text");
    return value && is_scalar(value) && value->length > 0 ? value : NULL;
}

const char *string_field(reader *in, const node *mapping, const char *key)
{
    const node *value = text_field(in, mapping, key);

    return value ? value->text : NULL;
}

const symbol *keep_text(reader *in, const node *text)
{
    return inventory_keep(in->all, text->text, is_null(text) ? 0 : text->length);
}

const symbol *symbol_field(reader *in, const node *mapping, const char *key)
{
    const node *value = text_field(in, mapping, key);

    return value ? keep_text(in, value) : NULL;
}

bool field_is(reader *in, const node *mapping, const char *key, const char *text)
{
    const node *value = text_field(in, mapping, key);

    return value && text_is(value->text, value->length, text);
}

bool flag_field(reader *in, const node *mapping, const char *key)
{
    const node *value = peek(mapping, key);

    if (!value)
        return false;

    const scalar flag = resolve_scalar(value);

    if (flag.type != SCALAR_BOOLEAN)
        wrong_type(in, value, key, "true or false");
    return flag.type == SCALAR_BOOLEAN && flag.integer;
}

/** kubectl sends 3.0 as 3. */
static bool read_count(reader *in, const node *value, int32_t *count)
{
    const scalar number = resolve_scalar(value);
    const double real = number.type == SCALAR_INTEGER ? (double)number.integer : number.real;

    if ((number.type != SCALAR_INTEGER && number.type != SCALAR_REAL) ||
        !(real >= 0 && real <= INT32_MAX) || real != (int32_t)real)
        return false;
    *count = (int32_t)real;
    if (number.is_bare_octal)
        NOTE_AT(in, NOTE_FINDING, value, "unquoted %s is octal, and means %d",
                describe_value(value).text, (int)*count);
    return true;
}

int64_t count_field(reader *in, const node *mapping, const char *key, int64_t fallback)
{
    const node *value = peek(mapping, key);
    int32_t count;

    if (value && read_count(in, value, &count))
        return count;
    if (value)
        wrong_type(in, value, key, "a whole number from 0 to 2147483647");
    return fallback;
}

const node *percent_field(reader *in, const node *mapping, const char *key, int32_t most_percent,
                          qty_int_or_percent *out)
{
    const node *value = peek(mapping, key);
    qty_int_or_percent parsed = {0};

    if (!value)
        return NULL;
    if (read_count(in, value, &parsed.value) ||
        (is_scalar(value) && qty_percent_parse(&parsed, value->text, value->length, 0) == QTY_OK &&
         parsed.value >= 0 && parsed.value <= most_percent)) {
        *out = parsed;
        return value;
    }
    wrong_type(in, value, key,
               most_percent == 100 ? "an unquoted count or a percentage up to 100%"
                                   : "an unquoted count or a percentage");
    return NULL;
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const node *)a)->key, ((const node *)b)->key);
}

void distinct_entries(reader *in, const node *mapping)
{
    in->entries.count = 0;
    for (size_t i = 0; i < mapping->length; i++)
        APPEND(in->entries, mapping->children[i]);
    SORT(in->entries, compare_keys);
}

void add_pair(reader *in, const char *key, const char *value)
{
    put_bytes(&in->packed, key, strlen(key) + 1);
    put_bytes(&in->packed, value, strlen(value) + 1);
}

pairs keep_pairs(reader *in)
{
    const pairs kept = {inventory_keep(in->all, in->packed.items, in->packed.count)};

    in->packed.count = 0;
    return kept;
}

pairs labels_field(reader *in, const node *mapping, const char *key)
{
    const node *labels = mapping_field(in, mapping, key);

    if (!labels)
        return (pairs){0};
    distinct_entries(in, labels);
    for (size_t i = 0; i < in->entries.count; i++) {
        const node *label = &in->entries.items[i];

        if (is_scalar(label))
            add_pair(in, label->key, is_null(label) ? "" : label->text);
        else
            wrong_type(in, label, "a label", "text");
    }
    return keep_pairs(in);
}
