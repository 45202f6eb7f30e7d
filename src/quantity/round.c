/* Arithmetic that rounds. */
#include "number/rounding.h"
#include "number/wide.h"

static qty_status round_inline(qty_quantity *out, const qty_quantity *q, int32_t scale,
                               qty_rounding rounding, int *exact)
{
    const int64_amount amount = amount_of(q);
    int64_amount rounded = amount;
    qty_status status = QTY_OK;

    if (scale > amount.scale) {
        rounded.scale = scale;
        status = qty_int64_rescale(amount, scale, rounding, &rounded.value);
    }
    if (status == QTY_OK)
        status = qty_storage_set(out, rounded, format_of(q));
    if (status == QTY_OK && exact)
        *exact = int64_amount_cmp(amount, rounded) == 0;
    return status;
}

qty_status qty_round(qty_quantity *out, const qty_quantity *q, int32_t scale, qty_rounding rounding,
                     int *exact)
{
    if (!is_rounding(rounding))
        return QTY_ERROR_ARGUMENT;
    /* Every quantity is whole in nano-units, and below a tenth of 10^(LIMIT_DIGITS + 1), so scales
       beyond these two round as they do. */
    if (scale < NANO_SCALE)
        scale = NANO_SCALE;
    if (scale > LIMIT_DIGITS + 1)
        scale = LIMIT_DIGITS + 1;
    if (is_inline(q))
        return round_inline(out, q, scale, rounding, exact);

    const qty_quantity step = inline_quantity((int64_amount){1, scale}, QTY_DECIMAL_SI);
    return qty_round_to_step(out, q, &step, rounding, exact);
}

qty_status qty_round_to_step(qty_quantity *out, const qty_quantity *q, const qty_quantity *step,
                             qty_rounding rounding, int *exact)
{
    return qty_wide_mul_ratio(out, q, 1, 1, step, rounding, exact);
}

qty_status qty_mul_ratio(qty_quantity *out, const qty_quantity *q, int64_t numerator,
                         int64_t denominator, const qty_quantity *step, qty_rounding rounding)
{
    return qty_wide_mul_ratio(out, q, numerator, denominator, step, rounding, NULL);
}

qty_status qty_mul_percent(qty_quantity *out, const qty_quantity *q, int64_t percent,
                           const qty_quantity *step, qty_rounding rounding)
{
    return qty_mul_ratio(out, q, percent, 100, step, rounding);
}

qty_status qty_div_int64(qty_quantity *out, const qty_quantity *q, int64_t divisor,
                         const qty_quantity *step, qty_rounding rounding)
{
    return qty_mul_ratio(out, q, 1, divisor, step, rounding);
}

qty_status qty_fit_count(const qty_quantity *each, const qty_quantity *capacity, int64_t *count)
{
    int64_amount part = amount_of(each), whole = amount_of(capacity);

    if (qty_sign(each) <= 0)
        return qty_is_zero(each) ? QTY_ERROR_DIVISION_BY_ZERO : QTY_ERROR_ARGUMENT;
    if (qty_sign(capacity) <= 0)
        *count = 0;
    else if (both_inline(each, capacity) && int64_amount_align(&part, &whole))
        *count = whole.value / part.value;
    else
        return qty_wide_quotient(capacity, each, QTY_ROUND_DOWN, count);
    return QTY_OK;
}
