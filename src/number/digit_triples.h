/*
 * Writing decimal digits three at a time, from a table. A loop over the digits would end at a
 * length that the processor cannot predict; up to 12 of them are written without one.
 */
#ifndef NUMBER_DIGIT_TRIPLES_H
#define NUMBER_DIGIT_TRIPLES_H

#include "number/int64_amount.h"

enum { TRIPLE_BASE = 1000, TRIPLE_DIGITS = 3, RUN_DIGITS = 4 * TRIPLE_DIGITS };

/** For each of 0 to 999: its three digits, and how many of them are leading zeros. One more entry
    lets any four bytes of these be read. */
extern INTERNAL const char qty_triples[TRIPLE_BASE + 1][4];

/** Writes a number below TRIPLE_BASE, and returns its end. It overwrites 4 bytes. */
static inline char *write_leading_triple(char *text, uint64_t number)
{
    const size_t zeros = (size_t)qty_triples[number][TRIPLE_DIGITS];

    memcpy(text, (const char *)qty_triples + number * sizeof *qty_triples + zeros, 4);
    return text + TRIPLE_DIGITS - zeros;
}

/** Writes a number below 10^RUN_DIGITS with its leading zeros. It overwrites one byte more. */
static inline void write_run(char *text, uint64_t number)
{
    const uint32_t million = TRIPLE_BASE * TRIPLE_BASE;
    const uint32_t upper = (uint32_t)(number / million), lower = (uint32_t)(number % million);

    memcpy(text, qty_triples[upper / TRIPLE_BASE], 4);
    memcpy(text + 3, qty_triples[upper % TRIPLE_BASE], 4);
    memcpy(text + 6, qty_triples[lower / TRIPLE_BASE], 4);
    memcpy(text + 9, qty_triples[lower % TRIPLE_BASE], 4);
}

/** Of a number that is not zero. log10(2) is close to 1233 / 4096, which leaves two candidates. */
static inline unsigned count_digits(uint64_t number)
{
    const unsigned estimate = (unsigned)bit_length(number) * 1233 >> 12;

    return estimate + (number >= qty_powers_of_ten[estimate]);
}

/** Writes a number from 1 to below 10^RUN_DIGITS, and returns its end. With zeros appended up to a
    whole run, each digit has a fixed place. */
static inline char *write_leading_run(char *text, uint64_t number)
{
    const unsigned count = count_digits(number);

    write_run(text, number * qty_powers_of_ten[RUN_DIGITS - count]);
    return text + count;
}

/** Writes a number that is not zero, and returns its end. It overwrites at least 13 bytes. */
static ALWAYS_INLINE char *write_digits(char *text, uint64_t number)
{
    const uint64_t run = UINT64_C(1000000000000);

    if (number < run)
        return write_leading_run(text, number);
    text = write_leading_run(text, number / run);
    write_run(text, number % run);
    return text + RUN_DIGITS;
}

#endif
