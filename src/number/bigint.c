/* Comparing, adding and multiplying. */
#include "number/bigint.h"

bigint qty_bigint_from_int64(workspace *w, int64_t value)
{
    limb *limbs = workspace_take(w, WORD_LIMBS);

    if (!limbs)
        return BIGINT_ZERO;
    split_word(limbs, magnitude_of(value));
    return bigint_of_limbs(limbs, WORD_LIMBS, value < 0);
}

int qty_bigint_cmp_magnitudes(bigint a, bigint b)
{
    if (a.size != b.size)
        return a.size < b.size ? -1 : 1;
    for (size_t i = a.size; i-- > 0;)
        if (a.limbs[i] != b.limbs[i])
            return a.limbs[i] < b.limbs[i] ? -1 : 1;
    return 0;
}

bigint qty_bigint_add(workspace *w, bigint a, bigint b)
{
    const bool alike = a.negative == b.negative;
    const bool swap = alike ? a.size < b.size : qty_bigint_cmp_magnitudes(a, b) < 0;
    const bigint large = swap ? b : a, small = swap ? a : b;

    if (small.size == 0)
        return large;

    limb *sum = workspace_take(w, large.size + 1);
    if (!sum)
        return BIGINT_ZERO;
    sum[large.size] = (alike ? qty_limbs_add : qty_limbs_sub)(sum, large.limbs, large.size,
                                                              small.limbs, small.size);
    return bigint_of_limbs(sum, large.size + 1, large.negative);
}

/** `small` times a `piece` that is no longer. */
static bigint mul_piece(workspace *w, bigint small, const limb *piece, size_t size)
{
    if (HAS_GMP && size == small.size) {
        limb *product = workspace_take(w, 2 * size);

        if (!product)
            return BIGINT_ZERO;
        qty_long_mul(product, small.limbs, piece, size);
        return bigint_of_limbs(product, 2 * size, false);
    }
    return qty_bigint_mul(w, small, bigint_of_limbs(piece, size, false));
}

static void mul_by_pieces(workspace *w, limb *product, bigint large, bigint small)
{
    const workspace_mark before = w->taken;

    memset(product, 0, (large.size + small.size) * sizeof(limb));
    for (size_t at = 0; at < large.size; at += small.size) {
        const size_t size = large.size - at < small.size ? large.size - at : small.size;
        const bigint part = mul_piece(w, small, large.limbs + at, size);

        if (part.size > 0)
            qty_limbs_add(product + at, product + at, small.size + size, part.limbs, part.size);
        qty_workspace_rewind(w, before);
    }
}

bigint qty_bigint_mul(workspace *w, bigint a, bigint b)
{
    const bigint large = a.size < b.size ? b : a, small = a.size < b.size ? a : b;
    limb *product = small.size ? workspace_take(w, a.size + b.size) : NULL;

    if (!product)
        return BIGINT_ZERO;
    if (IS_LONG(small.size)) {
        mul_by_pieces(w, product, large, small);
    } else {
        product[large.size] = qty_limbs_scale(product, large.limbs, large.size, small.limbs[0]);
        for (size_t i = 1; i < small.size; i++)
            product[large.size + i] =
                qty_limbs_add_scaled(product + i, large.limbs, large.size, small.limbs[i]);
    }
    return bigint_of_limbs(product, a.size + b.size, a.negative != b.negative);
}

bigint qty_bigint_shift_left(workspace *w, bigint z, int64_t count)
{
    if (count <= 0 || z.size == 0)
        return z;

    const size_t zeros = (size_t)count / LIMB_BITS, size = zeros + z.size + 1;
    limb *shifted = workspace_take(w, size);

    if (!shifted)
        return BIGINT_ZERO;
    memset(shifted, 0, zeros * sizeof(limb));
    shifted[size - 1] =
        qty_limbs_scale(shifted + zeros, z.limbs, z.size, (limb)1 << count % LIMB_BITS);
    return bigint_of_limbs(shifted, size, z.negative);
}

/** Takes quadratic time, but no memory beside the result. */
static bigint append_zeros_by_limbs(workspace *w, bigint z, size_t count)
{
    limb *product = workspace_take(w, z.size + count / LIMB_DIGITS + 1);

    if (!product)
        return BIGINT_ZERO;
    for (size_t step; count > 0; count -= step) {
        step = count < LIMB_DIGITS ? count : LIMB_DIGITS;
        product[z.size] = qty_limbs_scale(product, z.limbs, z.size, (limb)qty_powers_of_ten[step]);
        z = bigint_of_limbs(product, z.size + 1, z.negative);
    }
    return z;
}

bigint qty_bigint_append_zeros(workspace *w, bigint z, int64_t count)
{
    if (count <= 0 || z.size == 0)
        return z;
    if (!IS_LONG(count / 2 / LIMB_DIGITS))
        return append_zeros_by_limbs(w, z, (size_t)count);

    const bigint root = qty_bigint_append_zeros(w, qty_bigint_from_int64(w, 1), count / 2);
    return qty_bigint_mul(w, qty_bigint_append_zeros(w, z, count % 2),
                          qty_bigint_mul(w, root, root));
}

bool qty_bigint_reaches(workspace *w, bigint z, int64_t power)
{
    const int64_t digits = bigint_digits(z);

    if (z.size == 0 || digits <= power)
        return false;
    if (digits > power + 1)
        return true;

    const bigint bound = qty_bigint_append_zeros(w, qty_bigint_from_int64(w, 1), power);
    return qty_bigint_cmp_magnitudes(z, bound) >= 0;
}
