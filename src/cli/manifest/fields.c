#include "manifest/fields.h"

#include "support/text.h"
#include "yaml/scalar.h"

#include <stdio.h>
#include <string.h>

phrase describe_value(const node *value)
{
    phrase result;

    if (!is_scalar(value))
        return value->type == NODE_MAPPING ? (phrase){"a mapping"} : (phrase){"a list"};
    if (is_null(value))
        return (phrase){"null"};
    snprintf(result.text, sizeof result.text,
             resolve_scalar(value).type == SCALAR_TEXT ? "the text \"%.300s\"" : "%.300s",
             excerpt(value->text, value->length).text);
    return result;
}

void wrong_type(reader *in, const node *value, const char *what, const char *expected)
{
    NOTE_AT(in, NOTE_ERROR, value, "%s must be %s, not %s", what, expected,
            describe_value(value).text);
}

/** The last entry with this key before `end`, or NULL. */
static const entry *find_entry(const node *mapping, const entry *end, const char *key)
{
    const size_t length = strlen(key);

    while (end > mapping->entries) {
        end--;
        if (end->key->length == length && memcmp(end->key->text, key, length) == 0)
            return end;
    }
    return NULL;
}

static const entry *last_entry(const node *mapping, const char *key)
{
    if (!mapping || mapping->type != NODE_MAPPING)
        return NULL;
    return find_entry(mapping, mapping->entries + mapping->length, key);
}

static const node *value_of(const entry *found)
{
    return found && !is_null(found->value) ? found->value : NULL;
}

const node *peek(const node *mapping, const char *key)
{
    return value_of(last_entry(mapping, key));
}

static void warn_if_lost(reader *in, const entry *earlier, const entry *later)
{
    if (earlier && !earlier->is_merged)
        NOTE_AT(in, NOTE_WARNING, earlier->key, "this %s is ignored: kubectl takes the one %s",
                excerpt(earlier->key->text, earlier->key->length).text,
                later->is_merged ? "that a later << merges in" : "that follows");
}

const node *any_field(reader *in, const node *mapping, const char *key)
{
    const entry *found = last_entry(mapping, key);

    if (found)
        warn_if_lost(in, find_entry(mapping, found, key), found);
    return value_of(found);
}

const node *mapping_field(reader *in, const node *mapping, const char *key)
{
    const node *value = any_field(in, mapping, key);

    if (!value || value->type == NODE_MAPPING)
        return value;
    wrong_type(in, value, key, "a mapping");
    return NULL;
}

static const node *list_field(reader *in, const node *mapping, const char *key, bool of_mappings)
{
    static const node empty = {.type = NODE_SEQUENCE};
    const node *list = any_field(in, mapping, key);

    if (list && list->type != NODE_SEQUENCE)
        wrong_type(in, list, key, "a list");
    if (!list || list->type != NODE_SEQUENCE)
        return &empty;
    for (size_t i = 0; i < list->length; i++) {
        const node *element = list->entries[i].value;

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
    const node *value = any_field(in, mapping, key);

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
    const node *value = any_field(in, mapping, key);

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
    const node *value = any_field(in, mapping, key);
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
    const node *value = any_field(in, mapping, key);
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

static int compare_keys(const node *a, const node *b)
{
    const int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);

    return order ? order : (a->length > b->length) - (a->length < b->length);
}

/** Sorts by key, and keeps the order of equal keys, which qsort would not. */
static void merge_sort(entry *entries, size_t count, entry *spare)
{
    const size_t half = count / 2;

    if (count < 2)
        return;
    merge_sort(entries, half, spare);
    merge_sort(entries + half, count - half, spare);
    memcpy(spare, entries, half * sizeof *spare);
    for (size_t left = 0, right = half; left < half;) {
        entry *next = &entries[left + right - half];

        if (right < count && compare_keys(entries[right].key, spare[left].key) < 0)
            *next = entries[right++];
        else
            *next = spare[left++];
    }
}

void distinct_entries(reader *in, const node *mapping)
{
    const size_t count = mapping->length;
    entry *sorted = reserve(in->entries.items, &in->entries.capacity, 2 * count, sizeof *sorted);

    in->entries.items = sorted;
    in->entries.count = 0;
    memcpy(sorted, mapping->entries, count * sizeof *sorted);
    merge_sort(sorted, count, sorted + count);
    for (size_t i = 0; i < count; i++) {
        if (i + 1 < count && compare_keys(sorted[i].key, sorted[i + 1].key) == 0)
            warn_if_lost(in, &sorted[i], &sorted[i + 1]);
        else
            sorted[in->entries.count++] = sorted[i];
    }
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
        const entry *label = &in->entries.items[i];

        if (is_scalar(label->value))
            add_pair(in, label->key->text, is_null(label->value) ? "" : label->value->text);
        else
            wrong_type(in, label->value, "a label", "text");
    }
    return keep_pairs(in);
}
