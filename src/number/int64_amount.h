/* An int64 times a power of ten: the form of nearly every real quantity. Nothing here allocates. */
#ifndef NUMBER_INT64_AMOUNT_H
#define NUMBER_INT64_AMOUNT_H

#include <stdbool.h>

#include <quantity/quantity.h>

#include "base/compiler.h"

/** The number `value * 10^scale`. */
typedef struct {
    int64_t value;
    int32_t scale;
} int64_amount;

enum {
    INT64_DIGITS = 19,
    MAX_INT64_POWER = 18 /* The largest power of ten that an int64 holds. */
};

/** 10^0 to 10^19. */
extern INTERNAL const uint64_t qty_powers_of_ten[INT64_DIGITS + 1];

static inline int64_t power_of_ten(uint32_t power)
{
    return (int64_t)qty_powers_of_ten[power];
}

static inline uint64_t magnitude_of(int64_t value)
{
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

static inline int sign_of(int64_t value)
{
    return (value > 0) - (value < 0);
}

static inline int64_t saturated(bool negative)
{
    return negative ? INT64_MIN : INT64_MAX;
}

/** Gives a magnitude its sign. False if that does not fit. */
static inline bool signed_from_magnitude(int64_t *value, uint64_t magnitude, bool negative)
{
    if (magnitude > (uint64_t)INT64_MAX + negative)
        return false;
    *value = (int64_t)(negative ? -magnitude : magnitude);
    return true;
}

/** The two factors that bring two amounts to the finer of their scales, by alignment_index. */
extern INTERNAL const int64_t qty_alignments[2 * MAX_INT64_POWER + 1][2];

static inline uint32_t alignment_index(int64_amount a, int64_amount b)
{
    return (uint32_t)(a.scale - b.scale + MAX_INT64_POWER);
}

/**
 * Brings two amounts to the finer of their scales. False on overflow. Both are multiplied, one of
 * them by 1, because which has the finer scale cannot be predicted.
 */
static inline bool int64_amount_align(int64_amount *a, int64_amount *b)
{
    const uint32_t gap = alignment_index(*a, *b);

    a->scale = b->scale = a->scale < b->scale ? a->scale : b->scale;
    return gap < COUNT_OF(qty_alignments) &&
           !__builtin_mul_overflow(a->value, qty_alignments[gap][0], &a->value) &&
           !__builtin_mul_overflow(b->value, qty_alignments[gap][1], &b->value);
}

/** Sets `sum` to `a + b`, or to `a - b`. False on overflow. */
static inline bool int64_amount_add(int64_amount *sum, int64_amount a, int64_amount b,
                                    bool subtract)
{
    if (!int64_amount_align(&a, &b))
        return false;
    sum->scale = a.scale;
    return subtract ? !__builtin_sub_overflow(a.value, b.value, &sum->value)
                    : !__builtin_add_overflow(a.value, b.value, &sum->value);
}

/** False on overflow. */
static inline bool int64_amount_mul(int64_amount *product, int64_amount amount, int64_t factor)
{
    product->scale = amount.scale;
    return !__builtin_mul_overflow(amount.value, factor, &product->value);
}

/** -1, 0 or 1. */
static inline int int64_amount_cmp(int64_amount a, int64_amount b)
{
#ifdef __SIZEOF_INT128__
    const uint32_t gap = alignment_index(a, b);

    /* A product twice as wide cannot overflow, which saves a branch on the data. */
    if (!UNLIKELY(gap >= COUNT_OF(qty_alignments))) {
        __extension__ const __int128 difference =
            (__int128)a.value * qty_alignments[gap][0] - (__int128)b.value * qty_alignments[gap][1];

        return (int)((int64_t)(difference >> 64) >> 63) | (difference != 0);
    }
#endif
    int64_amount x = a, y = b;

    if (int64_amount_align(&x, &y))
        return (x.value > y.value) - (x.value < y.value);
    /* The coarser amount is zero, or has left the range in which the other lies. */
    if ((a.scale > b.scale && a.value != 0) || b.value == 0)
        return sign_of(a.value);
    return -sign_of(b.value);
}

/** The same number with its trailing zeros moved into the scale. Zero gets the scale 0. */
static inline int64_amount int64_amount_reduced(int64_amount amount)
{
    if (amount.value == 0)
        return (int64_amount){0, 0};
    for (; amount.value % 10 == 0; amount.scale++)
        amount.value /= 10;
    return amount;
}

/** The same number without zeros after the point, which would make later sums overflow sooner. */
static inline int64_amount int64_amount_trimmed(int64_amount amount)
{
    for (; amount.scale < 0 && amount.value % 10 == 0; amount.scale++)
        amount.value /= 10;
    return amount;
}

/** Gives `amount / 10^scale`, rounded. Fails with QTY_ERROR_INEXACT, and with QTY_ERROR_OVERFLOW,
    which saturates. */
qty_status qty_int64_rescale(int64_amount amount, int32_t scale, qty_rounding rounding,
                             int64_t *value);

#endif
