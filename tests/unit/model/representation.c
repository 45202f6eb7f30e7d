#include <stdlib.h>

#include "model/model.h"
#include "number/decimal.h"

void model_of_dec(mpq_t out, const qty_dec *dec)
{
    mpq_set_z(out, dec->unscaled);
    model_shift(out, -dec->scale);
}

void model_of_quantity(mpq_t out, const qty_quantity *q)
{
    if (is_inline(q))
        model_set(out, amount_of(q).value, amount_of(q).scale);
    else
        model_of_dec(out, decimal_of(q));
}

bool is_stored_inline(const qty_quantity *q)
{
    return is_inline(q);
}

static bool fits_inline(const qty_dec *dec)
{
    int64_t digits;
    mpq_t reduced, ten;

    mpq_inits(reduced, ten, NULL);
    mpq_set_ui(ten, 10, 1);
    mpz_remove(mpq_numref(reduced), dec->unscaled, mpq_numref(ten));
    const bool fits = model_scaled_value(reduced, 0, QTY_ROUND_EXACT, &digits) == QTY_OK;
    mpq_clears(reduced, ten, NULL);
    return fits;
}

bool is_stored_well(const qty_quantity *q)
{
    mpq_t x;

    if (!is_format(format_of(q)) ||
        (is_inline(q) ? amount_of(q).scale < NANO_SCALE : fits_inline(decimal_of(q))))
        return false;
    mpq_init(x);
    model_of_quantity(x, q);
    const bool well = model_limit(x) == QTY_OK && model_round_to_scale(x, -9, QTY_ROUND_EXACT);
    mpq_clear(x);
    return well;
}

void force_wide(qty_quantity *q)
{
    qty_dec *dec = NULL;

    if (!is_inline(q))
        return;
    if (qty_dec_new(&dec) != QTY_OK || qty_as_dec(dec, q) != QTY_OK)
        abort();
    *q = wide_quantity(dec, format_of(q));
}
