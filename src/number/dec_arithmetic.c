/*
 * Arithmetic on decimals. Each operation first refuses a result that is sure to be too long, from
 * digit counts alone; qty_decimal_commit then decides those within a few digits of the limit.
 */
#include "number/decimal.h"
#include "number/rounding.h"

/* Digit counts may each be one too high, and a product or difference may be one digit shorter. */
enum { ESTIMATE_SLACK = 3 };

/** Whether a result of about `dec`'s digits plus `more` is sure to be too long. */
static bool outgrows_limit(const qty_dec *dec, int64_t more)
{
    return qty_dec_sign(dec) != 0 &&
           bigint_digits(dec->unscaled) + more > DEC_MAX_DIGITS + ESTIMATE_SLACK;
}

qty_status qty_dec_neg(qty_dec *out, const qty_dec *dec)
{
    mpz_neg(out->unscaled, dec->unscaled);
    out->scale = dec->scale;
    return QTY_OK;
}

qty_status qty_dec_abs(qty_dec *out, const qty_dec *dec)
{
    return qty_dec_sign(dec) < 0 ? qty_dec_neg(out, dec) : qty_dec_copy(out, dec);
}

void qty_decimal_add(qty_dec *out, const qty_dec *a, const qty_dec *b, bool subtract)
{
    const int32_t scale = a->scale > b->scale ? a->scale : b->scale;
    mpz_srcptr left = a->unscaled, right = b->unscaled;
    mpz_t aligned;

    mpz_init(aligned);
    if (a->scale < scale) {
        qty_bigint_append_zeros(aligned, left, scale - a->scale);
        left = aligned;
    } else if (b->scale < scale) {
        qty_bigint_append_zeros(aligned, right, scale - b->scale);
        right = aligned;
    }
    (subtract ? mpz_sub : mpz_add)(out->unscaled, left, right);
    out->scale = scale;
    mpz_clear(aligned);
}

static qty_status add_or_subtract(qty_dec *out, const qty_dec *a, const qty_dec *b, bool subtract)
{
    qty_dec sum;

    if (outgrows_limit(a, b->scale - a->scale) || outgrows_limit(b, a->scale - b->scale))
        return QTY_ERROR_LIMIT;
    decimal_init(&sum, 0);
    qty_decimal_add(&sum, a, b, subtract);
    return qty_decimal_commit(out, &sum);
}

qty_status qty_dec_add(qty_dec *out, const qty_dec *a, const qty_dec *b)
{
    return add_or_subtract(out, a, b, false);
}

qty_status qty_dec_sub(qty_dec *out, const qty_dec *a, const qty_dec *b)
{
    return add_or_subtract(out, a, b, true);
}

qty_status qty_dec_mul(qty_dec *out, const qty_dec *a, const qty_dec *b)
{
    qty_dec product;

    if (!is_dec_scale(a->scale + b->scale) ||
        (qty_dec_sign(b) != 0 && outgrows_limit(a, bigint_digits(b->unscaled))))
        return QTY_ERROR_LIMIT;
    decimal_init(&product, a->scale + b->scale);
    mpz_mul(product.unscaled, a->unscaled, b->unscaled);
    return qty_decimal_commit(out, &product);
}

qty_status qty_dec_quo_round(qty_dec *out, const qty_dec *a, const qty_dec *b, int32_t scale,
                             qty_rounding rounding)
{
    const int64_t shift = (int64_t)scale - a->scale + b->scale;
    qty_dec quotient;

    if (!is_rounding(rounding))
        return QTY_ERROR_ARGUMENT;
    if (qty_dec_sign(b) == 0)
        return QTY_ERROR_DIVISION_BY_ZERO;
    if (!is_dec_scale(scale) || outgrows_limit(a, shift - bigint_digits(b->unscaled)))
        return QTY_ERROR_LIMIT;
    decimal_init(&quotient, scale);
    if (!qty_bigint_divide(quotient.unscaled, a->unscaled, shift, b->unscaled, rounding) &&
        rounding == QTY_ROUND_EXACT)
        return decimal_discard(&quotient, QTY_ERROR_INEXACT);
    return qty_decimal_commit(out, &quotient);
}

qty_status qty_dec_round(qty_dec *out, const qty_dec *dec, int32_t scale, qty_rounding rounding)
{
    decimal_view one;

    return qty_dec_quo_round(out, dec, view_integer(&one, 1), scale, rounding);
}

/** The digits after the point of `dividend / divisor`, or -1 if they never end. They end just
    where the reduced divisor has no prime factor but 2 and 5. */
static int64_t places_needed(mpz_srcptr dividend, mpz_srcptr divisor)
{
    mpz_t rest;

    mpz_init(rest);
    mpz_gcd(rest, dividend, divisor);
    mpz_divexact(rest, divisor, rest);
    const int64_t twos = qty_bigint_remove(rest, rest, 2);
    const int64_t fives = qty_bigint_remove(rest, rest, 5);
    const bool ends = mpz_cmpabs_ui(rest, 1) == 0;
    mpz_clear(rest);
    return !ends ? -1 : twos > fives ? twos : fives;
}

qty_status qty_dec_quo_exact(qty_dec *out, const qty_dec *a, const qty_dec *b)
{
    if (qty_dec_sign(b) == 0)
        return QTY_ERROR_DIVISION_BY_ZERO;

    const int64_t places = places_needed(a->unscaled, b->unscaled);
    if (places < 0)
        return QTY_ERROR_INEXACT;
    return qty_dec_quo_round(out, a, b, (int32_t)(a->scale - b->scale + places), QTY_ROUND_EXACT);
}
