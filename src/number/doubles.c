/* Between exact numbers and doubles, by integer arithmetic alone: no locale and no libm. */
#include "number/bigint.h"
#include "number/rounding.h"
#include "number/wide.h"

enum {
    FRACTION_BITS = 52,
    MAX_EXPONENT = 1023,
    MIN_ULP = -1074 /* The smallest double is 2^MIN_ULP. */
};

static const uint64_t sign_bit = UINT64_C(1) << 63;
static const uint64_t hidden_bit = UINT64_C(1) << FRACTION_BITS;
static const uint64_t infinity_bits = UINT64_C(0x7ff) << FRACTION_BITS;

/** The bits of the double nearest to the magnitude of a fraction. */
static uint64_t nearest_bits(workspace *w, bigint numerator, bigint denominator)
{
    /* The fraction lies between 2^(estimate - 1) and 2^(estimate + 1). */
    const int64_t estimate = bigint_bits(numerator) - bigint_bits(denominator);
    bigint remainder;

    if (estimate > MAX_EXPONENT + 1)
        return infinity_bits;

    /* Divide down to half the smallest unit that the last place can have. */
    int64_t ulp = estimate - 1 - FRACTION_BITS < MIN_ULP ? MIN_ULP : estimate - 1 - FRACTION_BITS;
    numerator = qty_bigint_shift_left(w, numerator, 1 - ulp);
    denominator = qty_bigint_shift_left(w, denominator, ulp - 1);

    uint64_t halves = bigint_word(qty_bigint_divide(w, numerator, denominator, &remainder), 0);
    bool has_more = remainder.size > 0;
    if (halves >= 4 * hidden_bit) {
        has_more |= halves & 1;
        halves /= 2;
        ulp++;
    }

    /* Adding lets the hidden bit, and any carry from rounding, raise the exponent field. */
    const uint64_t bits =
        ((uint64_t)(ulp - MIN_ULP) << FRACTION_BITS) + halves / 2 +
        rounds_away(QTY_ROUND_HALF_EVEN, false, halves & 2, halves & 1 ? has_more : -1);
    return bits < infinity_bits ? bits : infinity_bits;
}

double qty_bigint_ratio_to_double(workspace *w, bigint dividend, int64_t shift, bigint divisor)
{
    double nearest;

    if (dividend.size == 0)
        return 0;
    dividend = qty_bigint_append_zeros(w, dividend, shift);
    divisor = qty_bigint_append_zeros(w, divisor, -shift);

    const uint64_t bits =
        nearest_bits(w, dividend, divisor) | (dividend.negative != divisor.negative ? sign_bit : 0);
    memcpy(&nearest, &bits, sizeof nearest);
    return nearest;
}

/** Gives the magnitude of a finite double as a whole number times 2^ulp. */
static int64_t significand_of(double value, int64_t *ulp)
{
    uint64_t bits;

    memcpy(&bits, &value, sizeof bits);

    const int64_t field = (int64_t)((bits & ~sign_bit) >> FRACTION_BITS);
    *ulp = MIN_ULP + (field ? field - 1 : 0);
    return (int64_t)((bits & (hidden_bit - 1)) | (field ? hidden_bit : 0));
}

int64_amount qty_wide_shortest_digits(double value)
{
    /* Just above a power of two the doubles are twice as far apart as just below, so the digits
       above may read back where the nearest do not. */
    static const qty_rounding candidates[] = {QTY_ROUND_HALF_EVEN, QTY_ROUND_UP};
    int64_t ulp;
    workspace w;

    workspace_begin(&w);

    const bigint one = qty_bigint_from_int64(&w, 1);
    const bigint significand = qty_bigint_from_int64(&w, significand_of(value, &ulp));
    const bigint numerator = qty_bigint_shift_left(&w, significand, ulp);
    const bigint denominator = qty_bigint_shift_left(&w, one, -ulp);
    const workspace_mark before = w.taken;

    /* log10(2) is 0.30103. */
    for (int64_t scale = (ulp + FRACTION_BITS + 1) * 30103 / 100000 + 1;; scale--) {
        for (size_t i = 0; i < COUNT_OF(candidates); i++) {
            bool exact;
            const bigint digits =
                qty_bigint_quotient(&w, numerator, -scale, denominator, candidates[i], &exact);
            const int64_t shortest = (int64_t)bigint_word(digits, 0);

            if (qty_bigint_ratio_to_double(&w, digits, scale, one) == (value < 0 ? -value : value))
                return (int64_amount){value < 0 ? -shortest : shortest, (int32_t)scale};
            qty_workspace_rewind(&w, before);
        }
    }
}
