/* Exact arithmetic: on int64 amounts where the result fits one, else on big integers. */
#include "number/wide.h"

/** Handles wide operands, overflow and the neighbourhood of the limit. */
static OUT_OF_LINE qty_status add_carefully(qty_quantity *out, const qty_quantity *a,
                                            const qty_quantity *b, bool subtract)
{
    const qty_format format = qty_is_zero(a) ? format_of(b) : format_of(a);
    int64_amount sum;

    /* Trailing zeros alone may have overflowed, as in 1000m + 1Ei. */
    if (both_inline(a, b) && int64_amount_add(&sum, int64_amount_reduced(amount_of(a)),
                                              int64_amount_reduced(amount_of(b)), subtract))
        return qty_storage_set(out, sum, format);
    return qty_wide_add(out, a, b, subtract, format);
}

static ALWAYS_INLINE qty_status add_or_subtract(qty_quantity *out, const qty_quantity *a,
                                                const qty_quantity *b, bool subtract)
{
    int64_amount sum;

    if (UNLIKELY(any_owns_memory(out, a, b) || amount_of(a).scale > MAX_SAFE_SCALE ||
                 !int64_amount_add(&sum, amount_of(a), amount_of(b), subtract)))
        return add_carefully(out, a, b, subtract);
    *out = inline_quantity(sum, inline_format_of(amount_of(a).value == 0 ? b : a));
    return QTY_OK;
}

qty_status qty_add(qty_quantity *out, const qty_quantity *a, const qty_quantity *b)
{
    return add_or_subtract(out, a, b, false);
}

qty_status qty_sub(qty_quantity *out, const qty_quantity *a, const qty_quantity *b)
{
    return add_or_subtract(out, a, b, true);
}

static bool multiply(int64_amount *product, int64_amount amount, int64_t factor)
{
    product->scale = amount.scale;
    return !__builtin_mul_overflow(amount.value, factor, &product->value);
}

qty_status qty_mul_int64(qty_quantity *out, const qty_quantity *a, int64_t factor)
{
    int64_amount product;

    if (is_inline(a) && (multiply(&product, amount_of(a), factor) ||
                         multiply(&product, int64_amount_reduced(amount_of(a)), factor)))
        return qty_storage_set(out, product, format_of(a));
    return qty_wide_mul(out, a, factor);
}

qty_status qty_neg(qty_quantity *out, const qty_quantity *q)
{
    return qty_mul_int64(out, q, -1);
}

qty_status qty_abs(qty_quantity *out, const qty_quantity *q)
{
    return qty_sign(q) < 0 ? qty_neg(out, q) : qty_copy(out, q);
}
