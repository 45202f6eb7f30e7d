/*
 * The rules for quantities, stated a second time on plain GMP rationals: slow, and sharing no logic
 * with the library. The unit tests and the fuzz targets take their expected answers from here.
 */
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include <stdbool.h>
#include <stdio.h>

#include <gmp.h>

#include <quantity/dec.h>

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

#ifdef QTY_NO_GMP
enum { MOST_DECIMAL_DIGITS = 50000 };
#else
enum { MOST_DECIMAL_DIGITS = 1000000 };
#endif

enum { FORMAT_COUNT = 3, ROUNDING_COUNT = 8, PARSE_FLAG_SETS = 8 };

/** A suffix: the factor `10^scale * 2^shift`. */
typedef struct {
    const char *text;
    int scale;
    unsigned shift;
} model_suffix;

enum { SUFFIX_COUNT = 16 };
extern const model_suffix model_suffixes[SUFFIX_COUNT];

/** Sets `out` to `value * 10^scale`. */
void model_set(mpq_t out, int64_t value, int64_t scale);

/** Multiplies `x` by 10^power. A power past +-40,000, where no answer changes, counts as that. */
void model_shift(mpq_t x, int64_t power);

/** Sets `out` to one of the unit that `suffix` names. */
void model_unit(mpq_t out, const model_suffix *suffix);

/** Rounds `x` to a multiple of `step`. Returns whether it was one; QTY_ROUND_EXACT truncates. */
bool model_round(mpq_t x, const mpq_t step, qty_rounding rounding);

/** model_round to a multiple of 10^scale. */
bool model_round_to_scale(mpq_t x, int64_t scale, qty_rounding rounding);

/** QTY_ERROR_LIMIT if the magnitude is 10^10000 or more, else QTY_OK. */
qty_status model_limit(const mpq_t x);

/** -1, 0 or 1. */
int model_cmp(const mpq_t a, const mpq_t b);

/** Whether the magnitude is above 2^63 - 1. */
bool model_exceeds_cap(const mpq_t x);

/** What qty_scaled_value gives. */
qty_status model_scaled_value(const mpq_t x, int64_t scale, qty_rounding rounding, int64_t *value);

/** Whether no double is nearer to `x` than `candidate`, a tie going to the even one. */
bool model_is_nearest(const mpq_t x, double candidate);

/** What qty_parse_with gives, QTY_PARSE_JSON aside. */
qty_status model_parse(mpq_t out, qty_format *format, const char *text, size_t length,
                       uint32_t flags);

/** Writes the canonical text to QTY_TEXT_SIZE bytes. */
void model_canonical(char *text, const mpq_t x, qty_format format);

/* ---- The library's private representation ---- */

/** Reads the value from the fields, with no help from the library. */
void model_of_quantity(mpq_t out, const qty_quantity *q);
void model_of_dec(mpq_t out, const qty_dec *dec);

bool is_stored_inline(const qty_quantity *q);

/** Whether `q` is in whole nano-units, within the limit, and in the smallest form. */
bool is_stored_well(const qty_quantity *q);

/** Moves `q` into the wide form, which the library itself never does for a value that fits. */
void force_wide(qty_quantity *q);

#endif
