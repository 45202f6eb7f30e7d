/* A decimal's life, its parts and its order. */
#include <stdlib.h>

#include "number/decimal.h"

qty_status qty_dec_new(qty_dec **out)
{
    qty_dec *dec = malloc(sizeof *dec);

    if (!dec)
        return QTY_ERROR_MEMORY;
    *dec = (qty_dec){.limbs = dec->first_limbs, .capacity = COUNT_OF(dec->first_limbs)};
    *out = dec;
    return QTY_OK;
}

static void release_limbs(qty_dec *dec)
{
    if (dec->limbs != dec->first_limbs)
        free(dec->limbs);
}

void qty_dec_free(qty_dec *dec)
{
    if (dec)
        release_limbs(dec);
    free(dec);
}

qty_status qty_decimal_assign(qty_dec *out, const decimal *value)
{
    const bigint z = value->unscaled;

    if (UNLIKELY(z.size > out->capacity)) {
        limb *limbs = malloc(z.size * sizeof(limb));

        if (!limbs)
            return QTY_ERROR_MEMORY;
        release_limbs(out);
        out->limbs = limbs;
        out->capacity = z.size;
    }
    for (size_t i = 0; i < z.size; i++)
        out->limbs[i] = z.limbs[i];
    out->value = (decimal){{out->limbs, z.size, z.negative}, value->scale};
    return QTY_OK;
}

qty_status qty_decimal_commit(workspace *w, qty_dec *out, decimal result)
{
    if (!is_dec_scale(result.scale) || qty_bigint_reaches(w, result.unscaled, DEC_MAX_DIGITS))
        return workspace_end(w, QTY_ERROR_LIMIT);
    return workspace_end(w, w->failed ? QTY_ERROR_MEMORY : qty_decimal_assign(out, &result));
}

qty_status qty_dec_copy(qty_dec *out, const qty_dec *dec)
{
    return qty_decimal_assign(out, &dec->value);
}

qty_status qty_dec_from_unscaled(qty_dec *out, int64_t unscaled, int32_t scale)
{
    workspace w;

    workspace_begin(&w);
    return qty_decimal_commit(&w, out, (decimal){qty_bigint_from_int64(&w, unscaled), scale});
}

qty_status qty_dec_get_unscaled(const qty_dec *dec, int64_t *unscaled)
{
    return bigint_to_int64(dec->value.unscaled, unscaled) ? QTY_OK : QTY_ERROR_OVERFLOW;
}

int32_t qty_dec_get_scale(const qty_dec *dec)
{
    return dec->value.scale;
}

qty_status qty_dec_set_scale(qty_dec *dec, int32_t scale)
{
    if (!is_dec_scale(scale))
        return QTY_ERROR_LIMIT;
    dec->value.scale = scale;
    return QTY_OK;
}

int qty_dec_sign(const qty_dec *dec)
{
    return decimal_sign(dec->value);
}

_Static_assert(HAS_GMP || DEC_MAX_DIGITS / LIMB_DIGITS + 16 < WORKSPACE_LIMBS,
               "without GMP, any decimal can be aligned on the stack");

/** Compares the magnitudes of two numbers of a like size. */
static int cmp_aligned(workspace *w, decimal coarse, decimal fine)
{
    const bigint aligned = qty_bigint_append_zeros(w, coarse.unscaled, fine.scale - coarse.scale);

    return qty_bigint_cmp_magnitudes(aligned, fine.unscaled);
}

int qty_decimal_cmp(workspace *w, decimal a, decimal b)
{
    const int sign = decimal_sign(a);

    if (sign == 0 || sign != decimal_sign(b))
        return sign_of(sign - decimal_sign(b));

    /* Only numbers of a like size are aligned, so that no gap in scale costs memory. */
    const int64_t lead = decimal_magnitude(a) - decimal_magnitude(b);
    if (magnitude_of(lead) > 1)
        return sign * sign_of(lead);
    return sign * (a.scale < b.scale ? cmp_aligned(w, a, b) : -cmp_aligned(w, b, a));
}

int qty_dec_cmp(const qty_dec *a, const qty_dec *b)
{
    workspace w;

    workspace_begin(&w);
    w.insists = true;

    const int order = qty_decimal_cmp(&w, a->value, b->value);
    workspace_end(&w, QTY_OK);
    return order;
}
