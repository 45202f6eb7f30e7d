/* Round amounts for a quota: whole cores, Gi or things, of two significant digits. Where that would
 * add over a quarter, cpu goes in steps of 100m and bytes in steps of 128Mi. */
#include <quantity/admission.h>

#include "kube/report.h"
#include "report/quota.h"

enum { PERCENT = 100, FEWEST_WHOLE_UNITS = 4, MOST_STEPS = 100 };

typedef struct {
    int64_t unit, fine_step; /**< In thousandths. */
    qty_format format;
} scale;

static scale scale_of(const char *key)
{
    const size_t length = strlen(key);

    if (qty_resource_is_in_bytes(key, length))
        return (scale){INT64_C(1000) << 30, INT64_C(1000) << 27, QTY_BINARY_SI};
    if (text_is(key, length, "requests.cpu") || text_is(key, length, "limits.cpu"))
        return (scale){1000, 100, QTY_DECIMAL_SI};
    return (scale){1000, 1000, QTY_DECIMAL_SI};
}

static void find_step(report *r, qty_quantity *step, const qty_quantity *amount, scale units)
{
    int64_t steps = 0;

    succeeds(r, qty_from_milli(step, units.unit, units.format));

    const qty_status status = qty_fit_count(step, amount, &steps);

    succeeds(r, status == QTY_ERROR_OVERFLOW ? QTY_OK : status); /* It saturates, which will do. */
    if (steps < FEWEST_WHOLE_UNITS)
        succeeds(r, qty_from_milli(step, units.fine_step, units.format));
    for (; steps >= MOST_STEPS; steps /= 10)
        succeeds(r, qty_mul_int64(step, step, 10));
}

qty_status qty_tidy_amount(qty_quantity *out, const qty_quantity *amount, const char *key,
                           int32_t headroom)
{
    const scale units = scale_of(key);
    qty_quantity roomy = {0}, step = {0};
    report r = {0};

    succeeds(&r, qty_mul_percent(&roomy, amount, (int64_t)PERCENT + headroom, NULL, QTY_ROUND_UP));
    succeeds(&r, qty_set_format(&roomy, units.format));
    find_step(&r, &step, &roomy, units);
    if (r.status == QTY_OK)
        succeeds(&r, qty_round_to_step(out, &roomy, &step, QTY_ROUND_UP, NULL));
    qty_clear(&roomy);
    qty_clear(&step);
    return r.status;
}
