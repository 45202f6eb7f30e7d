/* A decimal's life, its parts and its order. */
#include <stdlib.h>

#include "number/decimal.h"

qty_status qty_dec_new(qty_dec **out)
{
    qty_dec *dec = malloc(sizeof *dec);

    if (!dec)
        return QTY_ERROR_MEMORY;
    decimal_init(dec, 0);
    *out = dec;
    return QTY_OK;
}

void qty_dec_free(qty_dec *dec)
{
    if (dec)
        mpz_clear(dec->unscaled);
    free(dec);
}

qty_status qty_decimal_commit(qty_dec *out, qty_dec *result)
{
    if (!is_dec_scale(result->scale) || qty_bigint_reaches(result->unscaled, DEC_MAX_DIGITS))
        return decimal_discard(result, QTY_ERROR_LIMIT);
    mpz_swap(out->unscaled, result->unscaled);
    out->scale = result->scale;
    return decimal_discard(result, QTY_OK);
}

qty_status qty_dec_copy(qty_dec *out, const qty_dec *dec)
{
    mpz_set(out->unscaled, dec->unscaled);
    out->scale = dec->scale;
    return QTY_OK;
}

qty_status qty_dec_from_unscaled(qty_dec *out, int64_t unscaled, int32_t scale)
{
    decimal_view view;

    if (!is_dec_scale(scale))
        return QTY_ERROR_LIMIT;
    return qty_dec_copy(out, view_amount(&view, (int64_amount){unscaled, -scale}));
}

qty_status qty_dec_get_unscaled(const qty_dec *dec, int64_t *unscaled)
{
    return bigint_to_int64(dec->unscaled, unscaled) ? QTY_OK : QTY_ERROR_OVERFLOW;
}

int32_t qty_dec_get_scale(const qty_dec *dec)
{
    return dec->scale;
}

qty_status qty_dec_set_scale(qty_dec *dec, int32_t scale)
{
    if (!is_dec_scale(scale))
        return QTY_ERROR_LIMIT;
    dec->scale = scale;
    return QTY_OK;
}

int qty_dec_sign(const qty_dec *dec)
{
    return mpz_sgn(dec->unscaled);
}

static int cmp_aligned(const qty_dec *coarse, const qty_dec *fine)
{
    mpz_t aligned;

    mpz_init(aligned);
    qty_bigint_append_zeros(aligned, coarse->unscaled, fine->scale - coarse->scale);
    const int order = sign_of(mpz_cmp(aligned, fine->unscaled));
    mpz_clear(aligned);
    return order;
}

int qty_dec_cmp(const qty_dec *a, const qty_dec *b)
{
    const int sign = qty_dec_sign(a);

    if (sign == 0 || sign != qty_dec_sign(b))
        return sign_of(sign - qty_dec_sign(b));
    if (a->scale == b->scale)
        return sign_of(mpz_cmp(a->unscaled, b->unscaled));

    /* Only numbers of a like size are aligned, so that no gap in scale costs memory. */
    const int64_t lead = decimal_magnitude(a) - decimal_magnitude(b);
    if (magnitude_of(lead) > 1)
        return sign * sign_of(lead);
    return a->scale < b->scale ? cmp_aligned(a, b) : -cmp_aligned(b, a);
}
