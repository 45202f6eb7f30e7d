/* The operations on quantities that divide, and so round. */
#include "number/decimal.h"
#include "number/rounding.h"
#include "number/wide.h"

/* More than the error of an estimate made from digit counts, an int64 divisor included. */
enum { ESTIMATE_SLACK = INT64_DIGITS + 4 };

static const qty_quantity one_nano = {.private_value = 1, .private_scale = NANO_SCALE};

/** Ends `w` by setting `out` to `dec * factor / denominator`, rounded to a multiple of `step`. */
static qty_status scale_to_step(workspace *w, qty_quantity *out, decimal dec, decimal factor,
                                int64_t denominator, const qty_quantity *step,
                                qty_rounding rounding, qty_format format, int *exact)
{
    const decimal unit = decimal_of_quantity(w, step ? step : &one_nano);
    bool is_exact;

    if (!is_rounding(rounding) || decimal_sign(unit) <= 0)
        return workspace_end(w, QTY_ERROR_ARGUMENT);
    if (denominator == 0)
        return workspace_end(w, QTY_ERROR_DIVISION_BY_ZERO);
    if (decimal_sign(dec) != 0 && decimal_sign(factor) != 0 &&
        decimal_magnitude(dec) + decimal_magnitude(factor) > LIMIT_DIGITS + ESTIMATE_SLACK)
        return workspace_end(w, QTY_ERROR_LIMIT);

    const bigint divisor = qty_bigint_mul(w, unit.unscaled, qty_bigint_from_int64(w, denominator));
    const bigint product = qty_bigint_mul(w, dec.unscaled, factor.unscaled);
    const int64_t shift = (int64_t)unit.scale - dec.scale - factor.scale;
    const bigint steps = qty_bigint_quotient(w, product, shift, divisor, rounding, &is_exact);
    if (!is_exact && rounding == QTY_ROUND_EXACT)
        return workspace_end(w, QTY_ERROR_INEXACT);

    const decimal result = {qty_bigint_mul(w, steps, unit.unscaled), unit.scale};
    const qty_status status = qty_wide_commit(w, out, &result, format);
    if (status == QTY_OK && exact)
        *exact = is_exact;
    return status;
}

qty_status qty_wide_mul_ratio(qty_quantity *out, const qty_quantity *q, int64_t numerator,
                              int64_t denominator, const qty_quantity *step, qty_rounding rounding,
                              int *exact)
{
    workspace w;

    workspace_begin(&w);
    return scale_to_step(&w, out, decimal_of_quantity(&w, q),
                         decimal_of_amount(&w, (int64_amount){numerator, 0}), denominator, step,
                         rounding, format_of(q), exact);
}

qty_status qty_mul_dec(qty_quantity *out, const qty_quantity *q, const qty_dec *factor,
                       const qty_quantity *step, qty_rounding rounding)
{
    workspace w;

    workspace_begin(&w);
    return scale_to_step(&w, out, decimal_of_quantity(&w, q), factor->value, 1, step, rounding,
                         format_of(q), NULL);
}

qty_status qty_from_dec(qty_quantity *out, const qty_dec *dec, qty_format format)
{
    int64_amount amount = {0, -dec->value.scale};
    workspace w;

    if (!is_format(format))
        return QTY_ERROR_ARGUMENT;
    if (bigint_to_int64(dec->value.unscaled, &amount.value))
        return qty_storage_set(out, amount, format);
    workspace_begin(&w);
    return scale_to_step(&w, out, dec->value, decimal_of_amount(&w, (int64_amount){1, 0}), 1, NULL,
                         QTY_ROUND_UP, format, NULL);
}

qty_status qty_wide_quotient(const qty_quantity *a, const qty_quantity *b, qty_rounding rounding,
                             int64_t *quotient)
{
    bool exact;
    workspace w;

    workspace_begin(&w);

    const decimal dividend = decimal_of_quantity(&w, a), divisor = decimal_of_quantity(&w, b);
    const bigint result = qty_bigint_quotient(&w, dividend.unscaled, divisor.scale - dividend.scale,
                                              divisor.unscaled, rounding, &exact);

    if (!exact && rounding == QTY_ROUND_EXACT)
        return QTY_ERROR_INEXACT;
    if (bigint_to_int64(result, quotient))
        return QTY_OK;
    *quotient = saturated(result.negative);
    return QTY_ERROR_OVERFLOW;
}

double qty_wide_ratio_to_double(const qty_quantity *a, const qty_quantity *b, int64_t times)
{
    workspace w;

    workspace_begin(&w);

    const decimal dividend = decimal_of_quantity(&w, a), divisor = decimal_of_quantity(&w, b);
    const bigint product = qty_bigint_mul(&w, divisor.unscaled, qty_bigint_from_int64(&w, times));
    return qty_bigint_ratio_to_double(&w, dividend.unscaled, divisor.scale - dividend.scale,
                                      product);
}

/** `dec` with as few places as keep its value, but not fewer than none. */
static decimal with_fewest_places(workspace *w, decimal dec)
{
    const int64_t places = dec.scale - qty_bigint_remove(w, &dec.unscaled, 10);

    return (decimal){qty_bigint_append_zeros(w, dec.unscaled, -places),
                     places > 0 && decimal_sign(dec) != 0 ? (int32_t)places : 0};
}

static qty_status find_ratio(workspace *w, decimal *ratio, const qty_quantity *a,
                             const qty_quantity *b, int32_t places, qty_rounding rounding)
{
    const decimal dividend = decimal_of_quantity(w, a), divisor = decimal_of_quantity(w, b);

    if (places < QTY_ALL_PLACES || !is_rounding(rounding))
        return QTY_ERROR_ARGUMENT;
    if (places != QTY_ALL_PLACES)
        return qty_decimal_quo_round(w, ratio, dividend, divisor, places, rounding);

    const qty_status status = qty_decimal_quo_exact(w, ratio, dividend, divisor);
    if (status == QTY_OK)
        *ratio = with_fewest_places(w, *ratio);
    return status;
}

qty_status qty_ratio(qty_dec *out, const qty_quantity *a, const qty_quantity *b, int32_t places,
                     qty_rounding rounding)
{
    decimal ratio;
    workspace w;

    workspace_begin(&w);

    const qty_status status = find_ratio(&w, &ratio, a, b, places, rounding);
    return status == QTY_OK ? qty_decimal_commit(&w, out, ratio) : workspace_end(&w, status);
}

qty_status qty_wide_ratio_to_string(const qty_quantity *a, const qty_quantity *b, int32_t places,
                                    qty_rounding rounding, char *buffer, size_t size,
                                    size_t *length)
{
    decimal ratio;
    workspace w;

    workspace_begin(&w);

    qty_status status = find_ratio(&w, &ratio, a, b, places, rounding);
    if (status == QTY_OK)
        status = qty_decimal_write(&w, ratio, buffer, size, length);
    return workspace_end(&w, status);
}
