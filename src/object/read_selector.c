/* Reads label selectors. */
#include <stdlib.h>

#include "object/readers.h"
#include "object/scheduling.h"

name_list qty_read_names(const field *parent, const char *path, arena *pool)
{
    const field list = qty_array_field(parent, path);
    const size_t count = qty_item_count(&list);
    name_list found = {0};

    if (count > 0 && ALLOCATE(found.items, count, list.in, pool))
        for (field item = {0}; found.count < count && qty_next(&list, &item);)
            found.items[found.count++] = qty_keep_text(list.in, pool, qty_text(&item));
    return found;
}

void qty_read_values(requirement *out, const field *expression, arena *pool)
{
    const name_list values = qty_read_names(expression, "values", pool);

    out->values = values.items;
    out->value_count = values.count;
}

requirement qty_read_expression(const field *expression, const char *key_name, arena *pool)
{
    static const char *const operators[] = {"In", "NotIn", "Exists", "DoesNotExist", NULL};
    const slice written = qty_text_field(expression, "operator");
    const int match = qty_word_index(written.text, written.length, operators);
    requirement found = {qty_kept_field(expression, key_name, pool),
                         match < 0 ? MATCH_IN : (match_operator)match, NULL, 0};

    if (match < 0 || !*found.key)
        qty_report_at(
            expression, INVALID_TYPE,
            "an expression needs a %s, and the operator In, NotIn, Exists or DoesNotExist",
            key_name);
    qty_read_values(&found, expression, pool);
    return found;
}

selector qty_read_expressions(const field *parent, const char *key_name, size_t spare, arena *pool)
{
    const field list = qty_array_field(parent, "matchExpressions");
    const size_t count = qty_item_count(&list);
    selector found = {qty_arena_allocate(pool, (count + spare) * sizeof *found.items), 0};

    if (has_memory(&list.in->out, found.items))
        for (field item = {0}; found.count < count && qty_next_object(&list, &item);)
            found.items[found.count++] = qty_read_expression(&item, key_name, pool);
    return found;
}

static int by_key(const void *a, const void *b)
{
    return strcmp(((const requirement *)a)->key, ((const requirement *)b)->key);
}

selector qty_read_wanted_labels(const field *labels, size_t spare, arena *pool)
{
    const size_t count = qty_item_count(labels);
    const char **values = NULL;
    selector found = {0};

    if (count + spare == 0 || !ALLOCATE(values, count, labels->in, pool) ||
        !ALLOCATE(found.items, count + spare, labels->in, pool))
        return found;
    for (field item = {0}; found.count < count && qty_next(labels, &item); found.count++) {
        const char *key = qty_keep_text(labels->in, pool, (slice){item.key, item.key_length});

        values[found.count] = qty_keep_text(labels->in, pool, qty_text(&item));
        found.items[found.count] = (requirement){key, MATCH_IN, &values[found.count], 1};
    }
    qsort(found.items, found.count, sizeof *found.items, by_key);
    return found;
}

selector qty_read_label_selector(const field *source, arena *pool)
{
    const field labels = qty_object_field(source, "matchLabels");
    const field expressions = qty_array_field(source, "matchExpressions");
    size_t spare = qty_item_count(&expressions);
    selector found = qty_read_wanted_labels(&labels, spare, pool);

    for (field item = {0}; found.items && spare > 0 && qty_next_object(&expressions, &item);
         spare--)
        found.items[found.count++] = qty_read_expression(&item, "key", pool);
    return found;
}
