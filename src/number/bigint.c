#include "number/bigint.h"

#include "number/rounding.h"

/* The largest power of ten that an unsigned long holds everywhere. */
enum { MAX_ULONG_POWER = 9 };

bool qty_bigint_reaches(mpz_srcptr z, int64_t power)
{
    const int64_t digits = bigint_digits(z);
    mpz_t bound;

    if (mpz_sgn(z) == 0 || digits <= power)
        return false;
    if (digits > power + 1)
        return true;
    mpz_init(bound);
    mpz_ui_pow_ui(bound, 10, (unsigned long)power);
    const bool reaches = mpz_cmpabs(z, bound) >= 0;
    mpz_clear(bound);
    return reaches;
}

void qty_bigint_append_zeros(mpz_ptr out, mpz_srcptr z, int64_t count)
{
    mpz_t power;

    if (mpz_sgn(z) == 0) {
        mpz_set_ui(out, 0);
    } else if (count <= MAX_ULONG_POWER) {
        mpz_mul_ui(out, z, (unsigned long)qty_powers_of_ten[count]);
    } else {
        mpz_init(power);
        mpz_ui_pow_ui(power, 10, (unsigned long)count);
        mpz_mul(out, z, power);
        mpz_clear(power);
    }
}

int64_t qty_bigint_remove(mpz_ptr out, mpz_srcptr z, int64_t factor)
{
    int64_limbs limbs;
    mpz_t view;

    return (int64_t)mpz_remove(out, z, bigint_view(view, limbs, factor));
}

/** The shift at which a quotient is already below a tenth, so that any lower one rounds alike. */
static int64_t vanishing_shift(mpz_srcptr dividend, mpz_srcptr divisor)
{
    return bigint_digits(divisor) - bigint_digits(dividend) - 3;
}

bool qty_bigint_divide(mpz_ptr out, mpz_srcptr dividend, int64_t shift, mpz_srcptr divisor,
                       qty_rounding rounding)
{
    const bool negative = (mpz_sgn(dividend) < 0) != (mpz_sgn(divisor) < 0);
    const int64_t lowest = vanishing_shift(dividend, divisor);
    mpz_t shifted, remainder;

    if (shift < lowest)
        shift = lowest;
    mpz_inits(shifted, remainder, NULL);
    if (shift > 0) {
        qty_bigint_append_zeros(shifted, dividend, shift);
        dividend = shifted;
    } else if (shift < 0) {
        qty_bigint_append_zeros(shifted, divisor, -shift);
        divisor = shifted;
    }
    mpz_tdiv_qr(out, remainder, dividend, divisor);

    const bool exact = mpz_sgn(remainder) == 0;
    if (!exact) {
        mpz_mul_2exp(remainder, remainder, 1);
        if (rounds_away(rounding, negative, mpz_odd_p(out), mpz_cmpabs(remainder, divisor)))
            (negative ? mpz_sub_ui : mpz_add_ui)(out, out, 1);
    }
    mpz_clears(shifted, remainder, NULL);
    return exact;
}
