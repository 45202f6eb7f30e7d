/* Making, copying and releasing quantities. */
#include "number/wide.h"

qty_status qty_from_scaled(qty_quantity *out, int64_t value, int32_t scale, qty_format format)
{
    if (!is_format(format))
        return QTY_ERROR_ARGUMENT;
    return qty_storage_set(out, (int64_amount){value, scale}, format);
}

qty_status qty_from_int64(qty_quantity *out, int64_t value, qty_format format)
{
    return qty_from_scaled(out, value, 0, format);
}

qty_status qty_from_milli(qty_quantity *out, int64_t value, qty_format format)
{
    return qty_from_scaled(out, value, MILLI_SCALE, format);
}

/** Finds up to 15 digits, with up to 9 places, that read back as `value`. No two such numbers share
    a double, so these are the shortest. */
static bool find_few_digits(int64_amount *amount, double value)
{
    for (int32_t places = 0; DOUBLES_ROUND_ONCE && places <= -NANO_SCALE; places++) {
        const double power = (double)power_of_ten((uint32_t)places);
        const double scaled = value * power;

        if (scaled <= -1e15 || scaled >= 1e15)
            break;
        *amount = (int64_amount){(int64_t)(scaled < 0 ? scaled - 0.5 : scaled + 0.5), -places};
        if ((double)amount->value / power == value)
            return true;
    }
    return false;
}

qty_status qty_from_double(qty_quantity *out, double value, qty_format format)
{
    int64_amount amount;

    if (!__builtin_isfinite(value))
        return QTY_ERROR_ARGUMENT;
    if (!find_few_digits(&amount, value))
        amount = qty_wide_shortest_digits(value);
    return qty_from_scaled(out, amount.value, amount.scale, format);
}

qty_status qty_copy(qty_quantity *out, const qty_quantity *q)
{
    return owns_memory(q) ? qty_wide_mul(out, q, 1) : store(out, *q);
}

void qty_clear(qty_quantity *q)
{
    store(q, (qty_quantity){0});
}

qty_format qty_get_format(const qty_quantity *q)
{
    return format_of(q);
}

qty_status qty_set_format(qty_quantity *q, qty_format format)
{
    if (!is_format(format))
        return QTY_ERROR_ARGUMENT;
    put_format(q, format);
    return QTY_OK;
}
