/*
 * Quantities computed on big integers: the exact path behind every int64 one. Operands may be in
 * any form, `out` may be one of them, and a result takes the smallest form that holds it. Formats
 * and modes are taken as valid. Only a call that makes a quantity or unit text can need the heap.
 */
#ifndef NUMBER_WIDE_H
#define NUMBER_WIDE_H

#include "number/storage.h"

/** Sets `out` to `count` digits, plus one if `round_up`, times 10^scale. */
qty_status qty_wide_from_digits(qty_quantity *out, const char *digits, size_t count, bool round_up,
                                bool negative, int32_t scale, qty_format format);

/** Writes the sign and at most MAX_DIGITS digits of `q`, without a NUL. Returns their end. */
char *qty_wide_to_digits(const qty_quantity *q, char *text, int32_t *scale);

/** Writes what qty_ratio gives, as qty_dec_to_string would. */
qty_status qty_wide_ratio_to_string(const qty_quantity *a, const qty_quantity *b, int32_t places,
                                    qty_rounding rounding, char *buffer, size_t size,
                                    size_t *length);

/** The fewest digits that read back as the finite `value`. */
int64_amount qty_wide_shortest_digits(double value);

/** The value without its trailing zeros, cut to its sign and 63 bits. */
int64_amount qty_wide_fingerprint(const qty_quantity *q);

int qty_wide_cmp(const qty_quantity *a, const qty_quantity *b);

/** qty_add, or qty_sub. */
qty_status qty_wide_add(qty_quantity *out, const qty_quantity *a, const qty_quantity *b,
                        bool subtract);

/** qty_wide_add for operands that own no memory, and quicker where the sum does not either. */
qty_status qty_packed_add(qty_quantity *out, const qty_quantity *a, const qty_quantity *b,
                          bool subtract);

qty_status qty_wide_mul(qty_quantity *out, const qty_quantity *q, int64_t factor);

/** Sets `out` to `q * numerator / denominator`, rounded to a multiple of `step`. It checks its
    arguments, as qty_mul_ratio describes. `exact` may be NULL. */
qty_status qty_wide_mul_ratio(qty_quantity *out, const qty_quantity *q, int64_t numerator,
                              int64_t denominator, const qty_quantity *step, qty_rounding rounding,
                              int *exact);

/** Gives `a / b`, rounded, as qty_int64_rescale does. `b` is not zero, and may be past the limit.
 */
qty_status qty_wide_quotient(const qty_quantity *a, const qty_quantity *b, qty_rounding rounding,
                             int64_t *quotient);

/** The double nearest to `a / (b * times)`. Neither divisor is zero. */
double qty_wide_ratio_to_double(const qty_quantity *a, const qty_quantity *b, int64_t times);

#endif
