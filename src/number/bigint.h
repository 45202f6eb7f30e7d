/*
 * Integers of any size, as values that never change. A result lies in the workspace, or shares an
 * operand's limbs; it is zero if memory ran out. Nothing here checks sizes, so callers bound their
 * results first. For this folder only.
 */
#ifndef NUMBER_BIGINT_H
#define NUMBER_BIGINT_H

#include "number/int64_amount.h"
#include "number/workspace.h"

typedef struct {
    const limb *limbs;
    uint32_t size; /**< The top limb is not zero, so zero has none. */
    bool negative; /**< Means nothing for zero. */
} bigint;

enum { WORD_LIMBS = 64 / LIMB_BITS };

#define BIGINT_ZERO ((bigint){NULL, 0, false})

/** The number in `size` limbs, of which the top ones may be zero. */
static inline bigint bigint_of_limbs(const limb *limbs, size_t size, bool negative)
{
    while (size > 0 && limbs[size - 1] == 0)
        size--;
    return (bigint){limbs, (uint32_t)size, negative};
}

/** Fills WORD_LIMBS limbs. */
static inline void split_word(limb *limbs, uint64_t word)
{
    for (size_t i = 0; i < WORD_LIMBS; i++)
        limbs[i] = (limb)(word >> i * LIMB_BITS);
}

/** The 64 bits of the magnitude at `index`, counting from the lowest. */
static inline uint64_t bigint_word(bigint z, size_t index)
{
    uint64_t word = 0;

    for (size_t i = 0; i < WORD_LIMBS && index * WORD_LIMBS + i < z.size; i++)
        word |= (uint64_t)z.limbs[index * WORD_LIMBS + i] << i * LIMB_BITS;
    return word;
}

bigint qty_bigint_from_int64(workspace *w, int64_t value);

/** False, with `value` unchanged, if `z` does not fit. */
static inline bool bigint_to_int64(bigint z, int64_t *value)
{
    return z.size <= WORD_LIMBS && signed_from_magnitude(value, bigint_word(z, 0), z.negative);
}

static inline int bigint_sign(bigint z)
{
    return z.size == 0 ? 0 : z.negative ? -1 : 1;
}

static inline bigint bigint_negated(bigint z)
{
    z.negative = !z.negative;
    return z;
}

static inline int64_t bigint_bits(bigint z)
{
    return z.size ? ((int64_t)z.size - 1) * LIMB_BITS + bit_length(z.limbs[z.size - 1]) : 0;
}

/** The number of decimal digits, or one more. log10(2) is just below 1292913987 / 2^32. */
static inline int64_t bigint_digits(bigint z)
{
    return (bigint_bits(z) * 1292913987 >> 32) + 1;
}

/** How many times 2 divides `z`, which is not zero. */
static inline int64_t bigint_twos(bigint z)
{
    int64_t index = 0;

    while (z.limbs[index] == 0)
        index++;
    return index * LIMB_BITS + __builtin_ctzll(z.limbs[index]);
}

/* ---- bigint.c ---- */

/** -1, 0 or 1, whatever the signs. */
int qty_bigint_cmp_magnitudes(bigint a, bigint b);

bigint qty_bigint_add(workspace *w, bigint a, bigint b);

bigint qty_bigint_mul(workspace *w, bigint a, bigint b);

/** `z * 2^count`, or `z` for a negative count. */
bigint qty_bigint_shift_left(workspace *w, bigint z, int64_t count);

/** `z * 10^count`, or `z` for a negative count. */
bigint qty_bigint_append_zeros(workspace *w, bigint z, int64_t count);

/** Whether the magnitude is 10^power or more. `power` may be of any size or sign. */
bool qty_bigint_reaches(workspace *w, bigint z, int64_t power);

/* ---- bigint_division.c. No divisor is zero, unless memory ran out. ---- */

/** `dividend / divisor`, truncated. Also gives the remainder, whose sign means nothing. */
bigint qty_bigint_divide(workspace *w, bigint dividend, bigint divisor, bigint *remainder);

/** `dividend * 10^shift / divisor`, rounded, where `shift` may be as low as it likes.
    QTY_ROUND_EXACT truncates. */
bigint qty_bigint_quotient(workspace *w, bigint dividend, int64_t shift, bigint divisor,
                           qty_rounding rounding, bool *exact);

/** Divides `*z` by `factor` for as long as that is exact, and returns how often; 0 for zero. */
int64_t qty_bigint_remove(workspace *w, bigint *z, limb factor);

/* ---- bigint_text.c ---- */

/** Reads `count` decimal digits. */
bigint qty_bigint_from_digits(workspace *w, const char *digits, size_t count);

/** The digits of the magnitude, in the workspace and without a NUL. Also gives their count. */
const char *qty_bigint_to_digits(workspace *w, bigint z, size_t *count);

/* ---- doubles.c ---- */

/** The double nearest to `dividend * 10^shift / divisor`, ties to even. */
double qty_bigint_ratio_to_double(workspace *w, bigint dividend, int64_t shift, bigint divisor);

#endif
