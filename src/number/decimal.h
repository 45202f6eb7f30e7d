/* Decimals as values, and the qty_dec that keeps one. For this folder only. */
#ifndef NUMBER_DECIMAL_H
#define NUMBER_DECIMAL_H

#include <quantity/dec.h>

#include "number/bigint.h"
#include "number/storage.h"

/* Without GMP, time is quadratic, and qty_dec_cmp must find its room on the stack. */
enum { DEC_MAX_DIGITS = HAS_GMP ? 1000000 : 50000, DEC_MAX_SCALE = 1000000 };

/** The number `unscaled * 10^-scale`. */
typedef struct {
    bigint unscaled;
    int32_t scale;
} decimal;

struct qty_dec {
    decimal value;
    limb *limbs; /**< Those of `value`: `first_limbs`, or a block that the decimal owns. */
    size_t capacity;
    limb first_limbs[4 * WORD_LIMBS];
};

static inline bool is_dec_scale(int64_t scale)
{
    return scale >= -DEC_MAX_SCALE && scale <= DEC_MAX_SCALE;
}

static inline int decimal_sign(decimal dec)
{
    return bigint_sign(dec.unscaled);
}

/** The digits before the point, or one more; negative for a small fraction. */
static inline int64_t decimal_magnitude(decimal dec)
{
    return bigint_digits(dec.unscaled) - dec.scale;
}

static inline decimal decimal_of_amount(workspace *w, int64_amount amount)
{
    return (decimal){qty_bigint_from_int64(w, amount.value), -amount.scale};
}

/** The value of a quantity that owns no memory. */
decimal qty_decimal_unpack(workspace *w, const qty_quantity *q);

/** The value of a quantity in any form. */
static inline decimal decimal_of_quantity(workspace *w, const qty_quantity *q)
{
    return owns_memory(q) ? owned_dec(q)->value : qty_decimal_unpack(w, q);
}

/** Copies `value`, which may be its own, into `out`. Fails with QTY_ERROR_MEMORY. */
qty_status qty_decimal_assign(qty_dec *out, const decimal *value);

/** Ends `w` by copying `result` into `out`, unless it is past a limit or memory ran out. */
qty_status qty_decimal_commit(workspace *w, qty_dec *out, decimal result);

/** qty_decimal_commit for a quantity, which takes the smallest form that holds `result`. That is
    in whole nano-units. */
qty_status qty_wide_commit(workspace *w, qty_quantity *out, const decimal *result,
                           qty_format format);

/** -1, 0 or 1. Only long numbers reach the workspace's heap. */
int qty_decimal_cmp(workspace *w, decimal a, decimal b);

/** `a + b`, or `a - b`. It checks no limit. */
static inline decimal decimal_add(workspace *w, decimal a, decimal b, bool subtract)
{
    if (a.scale < b.scale)
        a = (decimal){qty_bigint_append_zeros(w, a.unscaled, b.scale - a.scale), b.scale};
    else if (b.scale < a.scale)
        b.unscaled = qty_bigint_append_zeros(w, b.unscaled, a.scale - b.scale);
    b.unscaled.negative ^= subtract;
    return (decimal){qty_bigint_add(w, a.unscaled, b.unscaled), a.scale};
}

/* qty_dec_quo_round, qty_dec_quo_exact and qty_dec_to_string, on values. */

qty_status qty_decimal_quo_round(workspace *w, decimal *out, decimal a, decimal b, int32_t scale,
                                 qty_rounding rounding);

qty_status qty_decimal_quo_exact(workspace *w, decimal *out, decimal a, decimal b);

qty_status qty_decimal_write(workspace *w, decimal dec, char *buffer, size_t size, size_t *length);

#endif
