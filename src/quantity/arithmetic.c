/* Exact arithmetic: on int64 amounts where the result fits one, else on big integers. */
#include "number/wide.h"

/** Handles the larger forms, overflow and the neighbourhood of the limit. */
static OUT_OF_LINE qty_status add_carefully(qty_quantity *out, const qty_quantity *a,
                                            const qty_quantity *b, bool subtract)
{
    if (owns_memory(a) || owns_memory(b))
        return qty_wide_add(out, a, b, subtract);
    return qty_packed_add(out, a, b, subtract);
}

static ALWAYS_INLINE qty_status add_or_subtract(qty_quantity *out, const qty_quantity *a,
                                                const qty_quantity *b, bool subtract)
{
    int64_amount sum;

    /* The scale of a packed `a` is too high, and that of a packed `b` too far from it. */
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

qty_status qty_mul_int64(qty_quantity *out, const qty_quantity *a, int64_t factor)
{
    int64_amount product;

    if (is_inline(a) && (int64_amount_mul(&product, amount_of(a), factor) ||
                         int64_amount_mul(&product, int64_amount_reduced(amount_of(a)), factor)))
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
