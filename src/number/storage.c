#include "number/storage.h"

qty_status qty_storage_replace_wide(qty_quantity *out, qty_quantity value)
{
    qty_dec_free(owned_dec(out));
    *out = value;
    return QTY_OK;
}

static bool is_within_limit(int64_amount amount)
{
    return amount.scale < LIMIT_DIGITS &&
           magnitude_of(amount.value) < qty_powers_of_ten[LIMIT_DIGITS - amount.scale];
}

qty_status qty_storage_set(qty_quantity *out, int64_amount amount, qty_format format)
{
    if (amount.value == 0 && (amount.scale > 0 || amount.scale < NANO_SCALE)) {
        amount.scale = 0;
    } else if (amount.scale < NANO_SCALE) {
        qty_int64_rescale(amount, NANO_SCALE, QTY_ROUND_UP, &amount.value);
        amount.scale = NANO_SCALE;
    } else if (amount.scale > MAX_SAFE_SCALE && !is_within_limit(amount)) {
        return QTY_ERROR_LIMIT;
    }
    return store_inline(out, amount, format);
}
