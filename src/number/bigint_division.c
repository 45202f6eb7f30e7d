/* Dividing, and rounding the quotient. */
#include "number/bigint.h"
#include "number/rounding.h"

/** Takes as many of `divisor`, whose top bit is set, as it can from the `size + 1` limbs of `rest`.
    Returns how many, which must fit a limb. */
static limb take_multiple(limb *rest, const limb *divisor, size_t size)
{
    limb guess[2] = {(limb)-1};

    /* Going by the top limbs alone gives at most two too many. */
    if (rest[size] < divisor[size - 1])
        qty_limbs_divide(guess, rest + size - 1, 2, divisor[size - 1]);
    rest[size] -= qty_limbs_sub_scaled(rest, divisor, size, guess[0]);
    for (; rest[size] != 0; guess[0]--)
        rest[size] += qty_limbs_add(rest, rest, size, divisor, size);
    return guess[0];
}

static void take_multiples(workspace *w, limb *quotient, size_t count, limb *rest,
                           const limb *divisor, size_t size);

/** take_multiple with `count` limbs, fewer than `size`, in the place of one. */
static void take_long_multiple(workspace *w, limb *guess, size_t count, limb *rest,
                               const limb *divisor, size_t size)
{
    static const limb one = 1;
    const size_t low = size - count;
    const workspace_mark before = w->taken;

    if (memcmp(rest + size, divisor + low, count * sizeof(limb)) != 0) {
        take_multiples(w, guess, count, rest + low, divisor + low, count);
    } else {
        memset(guess, 0xff, count * sizeof(limb));
        rest[size] = qty_limbs_add(rest + low, rest + low, count, divisor + low, count);
    }

    const bigint owed = qty_bigint_mul(w, bigint_of_limbs(guess, count, false),
                                       bigint_of_limbs(divisor, low, false));
    if (owed.size > 0)
        qty_limbs_sub(rest, rest, size + 1, owed.limbs, owed.size);
    for (; rest[size] != 0 && !w->failed; qty_limbs_sub(guess, guess, count, &one, 1))
        rest[size] += qty_limbs_add(rest, rest, size, divisor, size);
    qty_workspace_rewind(w, before);
}

/** Long division, as at school: gives `count` limbs of the quotient, and leaves the remainder in
    the lowest `size` of the `size + count` limbs of `rest`. Long numbers go by halves. */
static void take_multiples(workspace *w, limb *quotient, size_t count, limb *rest,
                           const limb *divisor, size_t size)
{
    const size_t half = count / 2;

    if (!IS_LONG(count < size ? count : size)) {
        while (count-- > 0 && !w->failed)
            quotient[count] = take_multiple(rest + count, divisor, size);
    } else if (count < size) {
        take_long_multiple(w, quotient, count, rest, divisor, size);
    } else {
        take_multiples(w, quotient + half, count - half, rest + half, divisor, size);
        take_multiples(w, quotient, half, rest, divisor, size);
    }
}

/** Lifts both numbers until the divisor's top bit is set. `rest` has a limb more than `a`. */
static void divide_lifted(workspace *w, limb *quotient, limb *rest, bigint a, bigint b)
{
    const int64_t lift = LIMB_BITS - bit_length(b.limbs[b.size - 1]);
    const bigint divisor = qty_bigint_shift_left(w, b, lift);

    if (divisor.size == 0)
        return;
    rest[a.size] = qty_limbs_scale(rest, a.limbs, a.size, (limb)1 << lift);
    take_multiples(w, quotient, a.size - b.size + 1, rest, divisor.limbs, b.size);
    qty_limbs_divide(rest, rest, b.size, (limb)1 << lift);
}

bigint qty_bigint_divide(workspace *w, bigint dividend, bigint divisor, bigint *remainder)
{
    const bool negative = dividend.negative != divisor.negative;

    *remainder = dividend;
    if (dividend.size < divisor.size || divisor.size == 0)
        return BIGINT_ZERO;

    const size_t size = dividend.size - divisor.size + 1;
    limb *quotient = workspace_take(w, size), *rest = workspace_take(w, dividend.size + 1);

    if (!quotient || !rest)
        return BIGINT_ZERO;
    if (divisor.size == 1)
        rest[0] = qty_limbs_divide(quotient, dividend.limbs, size, divisor.limbs[0]);
    else
        divide_lifted(w, quotient, rest, dividend, divisor);
    if (w->failed)
        return BIGINT_ZERO;
    *remainder = bigint_of_limbs(rest, divisor.size, false);
    return bigint_of_limbs(quotient, size, negative);
}

/** The shift at which a quotient is already below a tenth, so that any lower one rounds alike. */
static int64_t vanishing_shift(bigint dividend, bigint divisor)
{
    return bigint_digits(divisor) - bigint_digits(dividend) - 3;
}

static int against_half(workspace *w, bigint remainder, bigint divisor)
{
    const workspace_mark before = w->taken;
    const int order = qty_bigint_cmp_magnitudes(qty_bigint_shift_left(w, remainder, 1), divisor);

    qty_workspace_rewind(w, before);
    return order;
}

bigint qty_bigint_quotient(workspace *w, bigint dividend, int64_t shift, bigint divisor,
                           qty_rounding rounding, bool *exact)
{
    static const limb one = 1;
    const bool negative = dividend.negative != divisor.negative;
    const int64_t lowest = vanishing_shift(dividend, divisor);
    bigint remainder;

    if (shift < lowest)
        shift = lowest;
    dividend = qty_bigint_append_zeros(w, dividend, shift);
    divisor = qty_bigint_append_zeros(w, divisor, -shift);

    const bigint quotient = qty_bigint_divide(w, dividend, divisor, &remainder);
    *exact = remainder.size == 0;
    if (*exact || !rounds_away(rounding, negative, bigint_word(quotient, 0) & 1,
                               against_half(w, remainder, divisor)))
        return quotient;
    return qty_bigint_add(w, quotient, (bigint){&one, 1, negative});
}

/** Divides `*z` by `factor` if that is exact, and leaves the quotient in `home`. */
static bool divide_out(workspace *w, bigint *z, limb *home, bigint factor)
{
    const workspace_mark before = w->taken;
    bigint remainder;
    const bigint quotient = qty_bigint_divide(w, *z, factor, &remainder);
    const bool divides = remainder.size == 0 && quotient.size > 0;

    if (divides) {
        memcpy(home, quotient.limbs, quotient.size * sizeof(limb));
        *z = (bigint){home, quotient.size, quotient.negative};
    }
    qty_workspace_rewind(w, before);
    return divides;
}

/** Removing the square first leaves at most one factor, so n factors take 2 log n divisions. */
static int64_t remove_factors(workspace *w, bigint *z, limb *home, bigint factor)
{
    int64_t count = 1;

    if (!divide_out(w, z, home, factor))
        return 0;
    if (2 * factor.size - 1 <= z->size)
        count += 2 * remove_factors(w, z, home, qty_bigint_mul(w, factor, factor));
    return count + divide_out(w, z, home, factor);
}

int64_t qty_bigint_remove(workspace *w, bigint *z, limb factor)
{
    limb *home = workspace_take(w, z->size);
    const workspace_mark before = w->taken;
    const int64_t count = home ? remove_factors(w, z, home, (bigint){&factor, 1, false}) : 0;

    qty_workspace_rewind(w, before);
    return count;
}
