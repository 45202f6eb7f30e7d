/*
 * Integer steps that GMP lacks. Nothing here checks sizes: GMP aborts on an oversized operand, so
 * callers bound their results first. For this folder only.
 */
#ifndef NUMBER_BIGINT_H
#define NUMBER_BIGINT_H

#include <gmp.h>

#include "number/int64_amount.h"

_Static_assert(GMP_NUMB_BITS == 64 || GMP_NUMB_BITS == 32, "limbs are whole words");

/** Room for an int64 that GMP can read without allocating. GMP's own setters take a `long`, which
    may have 32 bits. */
typedef mp_limb_t int64_limbs[64 / GMP_NUMB_BITS];

/** Makes `z` a read-only `value`, valid as long as `limbs`. It needs no mpz_clear. */
static inline mpz_srcptr bigint_view(mpz_ptr z, int64_limbs limbs, int64_t value)
{
    const mp_size_t count = 64 / GMP_NUMB_BITS;

    for (mp_size_t i = 0; i < count; i++)
        limbs[i] = (mp_limb_t)(magnitude_of(value) >> (i * GMP_NUMB_BITS));
    return mpz_roinit_n(z, limbs, value < 0 ? -count : count);
}

/** The lowest 64 bits of the magnitude. */
static inline uint64_t bigint_low_bits(mpz_srcptr z)
{
    uint64_t bits = 0;

    for (mp_size_t i = 0; i < 64 / GMP_NUMB_BITS; i++)
        bits |= (uint64_t)mpz_getlimbn(z, i) << (i * GMP_NUMB_BITS);
    return bits;
}

/** False, with `value` unchanged, if `z` does not fit. */
static inline bool bigint_to_int64(mpz_srcptr z, int64_t *value)
{
    return mpz_size(z) <= 64 / GMP_NUMB_BITS &&
           signed_from_magnitude(value, bigint_low_bits(z), mpz_sgn(z) < 0);
}

/** The number of decimal digits, or one more. */
static inline int64_t bigint_digits(mpz_srcptr z)
{
    return (int64_t)mpz_sizeinbase(z, 10);
}

/** Whether the magnitude is 10^power or more. `power` may be of any size or sign. */
bool qty_bigint_reaches(mpz_srcptr z, int64_t power);

/** Sets `out` to `z * 10^count`. */
void qty_bigint_append_zeros(mpz_ptr out, mpz_srcptr z, int64_t count);

/** Sets `out` to `z` without its factors of `factor`, and returns how many there were. */
int64_t qty_bigint_remove(mpz_ptr out, mpz_srcptr z, int64_t factor);

/**
 * Sets `out`, which must not be `divisor`, to `dividend * 10^shift / divisor`, rounded. `shift` may
 * be as low as it likes. Returns whether the quotient is exact; QTY_ROUND_EXACT truncates.
 */
bool qty_bigint_divide(mpz_ptr out, mpz_srcptr dividend, int64_t shift, mpz_srcptr divisor,
                       qty_rounding rounding);

/** The double nearest to `dividend * 10^shift / divisor`, ties to even. */
double qty_bigint_ratio_to_double(mpz_srcptr dividend, int64_t shift, mpz_srcptr divisor);

#endif
