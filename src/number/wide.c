/* Between the forms of a quantity and decimals, and the exact operations that never round. */
#include "number/wide.h"

#include "number/decimal.h"

/* A packed value is below 10^19, and a count of digits may be one too high. */
enum { MAX_PACKED_MAGNITUDE = INT64_DIGITS + 1 };

decimal qty_decimal_unpack(workspace *w, const qty_quantity *q)
{
    if (is_inline(q))
        return decimal_of_amount(w, amount_of(q));

    const bool negative = nanos_of(q).upper < 0;
    const nano_count nanos = negative ? nanos_negated(nanos_of(q)) : nanos_of(q);
    const size_t size = 2 * (size_t)WORD_LIMBS;
    limb *limbs = workspace_take(w, size);

    if (!limbs)
        return (decimal){BIGINT_ZERO, 0};
    split_word(limbs, nanos.lower);
    split_word(limbs + WORD_LIMBS, (uint64_t)nanos.upper);
    return (decimal){bigint_of_limbs(limbs, size, negative), -NANO_SCALE};
}

static bool pack(workspace *w, nano_count *nanos, decimal dec)
{
    const bigint z = qty_bigint_append_zeros(w, dec.unscaled, -NANO_SCALE - dec.scale);

    if (bigint_bits(z) > PACKED_BITS)
        return false;
    *nanos = (nano_count){bigint_word(z, 0), (int64_t)bigint_word(z, 1)};
    if (z.negative)
        *nanos = nanos_negated(*nanos);
    return true;
}

/** Whether `z` ends in enough zero bits to become an int64 by losing trailing zeros. Each of those
    takes one zero bit and shortens it by less than 10/3 bits. */
static bool may_reduce_to_int64(bigint z)
{
    return bigint_twos(z) * 10 >= (bigint_bits(z) - 64) * 3;
}

/** Gives `dec` without its trailing zeros, and whether that fits; else it is cut to 63 bits. */
static bool reduce(workspace *w, int64_amount *amount, decimal dec)
{
    amount->scale = (int32_t)(qty_bigint_remove(w, &dec.unscaled, 10) - dec.scale);
    if (bigint_to_int64(dec.unscaled, &amount->value))
        return true;
    amount->value = (int64_t)(bigint_word(dec.unscaled, 0) & INT64_MAX) * decimal_sign(dec);
    return false;
}

static bool fits_inline(workspace *w, int64_amount *amount, const decimal *dec)
{
    if (!bigint_to_int64(dec->unscaled, &amount->value))
        return may_reduce_to_int64(dec->unscaled) && reduce(w, amount, *dec);
    amount->scale = -dec->scale;
    *amount = int64_amount_trimmed(*amount);
    return true;
}

static qty_status store_wide(qty_quantity *out, const decimal *value, qty_format format)
{
    qty_dec *home = owns_memory(out) ? owned_dec(out) : NULL;
    qty_status status = home ? QTY_OK : qty_dec_new(&home);

    if (status == QTY_OK)
        status = qty_decimal_assign(home, value);
    if (status == QTY_OK)
        *out = wide_quantity(home, format);
    else if (!owns_memory(out))
        qty_dec_free(home);
    return status;
}

static qty_status store_smallest(workspace *w, qty_quantity *out, const decimal *value,
                                 qty_format format)
{
    const int64_t magnitude = decimal_magnitude(*value);
    int64_amount amount;
    nano_count nanos;

    if (magnitude > LIMIT_DIGITS &&
        qty_bigint_reaches(w, value->unscaled, (int64_t)LIMIT_DIGITS + value->scale))
        return QTY_ERROR_LIMIT;
    if (fits_inline(w, &amount, value))
        return w->failed ? QTY_ERROR_MEMORY : qty_storage_set(out, amount, format);
    if (magnitude <= MAX_PACKED_MAGNITUDE && pack(w, &nanos, *value))
        return w->failed ? QTY_ERROR_MEMORY : store(out, packed_quantity(nanos, format));
    return w->failed ? QTY_ERROR_MEMORY : store_wide(out, value, format);
}

qty_status qty_wide_commit(workspace *w, qty_quantity *out, const decimal *result,
                           qty_format format)
{
    return workspace_end(w, store_smallest(w, out, result, format));
}

qty_status qty_wide_from_digits(qty_quantity *out, const char *digits, size_t count, bool round_up,
                                bool negative, int32_t scale, qty_format format)
{
    workspace w;

    workspace_begin(&w);

    decimal result = {qty_bigint_from_digits(&w, digits, count), -scale};
    if (round_up)
        result.unscaled = qty_bigint_add(&w, result.unscaled, qty_bigint_from_int64(&w, 1));
    result.unscaled.negative = negative;
    return qty_wide_commit(&w, out, &result, format);
}

char *qty_wide_to_digits(const qty_quantity *q, char *text, int32_t *scale)
{
    size_t count;
    workspace w;

    workspace_begin(&w);

    const decimal dec = decimal_of_quantity(&w, q);
    const char *digits = qty_bigint_to_digits(&w, dec.unscaled, &count);

    *scale = -dec.scale;
    if (decimal_sign(dec) < 0)
        *text++ = '-';
    return (char *)memcpy(text, digits, count) + count;
}

int64_amount qty_wide_fingerprint(const qty_quantity *q)
{
    int64_amount amount;
    workspace w;

    workspace_begin(&w);
    reduce(&w, &amount, decimal_of_quantity(&w, q));
    return int64_amount_reduced(amount);
}

int qty_wide_cmp(const qty_quantity *a, const qty_quantity *b)
{
    workspace w;

    workspace_begin(&w);
    return qty_decimal_cmp(&w, decimal_of_quantity(&w, a), decimal_of_quantity(&w, b));
}

qty_status qty_wide_add(qty_quantity *out, const qty_quantity *a, const qty_quantity *b,
                        bool subtract)
{
    workspace w;

    workspace_begin(&w);

    const decimal left = decimal_of_quantity(&w, a);
    const decimal sum = decimal_add(&w, left, decimal_of_quantity(&w, b), subtract);
    return qty_wide_commit(&w, out, &sum, format_of(decimal_sign(left) == 0 ? b : a));
}

qty_status qty_wide_mul(qty_quantity *out, const qty_quantity *q, int64_t factor)
{
    workspace w;

    workspace_begin(&w);

    decimal product = decimal_of_quantity(&w, q);
    product.unscaled = qty_bigint_mul(&w, product.unscaled, qty_bigint_from_int64(&w, factor));
    return qty_wide_commit(&w, out, &product, format_of(q));
}

qty_status qty_as_dec(qty_dec *out, const qty_quantity *q)
{
    workspace w;

    workspace_begin(&w);

    decimal dec = decimal_of_quantity(&w, q);
    /* The packed form has no scale of its own, and its zeros were never written. */
    if (!is_inline(q) && !owns_memory(q))
        dec.scale -= (int32_t)qty_bigint_remove(&w, &dec.unscaled, 10);
    return qty_decimal_commit(&w, out, dec);
}
