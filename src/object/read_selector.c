#include "object/readers.h"

void qty_read_values(requirement *out, const field *expression, arena *pool)
{
    const field values = qty_array_field(expression, "values");
    const size_t count = qty_item_count(&values);

    out->values = qty_arena_allocate(pool, count * sizeof *out->values);
    if (has_memory(&values.in->out, out->values))
        for (field value = {0}; out->value_count < count && qty_next(&values, &value);)
            out->values[out->value_count++] = qty_keep_text(values.in, pool, qty_text(&value));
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
