/* Order and equality, by value alone. */
#include "number/wide.h"

int qty_cmp(const qty_quantity *a, const qty_quantity *b)
{
    if (UNLIKELY(!both_inline(a, b)))
        return qty_wide_cmp(a, b);
    return int64_amount_cmp(amount_of(a), amount_of(b));
}

int qty_cmp_int64(const qty_quantity *a, int64_t b)
{
    const qty_quantity integer = inline_quantity((int64_amount){b, 0}, QTY_DECIMAL_SI);

    return qty_cmp(a, &integer);
}

int qty_sign(const qty_quantity *q)
{
    if (is_inline(q))
        return sign_of(amount_of(q).value);
    if (owns_memory(q))
        return qty_dec_sign(owned_dec(q));
    return nanos_of(q).upper < 0 ? -1 : 1;
}

int qty_is_zero(const qty_quantity *q)
{
    return qty_sign(q) == 0;
}

qty_status qty_min(qty_quantity *out, const qty_quantity *a, const qty_quantity *b)
{
    return qty_copy(out, qty_cmp(b, a) < 0 ? b : a);
}

qty_status qty_max(qty_quantity *out, const qty_quantity *a, const qty_quantity *b)
{
    return qty_copy(out, qty_cmp(b, a) > 0 ? b : a);
}

/** Spreads each bit over the word, by the odd number nearest to 2^64 over the golden ratio. */
static uint64_t scramble(uint64_t word)
{
    word *= UINT64_C(0x9e3779b97f4a7c15);
    return word ^ word >> 32;
}

uint64_t qty_hash(const qty_quantity *q)
{
    const int64_amount amount =
        is_inline(q) ? int64_amount_reduced(amount_of(q)) : qty_wide_fingerprint(q);

    return scramble(scramble((uint64_t)amount.value) + (uint64_t)amount.scale);
}
