/* The limb primitives in plain C, for a build without GMP. Two limbs make a uint64_t. */
#include "number/limbs.h"

#ifdef QTY_NO_GMP

limb qty_limbs_add(limb *out, const limb *a, size_t a_size, const limb *b, size_t b_size)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < a_size; i++, sum >>= LIMB_BITS) {
        sum += (uint64_t)a[i] + (i < b_size ? b[i] : 0);
        out[i] = (limb)sum;
    }
    return (limb)sum;
}

limb qty_limbs_sub(limb *out, const limb *a, size_t a_size, const limb *b, size_t b_size)
{
    limb borrow = 0;

    for (size_t i = 0; i < a_size; i++) {
        const uint64_t taken = (uint64_t)borrow + (i < b_size ? b[i] : 0);

        borrow = a[i] < taken;
        out[i] = (limb)(a[i] - taken);
    }
    return borrow;
}

limb qty_limbs_scale(limb *out, const limb *a, size_t size, limb factor)
{
    uint64_t product = 0;

    for (size_t i = 0; i < size; i++, product >>= LIMB_BITS) {
        product += (uint64_t)a[i] * factor;
        out[i] = (limb)product;
    }
    return (limb)product;
}

limb qty_limbs_add_scaled(limb *out, const limb *a, size_t size, limb factor)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < size; i++, sum >>= LIMB_BITS) {
        sum += (uint64_t)a[i] * factor + out[i];
        out[i] = (limb)sum;
    }
    return (limb)sum;
}

limb qty_limbs_sub_scaled(limb *out, const limb *a, size_t size, limb factor)
{
    limb borrow = 0;

    for (size_t i = 0; i < size; i++) {
        const uint64_t taken = (uint64_t)a[i] * factor + borrow;

        borrow = (limb)(taken >> LIMB_BITS) + (out[i] < (limb)taken);
        out[i] -= (limb)taken;
    }
    return borrow;
}

limb qty_limbs_divide(limb *out, const limb *a, size_t size, limb divisor)
{
    uint64_t rest = 0;

    for (size_t i = size; i-- > 0; rest %= divisor) {
        rest = rest << LIMB_BITS | a[i];
        out[i] = (limb)(rest / divisor);
    }
    return (limb)rest;
}

#endif
