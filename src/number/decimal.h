/* The inside of a qty_dec. For this folder only. */
#ifndef NUMBER_DECIMAL_H
#define NUMBER_DECIMAL_H

#include <quantity/dec.h>

#include "number/bigint.h"
#include "number/storage.h"

enum { DEC_MAX_DIGITS = 1000000, DEC_MAX_SCALE = 1000000 };

/** The number `unscaled * 10^-scale`. */
struct qty_dec {
    mpz_t unscaled;
    int32_t scale;
};

static inline bool is_dec_scale(int64_t scale)
{
    return scale >= -DEC_MAX_SCALE && scale <= DEC_MAX_SCALE;
}

/** Starts a result on the stack, for qty_decimal_commit or qty_wide_commit to finish. */
static inline void decimal_init(qty_dec *dec, int32_t scale)
{
    mpz_init(dec->unscaled);
    dec->scale = scale;
}

/** Releases a started result. Returns `status`. */
static inline qty_status decimal_discard(qty_dec *result, qty_status status)
{
    mpz_clear(result->unscaled);
    return status;
}

/** Moves `result` into `out`, unless it is past a limit. Releases it either way. */
qty_status qty_decimal_commit(qty_dec *out, qty_dec *result);

/** The digits before the point, or one more; negative for a small fraction. */
static inline int64_t decimal_magnitude(const qty_dec *dec)
{
    return bigint_digits(dec->unscaled) - dec->scale;
}

/** Sets `out`, which may be an operand, to `a + b` or `a - b`. It checks no limit. */
void qty_decimal_add(qty_dec *out, const qty_dec *a, const qty_dec *b, bool subtract);

/** Room for a read-only decimal that needs no allocation and no release. */
typedef struct {
    qty_dec dec;
    int64_limbs limbs;
} decimal_view;

static inline const qty_dec *view_amount(decimal_view *view, int64_amount amount)
{
    view->dec = (qty_dec){.scale = -amount.scale};
    bigint_view(view->dec.unscaled, view->limbs, amount.value);
    return &view->dec;
}

static inline const qty_dec *view_integer(decimal_view *view, int64_t value)
{
    return view_amount(view, (int64_amount){value, 0});
}

static inline const qty_dec *view_quantity(decimal_view *view, const qty_quantity *q)
{
    return is_inline(q) ? view_amount(view, amount_of(q)) : decimal_of(q);
}

/** Moves `result`, which is in whole nano-units, into `out`: inline if it fits. Releases it
    either way. Fails with QTY_ERROR_LIMIT or QTY_ERROR_MEMORY. */
qty_status qty_wide_commit(qty_quantity *out, qty_dec *result, qty_format format);

#endif
