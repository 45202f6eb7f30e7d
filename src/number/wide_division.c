/* The operations on quantities that divide, and so round. */
#include "number/decimal.h"
#include "number/rounding.h"
#include "number/wide.h"

/* More than the error of an estimate made from digit counts, an int64 divisor included. */
enum { ESTIMATE_SLACK = INT64_DIGITS + 4 };

static const int64_amount one_nano = {1, NANO_SCALE};

/** Sets `out` to `dec * factor / denominator`, rounded to a multiple of `step`. */
static qty_status scale_to_step(qty_quantity *out, const qty_dec *dec, const qty_dec *factor,
                                int64_t denominator, const qty_quantity *step,
                                qty_rounding rounding, qty_format format, int *exact)
{
    decimal_view step_view, denominator_view;
    const qty_dec *unit =
        step ? view_quantity(&step_view, step) : view_amount(&step_view, one_nano);
    qty_dec result;
    mpz_t divisor;

    if (!is_rounding(rounding) || qty_dec_sign(unit) <= 0)
        return QTY_ERROR_ARGUMENT;
    if (denominator == 0)
        return QTY_ERROR_DIVISION_BY_ZERO;
    if (qty_dec_sign(dec) != 0 && qty_dec_sign(factor) != 0 &&
        decimal_magnitude(dec) + decimal_magnitude(factor) > LIMIT_DIGITS + ESTIMATE_SLACK)
        return QTY_ERROR_LIMIT;

    decimal_init(&result, unit->scale);
    mpz_init(divisor);
    mpz_mul(result.unscaled, dec->unscaled, factor->unscaled);
    mpz_mul(divisor, unit->unscaled, view_integer(&denominator_view, denominator)->unscaled);
    const int64_t shift = (int64_t)unit->scale - dec->scale - factor->scale;
    const bool is_exact =
        qty_bigint_divide(result.unscaled, result.unscaled, shift, divisor, rounding);
    mpz_clear(divisor);
    if (!is_exact && rounding == QTY_ROUND_EXACT)
        return decimal_discard(&result, QTY_ERROR_INEXACT);

    mpz_mul(result.unscaled, result.unscaled, unit->unscaled);
    const qty_status status = qty_wide_commit(out, &result, format);
    if (status == QTY_OK && exact)
        *exact = is_exact;
    return status;
}

qty_status qty_wide_mul_ratio(qty_quantity *out, const qty_quantity *q, int64_t numerator,
                              int64_t denominator, const qty_quantity *step, qty_rounding rounding,
                              int *exact)
{
    decimal_view q_view, factor_view;

    return scale_to_step(out, view_quantity(&q_view, q), view_integer(&factor_view, numerator),
                         denominator, step, rounding, format_of(q), exact);
}

qty_status qty_mul_dec(qty_quantity *out, const qty_quantity *q, const qty_dec *factor,
                       const qty_quantity *step, qty_rounding rounding)
{
    decimal_view view;

    return scale_to_step(out, view_quantity(&view, q), factor, 1, step, rounding, format_of(q),
                         NULL);
}

qty_status qty_from_dec(qty_quantity *out, const qty_dec *dec, qty_format format)
{
    int64_amount amount = {0, -dec->scale};
    decimal_view one;

    if (!is_format(format))
        return QTY_ERROR_ARGUMENT;
    if (bigint_to_int64(dec->unscaled, &amount.value))
        return qty_storage_set(out, amount, format);
    return scale_to_step(out, dec, view_integer(&one, 1), 1, NULL, QTY_ROUND_UP, format, NULL);
}

qty_status qty_wide_quotient(const qty_quantity *a, const qty_quantity *b, qty_rounding rounding,
                             int64_t *quotient)
{
    decimal_view a_view, b_view;
    const qty_dec *dividend = view_quantity(&a_view, a), *divisor = view_quantity(&b_view, b);
    qty_status status = QTY_OK;
    mpz_t result;

    mpz_init(result);
    if (!qty_bigint_divide(result, dividend->unscaled, divisor->scale - dividend->scale,
                           divisor->unscaled, rounding) &&
        rounding == QTY_ROUND_EXACT) {
        status = QTY_ERROR_INEXACT;
    } else if (!bigint_to_int64(result, quotient)) {
        *quotient = saturated(mpz_sgn(result) < 0);
        status = QTY_ERROR_OVERFLOW;
    }
    mpz_clear(result);
    return status;
}

double qty_wide_ratio_to_double(const qty_quantity *a, const qty_quantity *b, int64_t times)
{
    decimal_view a_view, b_view, times_view;
    const qty_dec *dividend = view_quantity(&a_view, a), *divisor = view_quantity(&b_view, b);
    mpz_t product;

    mpz_init(product);
    mpz_mul(product, divisor->unscaled, view_integer(&times_view, times)->unscaled);
    const double ratio =
        qty_bigint_ratio_to_double(dividend->unscaled, divisor->scale - dividend->scale, product);
    mpz_clear(product);
    return ratio;
}

/** Gives `dec` as few places as keep its value, but not fewer than none. */
static void use_fewest_places(qty_dec *dec)
{
    const int64_t places = dec->scale - qty_bigint_remove(dec->unscaled, dec->unscaled, 10);

    dec->scale = places > 0 && qty_dec_sign(dec) != 0 ? (int32_t)places : 0;
    if (places < 0)
        qty_bigint_append_zeros(dec->unscaled, dec->unscaled, -places);
}

qty_status qty_ratio(qty_dec *out, const qty_quantity *a, const qty_quantity *b, int32_t places,
                     qty_rounding rounding)
{
    decimal_view a_view, b_view;
    const qty_dec *dividend = view_quantity(&a_view, a), *divisor = view_quantity(&b_view, b);

    if (places < QTY_ALL_PLACES || !is_rounding(rounding))
        return QTY_ERROR_ARGUMENT;
    if (places != QTY_ALL_PLACES)
        return qty_dec_quo_round(out, dividend, divisor, places, rounding);

    const qty_status status = qty_dec_quo_exact(out, dividend, divisor);
    if (status == QTY_OK)
        use_fewest_places(out);
    return status;
}
