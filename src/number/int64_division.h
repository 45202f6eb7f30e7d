/* Dividing one int64 amount by another: the fast path for steps, percentages and units. */
#ifndef NUMBER_INT64_DIVISION_H
#define NUMBER_INT64_DIVISION_H

#include "number/int64_amount.h"
#include "number/rounding.h"

/**
 * Many processors divide doubles several times as fast as 64-bit integers. Below 2^51, a quotient
 * that is not whole is too far from the next whole number to be rounded up to it.
 */
static inline uint64_t divide_words(uint64_t dividend, uint64_t divisor)
{
    if (UNLIKELY((dividend | divisor) >> 51))
        return dividend / divisor;
    return (uint64_t)(int64_t)((double)(int64_t)dividend / (double)(int64_t)divisor);
}

/** Gives `a / b`, rounded, for a positive `b`; QTY_ROUND_EXACT truncates. False if the two cannot
    be brought to one scale. */
static ALWAYS_INLINE bool int64_amount_divide(int64_t *quotient, bool *exact, int64_amount a,
                                              int64_amount b, qty_rounding rounding)
{
    if (UNLIKELY(!int64_amount_align(&a, &b)))
        return false;

    const uint64_t dividend = magnitude_of(a.value), divisor = (uint64_t)b.value;
    uint64_t times = divide_words(dividend, divisor);
    const uint64_t rest = dividend - times * divisor;

    *exact = rest == 0;
    times += (rest != 0) & rounds_away(rounding, a.value < 0, times & 1,
                                       (int64_t)rest - (int64_t)(divisor - rest));
    *quotient = (int64_t)(a.value < 0 ? -times : times);
    return true;
}

#endif
