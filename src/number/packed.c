/* Sums that leave an int64 but not the packed form, such as nano-cores plus bytes. */
#include "number/wide.h"

#ifdef __SIZEOF_INT128__

__extension__ typedef __int128 int128;
__extension__ typedef unsigned __int128 uint128;

/** False where the scale is so high that the count might not fit. */
static inline bool count_nanos(int128 *nanos, const qty_quantity *q)
{
    /* A packed quantity's scale is never this low. */
    const uint32_t zeros = (uint32_t)(amount_of(q).scale - NANO_SCALE);

    if (zeros <= MAX_INT64_POWER)
        *nanos = (int128)amount_of(q).value * power_of_ten(zeros);
    else if (!is_inline(q))
        *nanos = (int128)((uint128)nanos_of(q).upper << 64 | nanos_of(q).lower);
    else
        return false;
    return true;
}

/** Divides by ten, if that is exact. Multiplying by the inverse of 5 modulo 2^128 does it without a
    division, and takes any other number past PACKED_BITS. */
static inline bool drop_zero(uint128 *magnitude)
{
    const uint128 fifth =
        (uint128)UINT64_C(0xcccccccccccccccc) << 64 | UINT64_C(0xcccccccccccccccd);
    const uint128 tenth = *magnitude * fifth;

    *magnitude = tenth >> 1;
    return (((uint64_t)tenth & 1) | (uint64_t)(tenth >> PACKED_BITS)) == 0;
}

qty_status qty_packed_add(qty_quantity *out, const qty_quantity *a, const qty_quantity *b,
                          bool subtract)
{
    int64_amount amount = {0, NANO_SCALE};
    int128 left, right;

    if (!count_nanos(&left, a) || !count_nanos(&right, b))
        return qty_wide_add(out, a, b, subtract);

    const qty_format format = format_of(left == 0 ? b : a);
    const int128 sum = subtract ? left - right : left + right;
    uint128 magnitude = (uint128)(sum < 0 ? -sum : sum);
    if (magnitude >> PACKED_BITS)
        return qty_wide_add(out, a, b, subtract);
    for (; magnitude >> 64 || !signed_from_magnitude(&amount.value, (uint64_t)magnitude, sum < 0);
         amount.scale++)
        if (!drop_zero(&magnitude))
            return store(
                out, packed_quantity((nano_count){(uint64_t)sum, (int64_t)(sum >> 64)}, format));
    return store_inline(out, int64_amount_trimmed(amount), format);
}

#else

qty_status qty_packed_add(qty_quantity *out, const qty_quantity *a, const qty_quantity *b,
                          bool subtract)
{
    return qty_wide_add(out, a, b, subtract);
}

#endif
