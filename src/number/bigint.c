/* Comparing, adding and multiplying. */
#include "number/bigint.h"

enum { FEW_ZEROS = 16 * LIMB_DIGITS };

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

/** `small` times a `piece` of at most as many limbs. */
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

/** Sets `count / LIMB_BITS + z.size + 1` limbs to `z * 2^count`, where `z` is not zero. */
static bigint shift_into(limb *limbs, bigint z, size_t count)
{
    const size_t zeros = count / LIMB_BITS;

    memset(limbs, 0, zeros * sizeof(limb));
    limbs[zeros + z.size] =
        qty_limbs_scale(limbs + zeros, z.limbs, z.size, (limb)1 << count % LIMB_BITS);
    return bigint_of_limbs(limbs, zeros + z.size + 1, z.negative);
}

bigint qty_bigint_shift_left(workspace *w, bigint z, int64_t count)
{
    if (count <= 0 || z.size == 0)
        return z;

    limb *limbs = workspace_take(w, (size_t)count / LIMB_BITS + z.size + 1);
    return limbs ? shift_into(limbs, z, (size_t)count) : BIGINT_ZERO;
}

/** Multiplies by a limb's worth of tens at a time, which takes no memory beside `limbs`. */
static bigint append_by_limbs(limb *limbs, bigint z, size_t count)
{
    for (size_t step; count > 0; count -= step) {
        step = count < LIMB_DIGITS ? count : LIMB_DIGITS;
        limbs[z.size] = qty_limbs_scale(limbs, z.limbs, z.size, (limb)qty_powers_of_ten[step]);
        z = bigint_of_limbs(limbs, z.size + 1, z.negative);
    }
    return z;
}

static bigint power_of_five(workspace *w, size_t count)
{
    if (count <= INT64_DIGITS)
        return qty_bigint_from_int64(w, (int64_t)(qty_powers_of_ten[count] >> count));

    const bigint root = power_of_five(w, count / 2);
    return qty_bigint_mul(w, root, count % 2 ? qty_bigint_mul(w, root, power_of_five(w, 1)) : root);
}

/** Multiplies by the fives, and then shifts. It is quicker, but takes up to three times the room.
 */
static bigint append_by_squaring(workspace *w, limb *limbs, bigint z, size_t count)
{
    const workspace_mark before = w->taken;

    z = qty_bigint_mul(w, z, power_of_five(w, count));
    if (z.size > 0)
        z = shift_into(limbs, z, count);
    qty_workspace_rewind(w, before);
    return z;
}

bigint qty_bigint_append_zeros(workspace *w, bigint z, int64_t count)
{
    if (count <= 0 || z.size == 0)
        return z;

    const size_t size = z.size + (size_t)count / LIMB_DIGITS + 3;
    limb *limbs = workspace_take(w, size);

    if (!limbs)
        return BIGINT_ZERO;
    /* Without GMP's heap, qty_dec_cmp has no room to square long numbers. */
    if (count < FEW_ZEROS || (!HAS_GMP && size > LONG_LIMBS))
        return append_by_limbs(limbs, z, (size_t)count);
    return append_by_squaring(w, limbs, z, (size_t)count);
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
