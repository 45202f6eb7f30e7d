#include <stdlib.h>

#include "model/model.h"
#include "number/decimal.h"

static void model_of_bigint(mpz_t out, bigint z)
{
    mpz_import(out, z.size, -1, sizeof(limb), 0, 0, z.limbs);
    if (z.negative)
        mpz_neg(out, out);
}

void model_of_dec(mpq_t out, const qty_dec *dec)
{
    mpq_set_ui(out, 0, 1);
    model_of_bigint(mpq_numref(out), dec->value.unscaled);
    model_shift(out, -dec->value.scale);
}

static void model_of_nanos(mpq_t out, nano_count nanos)
{
    mpz_t lower;

    mpz_init(lower);
    mpz_import(lower, 1, 1, sizeof nanos.lower, 0, 0, &nanos.lower);
    model_set(out, nanos.upper, 0);
    mpq_mul_2exp(out, out, 64);
    mpz_add(mpq_numref(out), mpq_numref(out), lower);
    mpz_clear(lower);
    model_shift(out, NANO_SCALE);
}

void model_of_quantity(mpq_t out, const qty_quantity *q)
{
    if (is_inline(q))
        model_set(out, amount_of(q).value, amount_of(q).scale);
    else if (owns_memory(q))
        model_of_dec(out, owned_dec(q));
    else
        model_of_nanos(out, nanos_of(q));
}

bool is_stored_inline(const qty_quantity *q)
{
    return is_inline(q);
}

/** The flag of the smallest form that holds `x`, which is in whole nano-units. */
static uint32_t smallest_form(const mpq_t x)
{
    int64_t digits;
    mpq_t nanos, ten;

    mpq_inits(nanos, ten, NULL);
    mpq_set(nanos, x);
    model_shift(nanos, -NANO_SCALE);
    const bool packs = mpz_sizeinbase(mpq_numref(nanos), 2) <= PACKED_BITS;
    mpq_set_ui(ten, 10, 1);
    mpz_remove(mpq_numref(nanos), mpq_numref(nanos), mpq_numref(ten));
    const bool fits = model_scaled_value(nanos, 0, QTY_ROUND_EXACT, &digits) == QTY_OK;
    mpq_clears(nanos, ten, NULL);
    return fits ? 0 : packs ? PACKED_FLAG : WIDE_FLAG;
}

bool is_stored_well(const qty_quantity *q)
{
    mpq_t x;

    if (!is_format(format_of(q)) || (is_inline(q) && amount_of(q).scale < NANO_SCALE))
        return false;
    mpq_init(x);
    model_of_quantity(x, q);
    const bool well = model_limit(x) == QTY_OK && model_round_to_scale(x, -9, QTY_ROUND_EXACT) &&
                      (is_inline(q) || (q->private_flags & FORM_MASK) == smallest_form(x));
    mpq_clear(x);
    return well;
}

void force_wide(qty_quantity *q)
{
    qty_dec *dec = NULL;

    if (owns_memory(q))
        return;
    if (qty_dec_new(&dec) != QTY_OK || qty_as_dec(dec, q) != QTY_OK)
        abort();
    *q = wide_quantity(dec, format_of(q));
}
