/* Quantities as machine numbers. */
#include "number/rounding.h"
#include "number/wide.h"

static const qty_quantity one = {.private_value = 1};

static OUT_OF_LINE qty_status wide_scaled_value(const qty_quantity *q, int32_t scale,
                                                qty_rounding rounding, int64_t *value)
{
    /* Beyond these scales every quantity but zero overflows, or is below a tenth. */
    const int32_t lowest = NANO_SCALE - INT64_DIGITS, highest = LIMIT_DIGITS + 1;
    const int64_amount unit = {1, scale < lowest ? lowest : scale > highest ? highest : scale};
    const qty_quantity divisor = inline_quantity(unit, QTY_DECIMAL_SI);

    return qty_wide_quotient(q, &divisor, rounding, value);
}

qty_status qty_scaled_value(const qty_quantity *q, int32_t scale, qty_rounding rounding,
                            int64_t *value)
{
    if (!is_rounding(rounding))
        return QTY_ERROR_ARGUMENT;
    if (is_inline(q))
        return qty_int64_rescale(amount_of(q), scale, rounding, value);
    return wide_scaled_value(q, scale, rounding, value);
}

qty_status qty_value(const qty_quantity *q, int64_t *value)
{
    return qty_scaled_value(q, 0, QTY_ROUND_UP, value);
}

qty_status qty_milli_value(const qty_quantity *q, int64_t *value)
{
    return qty_scaled_value(q, MILLI_SCALE, QTY_ROUND_UP, value);
}

qty_status qty_as_int64(const qty_quantity *q, int64_t *value)
{
    int64_t whole;
    const qty_status status = qty_scaled_value(q, 0, QTY_ROUND_EXACT, &whole);

    if (status == QTY_OK)
        *value = whole;
    return status;
}

/** Converts with a single rounding, which needs both parts to be exact as doubles. */
static bool convert_directly(int64_amount amount, double *nearest)
{
    const uint64_t exact_up_to = UINT64_C(1) << DBL_MANT_DIG;

    if (!DOUBLES_ROUND_ONCE || amount.scale > MAX_INT64_POWER ||
        (magnitude_of(amount.value) > exact_up_to && amount.scale != 0))
        return false;

    const double power = (double)power_of_ten((uint32_t)magnitude_of(amount.scale));
    *nearest = amount.scale < 0 ? (double)amount.value / power : (double)amount.value * power;
    return true;
}

double qty_to_double(const qty_quantity *q)
{
    double nearest;

    if (is_inline(q) && convert_directly(amount_of(q), &nearest))
        return nearest;
    return qty_wide_ratio_to_double(q, &one, 1);
}

qty_status qty_ratio_to_double(const qty_quantity *a, const qty_quantity *b, double *ratio)
{
    if (qty_is_zero(b))
        return QTY_ERROR_DIVISION_BY_ZERO;
    *ratio = qty_wide_ratio_to_double(a, b, 1);
    return QTY_OK;
}
