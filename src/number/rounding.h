/* The rounding modes, decided in one place for integers of every size. */
#ifndef NUMBER_ROUNDING_H
#define NUMBER_ROUNDING_H

#include <stdbool.h>

#include <quantity/quantity.h>

static inline bool is_rounding(qty_rounding rounding)
{
    return rounding >= QTY_ROUND_UP && rounding <= QTY_ROUND_EXACT;
}

/**
 * Whether a truncated quotient that left a remainder moves one step away from zero. `against_half`
 * is negative, zero or positive as the remainder is below, at or above half the divisor.
 */
static inline bool rounds_away(qty_rounding rounding, bool negative, bool odd, int64_t against_half)
{
    switch (rounding) {
    case QTY_ROUND_UP:
        return true;
    case QTY_ROUND_FLOOR:
        return negative;
    case QTY_ROUND_CEILING:
        return !negative;
    case QTY_ROUND_HALF_UP:
        return against_half >= 0;
    case QTY_ROUND_HALF_DOWN:
        return against_half > 0;
    case QTY_ROUND_HALF_EVEN:
        return against_half > -(int64_t)odd;
    default:
        return false;
    }
}

#endif
