/* Arbitrary-precision decimals, with the arithmetic of Go's inf.Dec. The rules at the top of
 * quantity.h apply. */
#ifndef QUANTITY_DEC_H
#define QUANTITY_DEC_H

#include <quantity/quantity.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * The number `unscaled * 10^-scale`. Unlike a quantity's, this scale counts digits after the
 * point. The unscaled value has at most 1,000,000 digits (50,000 in a build without GMP) and the
 * scale is within +-1,000,000; a result past either is QTY_ERROR_LIMIT.
 *
 * A call whose operands and result have at most 12,000 digits cannot abort. Longer numbers may take
 * memory from GMP, which aborts the process if there is none.
 */
typedef struct qty_dec qty_dec;

/** Makes a decimal of 0, to be released with qty_dec_free. */
QTY_API qty_status qty_dec_new(qty_dec **out);

/** Releases a decimal. NULL is allowed. */
QTY_API void qty_dec_free(qty_dec *dec);

/** Sets `out` to the value and scale of `dec`. */
QTY_API qty_status qty_dec_copy(qty_dec *out, const qty_dec *dec);

/** Parses an optional sign and digits with an optional point; the scale is the number of digits
    after it. Anything else is QTY_ERROR_SYNTAX. */
QTY_API qty_status qty_dec_parse(qty_dec *out, const char *text, size_t length);

/** Writes `dec` without an exponent, with as many digits after the point as its scale. */
QTY_API qty_status qty_dec_to_string(const qty_dec *dec, char *buffer, size_t size, size_t *length);

/** Sets `out` to `unscaled * 10^-scale`. */
QTY_API qty_status qty_dec_from_unscaled(qty_dec *out, int64_t unscaled, int32_t scale);

/** qty_dec_from_unscaled for an integer of any size, as an optional sign and digits. */
QTY_API qty_status qty_dec_from_unscaled_text(qty_dec *out, const char *text, size_t length,
                                              int32_t scale);

/** Gives the unscaled value. Fails with QTY_ERROR_OVERFLOW. */
QTY_API qty_status qty_dec_get_unscaled(const qty_dec *dec, int64_t *unscaled);

/** Writes the unscaled value, of any size. */
QTY_API qty_status qty_dec_to_unscaled_string(const qty_dec *dec, char *buffer, size_t size,
                                              size_t *length);

/** The number of digits after the point. */
QTY_API int32_t qty_dec_get_scale(const qty_dec *dec);

/** Moves the point: the unscaled value stays. To keep the value, use qty_dec_round. */
QTY_API qty_status qty_dec_set_scale(qty_dec *dec, int32_t scale);

/** -1, 0 or 1 as the value of `a` is below, equal to or above that of `b`. */
QTY_API int qty_dec_cmp(const qty_dec *a, const qty_dec *b);

/** -1, 0 or 1 as `dec` is negative, zero or positive. */
QTY_API int qty_dec_sign(const qty_dec *dec);

/** Sets `out` to `-dec`, at the same scale. */
QTY_API qty_status qty_dec_neg(qty_dec *out, const qty_dec *dec);

/** Sets `out` to the magnitude of `dec`, at the same scale. */
QTY_API qty_status qty_dec_abs(qty_dec *out, const qty_dec *dec);

/** Sets `out` to `a + b`, at the larger of their scales. */
QTY_API qty_status qty_dec_add(qty_dec *out, const qty_dec *a, const qty_dec *b);

/** Sets `out` to `a - b`, at the larger of their scales. */
QTY_API qty_status qty_dec_sub(qty_dec *out, const qty_dec *a, const qty_dec *b);

/** Sets `out` to `a * b`, at the sum of their scales. */
QTY_API qty_status qty_dec_mul(qty_dec *out, const qty_dec *a, const qty_dec *b);

/** Sets `out` to `dec` rounded to `scale`. */
QTY_API qty_status qty_dec_round(qty_dec *out, const qty_dec *dec, int32_t scale,
                                 qty_rounding rounding);

/** Sets `out` to `a / b` rounded to `scale`. Fails with QTY_ERROR_DIVISION_BY_ZERO. */
QTY_API qty_status qty_dec_quo_round(qty_dec *out, const qty_dec *a, const qty_dec *b,
                                     int32_t scale, qty_rounding rounding);

/** Sets `out` to `a / b`, at `a`'s scale less `b`'s plus the digits that it needs. Fails with
    QTY_ERROR_INEXACT if those never end, and with QTY_ERROR_DIVISION_BY_ZERO. */
QTY_API qty_status qty_dec_quo_exact(qty_dec *out, const qty_dec *a, const qty_dec *b);

/* ---- Between quantities and decimals ---- */

/** Sets `out` to the value of `q`. Parsed text of up to 18 digits with a decimal suffix and none
    finer than 1n keeps its written digits, so that 999451490n is 0.999451490; any other scale is
    unspecified. */
QTY_API qty_status qty_as_dec(qty_dec *out, const qty_quantity *q);

/** Sets `out` to `dec`. What is finer than 1n rounds away from zero. */
QTY_API qty_status qty_from_dec(qty_quantity *out, const qty_dec *dec, qty_format format);

/** Sets `out` to `q * factor`, rounded as by qty_mul_ratio. */
QTY_API qty_status qty_mul_dec(qty_quantity *out, const qty_quantity *q, const qty_dec *factor,
                               const qty_quantity *step, qty_rounding rounding);

/** Sets `out` to `a / b` with `places` (0 to 1,000,000) digits after the point. With QTY_ALL_PLACES
    it has as few as are exact, or fails with QTY_ERROR_INEXACT. Fails with
    QTY_ERROR_DIVISION_BY_ZERO. */
QTY_API qty_status qty_ratio(qty_dec *out, const qty_quantity *a, const qty_quantity *b,
                             int32_t places, qty_rounding rounding);

#ifdef __cplusplus
}
#endif

#endif
