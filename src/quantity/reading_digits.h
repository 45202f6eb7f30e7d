/*
 * Writing the digits of a measured amount, such as nanocores. The number is divided once, into its
 * first three digits and a binary fraction. Multiplying that fraction by a thousand then lifts out
 * the next three, so each triple takes one multiplication in place of a division and a remainder.
 * The last three come from a fraction of their own, which need not wait for the others.
 */
#ifndef QUANTITY_READING_DIGITS_H
#define QUANTITY_READING_DIGITS_H

#include "number/digit_triples.h"

/** A reading times its divisor, at most 10^8, stays below 2^64. The error of the rounded reciprocal
    then never reaches the last digit. */
enum { READING_BITS = 36, MAX_READING_DIGITS = 11 };

#if defined __SIZEOF_INT128__ && !defined __wasm__
/** Gives the high word of the product, and leaves the low one in `*number`. */
static ALWAYS_INLINE uint64_t multiply_out(uint64_t *number, uint64_t factor)
{
#ifdef __x86_64__
    uint64_t high;

    /* Given the type of 128 bits, GCC adds two moves to each multiplication. */
    __asm__("mulq %2" : "+a"(*number), "=d"(high) : "rm"(factor) : "cc");
    return high;
#else
    __extension__ const unsigned __int128 product = (unsigned __int128)*number * factor;

    *number = (uint64_t)product;
    return (uint64_t)(product >> 64);
#endif
}
#endif

/** What is left of a reading after dividing it by 1000, as a binary fraction. */
static inline uint64_t thousandths_left(uint64_t number)
{
    return number * (UINT64_MAX / TRIPLE_BASE + 1);
}

/** Of a reading. */
static inline bool is_thousands(uint64_t number)
{
    return thousandths_left(number) < thousandths_left(1);
}

/** bit_length less one. */
static inline size_t highest_bit(uint64_t number)
{
#if defined __x86_64__ && !defined __LZCNT__
    /* The compiler's choice, bsr, is slow on AMD's processors. A processor without lzcnt runs it
       as bsr, so what it makes of 1, which is 63 or 0, turns either answer into the same. */
    uint64_t of_one = 1;

    __asm__("lzcnt %0, %0; lzcnt %1, %1" : "+r"(number), "+r"(of_one) : : "cc");
    return (size_t)(number ^ of_one);
#else
    return (size_t)bit_length(number) - 1;
#endif
}

/** Writes a number from 1000 to below 2^READING_BITS, whose highest_bit is `top`, and returns its
    end. It overwrites 13 bytes. */
static ALWAYS_INLINE char *write_reading(char *text, uint64_t number, size_t top)
{
#if defined __SIZEOF_INT128__ && !defined __wasm__
#define AT_LEAST(count) (((UINT64_C(1) + (count)) << 40) - (uint64_t)1e##count)
#define THRICE(count) AT_LEAST(count), AT_LEAST(count), AT_LEAST(count)
#define OVER(divisor) (UINT64_MAX / (uint64_t)(divisor) + 1)
    static const struct {
        /* By the highest bit: the fewest digits, from bit 40 up. A number with one more digit
           carries into them when it is added. */
        uint64_t counters[READING_BITS];
        /* By the count of digits: 2^64 over the power of ten that leaves three. */
        uint64_t reciprocals[MAX_READING_DIGITS + 1];
    } tables = {
        {[9] = AT_LEAST(3),
         AT_LEAST(4),
         THRICE(4),
         THRICE(5),
         THRICE(6),
         AT_LEAST(7),
         THRICE(7),
         THRICE(8),
         THRICE(9),
         AT_LEAST(10),
         THRICE(10),
         AT_LEAST(11),
         AT_LEAST(11)},
        {[4] = OVER(1e1),
         OVER(1e2),
         OVER(1e3),
         OVER(1e4),
         OVER(1e5),
         OVER(1e6),
         OVER(1e7),
         OVER(1e8)},
    };
#undef AT_LEAST
#undef THRICE
#undef OVER
    const size_t count = (number + tables.counters[top]) >> 40;
    uint64_t last = thousandths_left(number);
    uint64_t factor = tables.reciprocals[count];

    for (size_t place = 0; place < MAX_READING_DIGITS - TRIPLE_DIGITS; place += TRIPLE_DIGITS) {
        memcpy(text + place, qty_triples[multiply_out(&number, factor)], 4);
        factor = TRIPLE_BASE;
    }
    memcpy(text + count - TRIPLE_DIGITS, qty_triples[multiply_out(&last, TRIPLE_BASE)], 4);
    return text + count;
#else
    (void)top;
    return write_leading_run(text, number);
#endif
}

#endif
