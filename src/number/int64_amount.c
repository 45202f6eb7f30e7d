#include "number/int64_amount.h"

#include "number/rounding.h"

const uint64_t qty_powers_of_ten[INT64_DIGITS + 1] = {
    1U,
    10U,
    100U,
    1000U,
    10000U,
    100000U,
    1000000U,
    10000000U,
    100000000U,
    1000000000U,
    10000000000U,
    100000000000U,
    1000000000000U,
    10000000000000U,
    100000000000000U,
    1000000000000000U,
    10000000000000000U,
    100000000000000000U,
    1000000000000000000U,
    10000000000000000000U,
};

#define GAP(digits)                                                                                \
    [MAX_INT64_POWER - (digits)] = {1, (int64_t)1e##digits},                                       \
                       [MAX_INT64_POWER + (digits)] = {(int64_t)1e##digits, 1}

const int64_t qty_alignments[2 * MAX_INT64_POWER + 1][2] = {
    [MAX_INT64_POWER] = {1, 1},
    GAP(1),
    GAP(2),
    GAP(3),
    GAP(4),
    GAP(5),
    GAP(6),
    GAP(7),
    GAP(8),
    GAP(9),
    GAP(10),
    GAP(11),
    GAP(12),
    GAP(13),
    GAP(14),
    GAP(15),
    GAP(16),
    GAP(17),
    GAP(18),
};

static qty_status append_zeros(int64_t number, int64_t count, int64_t *value)
{
    int64_t product = 0;

    if (number != 0 && (count > MAX_INT64_POWER ||
                        product_overflows(number, power_of_ten((uint32_t)count), &product))) {
        *value = saturated(number < 0);
        return QTY_ERROR_OVERFLOW;
    }
    *value = product;
    return QTY_OK;
}

static qty_status drop_digits(int64_t number, int64_t count, qty_rounding rounding, int64_t *value)
{
    uint64_t quotient = 0, remainder = magnitude_of(number);
    int against_half = -1;

    if (count <= INT64_DIGITS) {
        const uint64_t divisor = qty_powers_of_ten[count];

        quotient = remainder / divisor;
        remainder %= divisor;
        against_half = (remainder > divisor / 2) - (remainder < divisor / 2);
    }
    if (remainder != 0) {
        if (rounding == QTY_ROUND_EXACT)
            return QTY_ERROR_INEXACT;
        quotient += rounds_away(rounding, number < 0, quotient & 1, against_half);
    }
    *value = number < 0 ? -(int64_t)quotient : (int64_t)quotient;
    return QTY_OK;
}

qty_status qty_int64_rescale(int64_amount amount, int32_t scale, qty_rounding rounding,
                             int64_t *value)
{
    const int64_t gap = (int64_t)amount.scale - scale;

    return gap >= 0 ? append_zeros(amount.value, gap, value)
                    : drop_digits(amount.value, -gap, rounding, value);
}
