/* Between exact numbers and doubles, by integer arithmetic alone: no locale and no libm. */
#include "number/bigint.h"
#include "number/wide.h"

enum {
    FRACTION_BITS = 52,
    MAX_EXPONENT = 1023,
    MIN_ULP = -1074 /* The smallest double is 2^MIN_ULP. */
};

static const uint64_t sign_bit = UINT64_C(1) << 63;
static const uint64_t hidden_bit = UINT64_C(1) << FRACTION_BITS;
static const uint64_t infinity_bits = UINT64_C(0x7ff) << FRACTION_BITS;

static void divide_by_power_of_two(mpz_ptr numerator, mpz_ptr denominator, int64_t power)
{
    mpz_ptr grown = power < 0 ? numerator : denominator;

    mpz_mul_2exp(grown, grown, (mp_bitcnt_t)magnitude_of(power));
}

/** The bits of the double nearest to a positive fraction, which it overwrites. */
static uint64_t nearest_bits(mpz_ptr numerator, mpz_ptr denominator)
{
    const int64_t estimate =
        (int64_t)mpz_sizeinbase(numerator, 2) - (int64_t)mpz_sizeinbase(denominator, 2);

    divide_by_power_of_two(numerator, denominator, estimate);
    const int64_t exponent = estimate - (mpz_cmp(numerator, denominator) < 0);
    if (exponent > MAX_EXPONENT)
        return infinity_bits;

    const int64_t ulp = exponent - FRACTION_BITS < MIN_ULP ? MIN_ULP : exponent - FRACTION_BITS;
    divide_by_power_of_two(numerator, denominator, ulp - estimate);
    qty_bigint_divide(numerator, numerator, 0, denominator, QTY_ROUND_HALF_EVEN);
    /* Adding lets the hidden bit, and any carry from rounding, raise the exponent field. */
    return ((uint64_t)(ulp - MIN_ULP) << FRACTION_BITS) + bigint_low_bits(numerator);
}

double qty_bigint_ratio_to_double(mpz_srcptr dividend, int64_t shift, mpz_srcptr divisor)
{
    mpz_t numerator, denominator;
    double nearest;

    if (mpz_sgn(dividend) == 0)
        return 0;
    mpz_inits(numerator, denominator, NULL);
    qty_bigint_append_zeros(numerator, dividend, shift > 0 ? shift : 0);
    qty_bigint_append_zeros(denominator, divisor, shift < 0 ? -shift : 0);
    mpz_abs(numerator, numerator);
    mpz_abs(denominator, denominator);
    uint64_t bits = nearest_bits(numerator, denominator);
    mpz_clears(numerator, denominator, NULL);

    if (mpz_sgn(dividend) != mpz_sgn(divisor))
        bits |= sign_bit;
    memcpy(&nearest, &bits, sizeof nearest);
    return nearest;
}

/** Sets a fraction to the magnitude of a finite double. Returns a power of two above it. */
static int64_t fraction_of_double(mpz_ptr numerator, mpz_ptr denominator, double value)
{
    int64_limbs limbs;
    mpz_t view;
    uint64_t bits;

    memcpy(&bits, &value, sizeof bits);
    const int64_t field = (int64_t)((bits & ~sign_bit) >> FRACTION_BITS);
    const uint64_t significand = (bits & (hidden_bit - 1)) | (field ? hidden_bit : 0);
    const int64_t ulp = MIN_ULP + (field ? field - 1 : 0);

    mpz_set(numerator, bigint_view(view, limbs, (int64_t)significand));
    mpz_set_ui(denominator, 1);
    divide_by_power_of_two(numerator, denominator, -ulp);
    return ulp + FRACTION_BITS + 1;
}

int64_amount qty_wide_shortest_digits(double value)
{
    /* Just above a power of two the doubles are twice as far apart as just below, so the digits
       above may read back where the nearest do not. */
    static const qty_rounding candidates[] = {QTY_ROUND_HALF_EVEN, QTY_ROUND_UP};
    const double magnitude = value < 0 ? -value : value;
    mpz_t numerator, denominator, digits, one;
    bool found = false;

    mpz_inits(numerator, denominator, digits, NULL);
    mpz_init_set_ui(one, 1);
    /* log10(2) is 0.30103. */
    int64_t scale = fraction_of_double(numerator, denominator, value) * 30103 / 100000 + 2;
    while (!found) {
        scale--;
        for (size_t i = 0; i < COUNT_OF(candidates) && !found; i++) {
            qty_bigint_divide(digits, numerator, -scale, denominator, candidates[i]);
            found = qty_bigint_ratio_to_double(digits, scale, one) == magnitude;
        }
    }
    const int64_t shortest = (int64_t)bigint_low_bits(digits);
    mpz_clears(numerator, denominator, digits, one, NULL);
    return (int64_amount){value < 0 ? -shortest : shortest, (int32_t)scale};
}
