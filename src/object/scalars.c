/* Fields of text, flags and counts. */
#include "object/amounts.h"

const char *qty_keep_text(reading *in, arena *pool, slice text)
{
    const char *copy = text.length > 0 ? qty_arena_copy(pool, text.text, text.length) : "";

    return has_memory(&in->out, copy) ? copy : "";
}

bool qty_flag(const field *value, bool otherwise)
{
    if (value->type == QTY_VALUE_BOOLEAN)
        return *qty_text(value).text == 't';
    if (value->node)
        qty_wrong_type(value, "true or false");
    return otherwise;
}

/** kubectl sends 3.0 as 3. */
static bool read_count(int32_t *count, const field *value)
{
    qty_quantity number = {0};
    int64_t whole = -1;

    if (value->type != QTY_VALUE_NUMBER)
        return false;

    const slice text = qty_text(value);

    if (qty_parse_number(&number, text, 0) == QTY_OK)
        qty_as_int64(&number, &whole);
    qty_clear(&number);
    if (whole < 0 || whole > INT32_MAX)
        return false;
    *count = (int32_t)whole;
    if (qty_is_misleading_octal(text))
        qty_report_at(value, SLIP_OCTAL, "unquoted %s is octal, and means %lld",
                      qty_value_phrase(value).text, (long long)whole);
    return true;
}

int64_t qty_count(const field *value, int64_t otherwise)
{
    int32_t count;

    if (read_count(&count, value))
        return count;
    if (value->node)
        qty_wrong_type(value, "a whole number from 0 to 2147483647");
    return otherwise;
}

static bool read_percentage(qty_int_or_percent *out, const field *value, int32_t most_percent)
{
    const slice text = value->type == QTY_VALUE_STRING ? qty_text(value) : (slice){"", 0};

    return qty_percent_parse(out, text.text, text.length, 0) == QTY_OK && out->value >= 0 &&
           out->value <= most_percent;
}

bool qty_read_percent(qty_int_or_percent *out, const field *value, int32_t most_percent)
{
    qty_int_or_percent found = {0};

    if (read_count(&found.value, value) || read_percentage(&found, value, most_percent)) {
        *out = found;
        return true;
    }
    if (value->node)
        qty_wrong_type(value, most_percent == 100 ? "an unquoted count or a percentage up to 100%"
                                                  : "an unquoted count or a percentage");
    return false;
}
