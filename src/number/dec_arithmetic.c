/*
 * Arithmetic on decimals. Each operation first refuses a result that is sure to be too long, from
 * digit counts alone; qty_decimal_commit then decides those within a few digits of the limit.
 */
#include "number/decimal.h"
#include "number/rounding.h"

/* Digit counts may each be one too high, and a product or difference may be one digit shorter. */
enum { ESTIMATE_SLACK = 3 };

/** Whether a result of about `dec`'s digits plus `more` is sure to be too long. */
static bool outgrows_limit(decimal dec, int64_t more)
{
    return decimal_sign(dec) != 0 &&
           bigint_digits(dec.unscaled) + more > DEC_MAX_DIGITS + ESTIMATE_SLACK;
}

qty_status qty_dec_neg(qty_dec *out, const qty_dec *dec)
{
    return qty_decimal_assign(out,
                              &(decimal){bigint_negated(dec->value.unscaled), dec->value.scale});
}

qty_status qty_dec_abs(qty_dec *out, const qty_dec *dec)
{
    return qty_dec_sign(dec) < 0 ? qty_dec_neg(out, dec) : qty_dec_copy(out, dec);
}

static qty_status add_or_subtract(qty_dec *out, decimal a, decimal b, bool subtract)
{
    workspace w;

    if (outgrows_limit(a, b.scale - a.scale) || outgrows_limit(b, a.scale - b.scale))
        return QTY_ERROR_LIMIT;
    workspace_begin(&w);
    return qty_decimal_commit(&w, out, decimal_add(&w, a, b, subtract));
}

qty_status qty_dec_add(qty_dec *out, const qty_dec *a, const qty_dec *b)
{
    return add_or_subtract(out, a->value, b->value, false);
}

qty_status qty_dec_sub(qty_dec *out, const qty_dec *a, const qty_dec *b)
{
    return add_or_subtract(out, a->value, b->value, true);
}

qty_status qty_dec_mul(qty_dec *out, const qty_dec *a, const qty_dec *b)
{
    const int32_t scale = a->value.scale + b->value.scale;
    workspace w;

    if (!is_dec_scale(scale) ||
        (qty_dec_sign(b) != 0 && outgrows_limit(a->value, bigint_digits(b->value.unscaled))))
        return QTY_ERROR_LIMIT;
    workspace_begin(&w);

    const bigint product = qty_bigint_mul(&w, a->value.unscaled, b->value.unscaled);
    return qty_decimal_commit(&w, out, (decimal){product, scale});
}

qty_status qty_decimal_quo_round(workspace *w, decimal *out, decimal a, decimal b, int32_t scale,
                                 qty_rounding rounding)
{
    const int64_t shift = (int64_t)scale - a.scale + b.scale;
    bool exact;

    if (!is_rounding(rounding))
        return QTY_ERROR_ARGUMENT;
    if (decimal_sign(b) == 0)
        return QTY_ERROR_DIVISION_BY_ZERO;
    if (!is_dec_scale(scale) || outgrows_limit(a, shift - bigint_digits(b.unscaled)))
        return QTY_ERROR_LIMIT;
    *out =
        (decimal){qty_bigint_quotient(w, a.unscaled, shift, b.unscaled, rounding, &exact), scale};
    return !exact && rounding == QTY_ROUND_EXACT ? QTY_ERROR_INEXACT : QTY_OK;
}

static qty_status divide(qty_dec *out, decimal a, decimal b, int32_t scale, qty_rounding rounding)
{
    decimal quotient;
    workspace w;

    workspace_begin(&w);

    const qty_status status = qty_decimal_quo_round(&w, &quotient, a, b, scale, rounding);
    return status == QTY_OK ? qty_decimal_commit(&w, out, quotient) : workspace_end(&w, status);
}

qty_status qty_dec_quo_round(qty_dec *out, const qty_dec *a, const qty_dec *b, int32_t scale,
                             qty_rounding rounding)
{
    return divide(out, a->value, b->value, scale, rounding);
}

qty_status qty_dec_round(qty_dec *out, const qty_dec *dec, int32_t scale, qty_rounding rounding)
{
    static const limb one = 1;

    return divide(out, dec->value, (decimal){{&one, 1, false}, 0}, scale, rounding);
}

/** The digits after the point of `dividend / divisor`, or -1 if they never end. They end just
    where the divisor, without its twos and fives, divides the dividend. */
static int64_t places_needed(workspace *w, bigint dividend, bigint divisor)
{
    bigint remainder;

    if (dividend.size == 0)
        return 0;

    const int64_t twos = qty_bigint_remove(w, &divisor, 2) - bigint_twos(dividend);
    int64_t fives = qty_bigint_remove(w, &divisor, 5);

    dividend = qty_bigint_divide(w, dividend, divisor, &remainder);
    if (remainder.size > 0)
        return -1;
    if (fives > 0)
        fives -= qty_bigint_remove(w, &dividend, 5);
    return twos > fives && twos > 0 ? twos : fives > 0 ? fives : 0;
}

qty_status qty_decimal_quo_exact(workspace *w, decimal *out, decimal a, decimal b)
{
    const workspace_mark before = w->taken;

    if (decimal_sign(b) == 0)
        return QTY_ERROR_DIVISION_BY_ZERO;

    const int64_t places = places_needed(w, a.unscaled, b.unscaled);
    qty_workspace_rewind(w, before);
    if (places < 0)
        return QTY_ERROR_INEXACT;
    return qty_decimal_quo_round(w, out, a, b, (int32_t)(a.scale - b.scale + places),
                                 QTY_ROUND_EXACT);
}

qty_status qty_dec_quo_exact(qty_dec *out, const qty_dec *a, const qty_dec *b)
{
    decimal quotient;
    workspace w;

    workspace_begin(&w);

    const qty_status status = qty_decimal_quo_exact(&w, &quotient, a->value, b->value);
    return status == QTY_OK ? qty_decimal_commit(&w, out, quotient) : workspace_end(&w, status);
}
