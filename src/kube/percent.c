#include <quantity/percent.h>

#include "number/rounding.h"
#include "number/storage.h"
#include "quantity/scan.h"

enum { WHOLE = 100 };

qty_status qty_percent_parse(qty_int_or_percent *out, const char *text, size_t length,
                             uint32_t flags)
{
    const bool is_percent = length > 0 && text[length - 1] == '%';
    const size_t start = length > 0 && (text[0] == '-' || text[0] == '+');
    const size_t end = length - is_percent;
    int64_t value = 0;

    if (flags & ~(uint32_t)QTY_PERCENT_ALLOW_INTEGER)
        return QTY_ERROR_ARGUMENT;
    if (start == end || !(is_percent || (flags & QTY_PERCENT_ALLOW_INTEGER)))
        return QTY_ERROR_SYNTAX;
    for (size_t i = start; i < end; i++) {
        if (!is_digit(text[i]))
            return QTY_ERROR_SYNTAX;
        if (value <= UINT32_MAX)
            value = value * 10 + (text[i] - '0');
    }
    if (text[0] == '-')
        value = -value;
    if (value < INT32_MIN || value > INT32_MAX)
        return QTY_ERROR_OVERFLOW;
    *out = (qty_int_or_percent){(int32_t)value, is_percent};
    return QTY_OK;
}

qty_status qty_percent_scale(const qty_int_or_percent *value, int64_t total, qty_rounding rounding,
                             int64_t *count)
{
    const qty_quantity hundredth = inline_quantity((int64_amount){total, -2}, QTY_DECIMAL_SI);
    qty_quantity share = {0};

    if (!is_rounding(rounding))
        return QTY_ERROR_ARGUMENT;
    if (!value->is_percent) {
        *count = value->value;
        return QTY_OK;
    }

    qty_status status = qty_mul_int64(&share, &hundredth, value->value);
    if (status == QTY_OK)
        status = qty_scaled_value(&share, 0, rounding, count);
    qty_clear(&share);
    return status;
}

/** Whether `value` is a count, or a percentage of at most the whole, and not negative. */
static bool is_share(const qty_int_or_percent *value)
{
    return value->value >= 0 && (!value->is_percent || value->value <= WHOLE);
}

static int64_t less_or_zero(int64_t a, int64_t b)
{
    return a > b ? a - b : 0;
}

qty_status qty_budget_status(qty_budget *out, qty_budget_field field,
                             const qty_int_or_percent *value, int64_t expected, int64_t healthy)
{
    int64_t pods = 0;

    if ((field != QTY_BUDGET_MIN_AVAILABLE && field != QTY_BUDGET_MAX_UNAVAILABLE) ||
        !is_share(value) || expected < 0 || healthy < 0)
        return QTY_ERROR_ARGUMENT;

    const qty_status status = qty_percent_scale(value, expected, QTY_ROUND_CEILING, &pods);
    if (status != QTY_OK)
        return status;

    const int64_t desired = field == QTY_BUDGET_MIN_AVAILABLE ? pods : less_or_zero(expected, pods);
    *out = (qty_budget){
        .desired_healthy = desired,
        /* The disruption controller allows nothing where it expects no pods. */
        .disruptions_allowed = expected > 0 ? less_or_zero(healthy, desired) : 0,
        .blocks_drain = expected > 0 && desired >= expected,
        .allows_outage = expected > 0 && desired == 0,
    };
    return QTY_OK;
}

qty_status qty_rollout_bounds(qty_rollout *out, const qty_int_or_percent *max_surge,
                              const qty_int_or_percent *max_unavailable, int64_t replicas)
{
    static const qty_int_or_percent by_default = {25, true};
    qty_rollout bounds = {0};

    max_surge = max_surge ? max_surge : &by_default;
    max_unavailable = max_unavailable ? max_unavailable : &by_default;
    if (max_surge->value < 0 || !is_share(max_unavailable) || replicas < 0)
        return QTY_ERROR_ARGUMENT;

    qty_status status = qty_percent_scale(max_surge, replicas, QTY_ROUND_CEILING, &bounds.surge);
    if (status == QTY_OK)
        status = qty_percent_scale(max_unavailable, replicas, QTY_ROUND_FLOOR, &bounds.unavailable);
    if (status != QTY_OK)
        return status;
    if (__builtin_add_overflow(replicas, bounds.surge, &bounds.peak))
        return QTY_ERROR_OVERFLOW;

    /* Otherwise the rollout could never start. */
    if (bounds.surge == 0 && bounds.unavailable == 0)
        bounds.unavailable = 1;
    if (bounds.unavailable > replicas)
        bounds.unavailable = replicas;
    bounds.floor = replicas - bounds.unavailable;
    *out = bounds;
    return QTY_OK;
}
