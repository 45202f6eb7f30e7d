/* Entering and leaving the wide form, and the exact operations that never round. */
#include "number/wide.h"

#include "number/decimal.h"

/** Whether `z` ends in enough zero bits to become an int64 by losing trailing zeros. Each of those
    takes one zero bit and shortens it by less than 10/3 bits. */
static bool may_reduce_to_int64(mpz_srcptr z)
{
    return mpz_scan1(z, 0) * 10 / 3 + 65 >= mpz_sizeinbase(z, 2);
}

/** Gives `dec` without its trailing zeros, and whether that fits; else it is cut to 63 bits. */
static bool reduce(int64_amount *amount, const qty_dec *dec)
{
    mpz_t digits;

    mpz_init(digits);
    amount->scale = (int32_t)(qty_bigint_remove(digits, dec->unscaled, 10) - dec->scale);
    const bool fits = bigint_to_int64(digits, &amount->value);
    if (!fits)
        amount->value = (int64_t)(bigint_low_bits(digits) & INT64_MAX) * mpz_sgn(digits);
    mpz_clear(digits);
    return fits;
}

static bool fits_inline(int64_amount *amount, const qty_dec *dec)
{
    if (!bigint_to_int64(dec->unscaled, &amount->value))
        return may_reduce_to_int64(dec->unscaled) && reduce(amount, dec);
    /* Zeros after the point would only make later sums overflow sooner. */
    for (amount->scale = -dec->scale; amount->scale < 0 && amount->value % 10 == 0; amount->scale++)
        amount->value /= 10;
    return true;
}

qty_status qty_wide_commit(qty_quantity *out, qty_dec *result, qty_format format)
{
    int64_amount amount;
    qty_dec *home;

    if (qty_bigint_reaches(result->unscaled, (int64_t)LIMIT_DIGITS + result->scale))
        return decimal_discard(result, QTY_ERROR_LIMIT);
    if (fits_inline(&amount, result))
        return decimal_discard(result, qty_storage_set(out, amount, format));
    if (!is_inline(out))
        home = decimal_of(out);
    else if (qty_dec_new(&home) != QTY_OK)
        return decimal_discard(result, QTY_ERROR_MEMORY);
    *out = wide_quantity(home, format);
    return qty_decimal_commit(home, result);
}

qty_status qty_wide_from_digits(qty_quantity *out, const char *digits, bool round_up, bool negative,
                                int32_t scale, qty_format format)
{
    qty_dec result;

    decimal_init(&result, -scale);
    mpz_set_str(result.unscaled, digits, 10);
    mpz_add_ui(result.unscaled, result.unscaled, round_up);
    if (negative)
        mpz_neg(result.unscaled, result.unscaled);
    return qty_wide_commit(out, &result, format);
}

size_t qty_wide_to_digits(const qty_quantity *q, char *text, int32_t *scale)
{
    *scale = -decimal_of(q)->scale;
    return strlen(mpz_get_str(text, 10, decimal_of(q)->unscaled));
}

int64_amount qty_wide_fingerprint(const qty_quantity *q)
{
    int64_amount amount;

    reduce(&amount, decimal_of(q));
    return int64_amount_reduced(amount);
}

int qty_wide_cmp(const qty_quantity *a, const qty_quantity *b)
{
    decimal_view a_view, b_view;

    return qty_dec_cmp(view_quantity(&a_view, a), view_quantity(&b_view, b));
}

/** Whether no sum of two such numbers reaches the limit. A limb has at most 20 digits. */
static bool is_far_from_limit(const qty_dec *dec)
{
    return (int64_t)mpz_size(dec->unscaled) * 20 - dec->scale < LIMIT_DIGITS;
}

qty_status qty_wide_add(qty_quantity *out, const qty_quantity *a, const qty_quantity *b,
                        bool subtract, qty_format format)
{
    decimal_view a_view, b_view;
    const qty_dec *left = view_quantity(&a_view, a), *right = view_quantity(&b_view, b);
    int64_amount amount;
    qty_dec sum;

    if (is_inline(out) || !is_far_from_limit(left) || !is_far_from_limit(right)) {
        decimal_init(&sum, 0);
        qty_decimal_add(&sum, left, right, subtract);
        return qty_wide_commit(out, &sum, format);
    }
    /* Nothing can fail, so the sum goes straight into the limbs that `out` already has. */
    qty_decimal_add(decimal_of(out), left, right, subtract);
    put_format(out, format);
    return fits_inline(&amount, decimal_of(out)) ? qty_storage_set(out, amount, format) : QTY_OK;
}

qty_status qty_wide_mul(qty_quantity *out, const qty_quantity *q, int64_t factor)
{
    decimal_view q_view, factor_view;
    const qty_dec *dec = view_quantity(&q_view, q);
    qty_dec product;

    decimal_init(&product, dec->scale);
    mpz_mul(product.unscaled, dec->unscaled, view_integer(&factor_view, factor)->unscaled);
    return qty_wide_commit(out, &product, format_of(q));
}

qty_status qty_as_dec(qty_dec *out, const qty_quantity *q)
{
    decimal_view view;

    return qty_dec_copy(out, view_quantity(&view, q));
}
