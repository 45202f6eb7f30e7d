/* Arithmetic that rounds. */
#include "number/int64_division.h"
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

/** Gives `dividend / denominator`, rounded to a multiple of `step`. It declines whatever leaves an
    int64, and every error. */
static ALWAYS_INLINE bool divide_to_step(int64_amount *result, bool *exact, int64_amount dividend,
                                         int64_t denominator, int64_amount step,
                                         qty_rounding rounding)
{
    int64_amount divisor = step;
    int64_t steps;

    result->scale = step.scale;
    return is_rounding(rounding) && step.value > 0 && step.scale <= MAX_SAFE_SCALE &&
           !__builtin_mul_overflow(step.value, denominator, &divisor.value) &&
           int64_amount_divide(&steps, exact, dividend, divisor, rounding) &&
           (rounding != QTY_ROUND_EXACT || *exact) &&
           !__builtin_mul_overflow(steps, step.value, &result->value);
}

/** A quotient that is exact at its own scale need not be taken down to 1n. */
static int64_amount default_step(int64_amount dividend, int64_t denominator)
{
    return (int64_amount){1, dividend.value % denominator == 0 ? dividend.scale : NANO_SCALE};
}

static OUT_OF_LINE qty_status mul_ratio(qty_quantity *out, const qty_quantity *q, int64_t numerator,
                                        int64_t denominator, const qty_quantity *step,
                                        qty_rounding rounding, int *exact)
{
    int64_amount product, result;
    bool is_exact;

    if (!both_inline(q, step ? step : q) || denominator <= 0 ||
        !int64_amount_mul(&product, amount_of(q), numerator) ||
        !divide_to_step(&result, &is_exact, product, denominator,
                        step ? amount_of(step) : default_step(product, denominator), rounding))
        return qty_wide_mul_ratio(out, q, numerator, denominator, step, rounding, exact);
    if (exact)
        *exact = is_exact;
    return store_inline(out, step ? result : int64_amount_trimmed(result), inline_format_of(q));
}

qty_status qty_round_to_step(qty_quantity *out, const qty_quantity *q, const qty_quantity *step,
                             qty_rounding rounding, int *exact)
{
    return mul_ratio(out, q, 1, 1, step, rounding, exact);
}

qty_status qty_mul_ratio(qty_quantity *out, const qty_quantity *q, int64_t numerator,
                         int64_t denominator, const qty_quantity *step, qty_rounding rounding)
{
    return mul_ratio(out, q, numerator, denominator, step, rounding, NULL);
}

static OUT_OF_LINE qty_status mul_any_percent(qty_quantity *out, const qty_quantity *q,
                                              int64_t percent, const qty_quantity *step,
                                              qty_rounding rounding)
{
    return qty_mul_ratio(out, q, percent, 100, step, rounding);
}

/* With the hundred in the scale, the numbers stay a hundred times smaller. */
qty_status qty_mul_percent(qty_quantity *out, const qty_quantity *q, int64_t percent,
                           const qty_quantity *step, qty_rounding rounding)
{
    const int64_amount hundredth = {amount_of(q).value, amount_of(q).scale - 2};
    int64_amount product, result;
    bool exact;

    /* The scale of a packed step is too high, and that of a packed `q` too far from it. */
    if (UNLIKELY(!step || any_owns_memory(out, q, step) ||
                 !int64_amount_mul(&product, hundredth, percent) ||
                 !divide_to_step(&result, &exact, product, 1, amount_of(step), rounding)))
        return mul_any_percent(out, q, percent, step, rounding);
    *out = inline_quantity(result, inline_format_of(q));
    return QTY_OK;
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
