/* Amounts as the scheduler and the kubelet count them: cpu in millicores, the rest in whole units.
 */
#ifndef NODE_UNITS_H
#define NODE_UNITS_H

#include "list/list.h"

static inline int32_t counting_scale(const resource_name *name)
{
    return name_is(name, NAME("cpu")) ? MILLI_SCALE : 0;
}

/** Gives `amount / 10^scale`, rounded up; 0 for NULL. A negative one is QTY_ERROR_ARGUMENT. */
static inline qty_status count_units(const qty_quantity *amount, int32_t scale, int64_t *units)
{
    *units = 0;
    if (!amount)
        return QTY_OK;
    if (qty_sign(amount) < 0)
        return QTY_ERROR_ARGUMENT;
    return qty_scaled_value(amount, scale, QTY_ROUND_UP, units);
}

/** Gives `value` rounded up. Fails with QTY_ERROR_OVERFLOW. */
static inline qty_status ceiling_of(double value, int64_t *ceiling)
{
    if (!(value >= -0x1p63 && value < 0x1p63))
        return QTY_ERROR_OVERFLOW;

    const int64_t whole = (int64_t)value;
    *ceiling = whole + ((double)whole < value);
    return QTY_OK;
}

#endif
