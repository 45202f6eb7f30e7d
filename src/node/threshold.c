/* Eviction thresholds. A node reports what the kubelet's floats gave, so the same steps round here.
 */
#include <quantity/dec.h>
#include <quantity/nodes.h>

#include "node/units.h"

/** A percentage is read as a multiple of 1 / FINE. Any up to TOO_MANY then fits an int64. */
static const int64_t FINE = INT64_C(1) << 55;
enum { TOO_MANY = 101 };

static qty_status fine_steps(const qty_dec *percent, qty_rounding rounding, int64_t *steps)
{
    const qty_quantity fine = inline_quantity((int64_amount){FINE, 0}, QTY_DECIMAL_SI);
    const qty_quantity one = inline_quantity((int64_amount){1, 0}, QTY_DECIMAL_SI);
    qty_quantity product = {0};
    qty_status status = qty_mul_dec(&product, &fine, percent, &one, rounding);

    if (status == QTY_OK &&
        (qty_sign(&product) < 0 || qty_cmp_int64(&product, TOO_MANY * FINE) > 0))
        status = QTY_ERROR_ARGUMENT;
    if (status == QTY_OK)
        status = qty_as_int64(&product, steps);
    qty_clear(&product);
    return status;
}

/** Gives the float nearest to a decimal number. */
static qty_status parse_percent(const char *text, size_t length, float *percent)
{
    qty_dec *exact = NULL;
    int64_t below = 0, above = 0;
    qty_status status = qty_dec_new(&exact);

    if (status == QTY_OK)
        status = qty_dec_parse(exact, text, length);
    if (status == QTY_OK)
        status = fine_steps(exact, QTY_ROUND_FLOOR, &below);
    if (status == QTY_OK)
        status = fine_steps(exact, QTY_ROUND_CEILING, &above);
    qty_dec_free(exact);

    /* An odd last bit stands for the digits that were cut, so that they still break a tie. */
    *percent = (float)(below | (below != above)) / (float)FINE;
    return status;
}

static qty_status share_of(qty_quantity *out, const char *text, size_t length,
                           const qty_quantity *capacity)
{
    float percent = 0;
    int64_t whole = 0;
    qty_status status = parse_percent(text, length, &percent);
    const float fraction = percent / 100;

    if (status == QTY_OK && fraction > 1)
        status = QTY_ERROR_ARGUMENT;
    if (status == QTY_OK)
        status = count_units(capacity, 0, &whole);
    if (status != QTY_OK)
        return status;

    const double share = (double)whole * (double)fraction;
    return share < 0x1p63 ? qty_from_int64(out, (int64_t)share, QTY_BINARY_SI) : QTY_ERROR_OVERFLOW;
}

static qty_status fixed_amount(qty_quantity *out, const char *text, size_t length)
{
    qty_quantity amount = {0};
    qty_status status = qty_parse(&amount, text, length);

    if (status == QTY_OK && qty_sign(&amount) > 0)
        return store(out, amount);
    qty_clear(&amount);
    return status == QTY_OK ? QTY_ERROR_ARGUMENT : status;
}

qty_status qty_eviction_threshold(qty_quantity *out, const char *text, size_t length,
                                  const qty_quantity *capacity)
{
    static const char turned_off[] = "100%";

    if (qty_sign(capacity) < 0)
        return QTY_ERROR_ARGUMENT;
    if (length == 0 || text[length - 1] != '%')
        return fixed_amount(out, text, length);
    if (length == sizeof turned_off - 1 && memcmp(text, turned_off, length) == 0)
        return qty_from_int64(out, 0, QTY_BINARY_SI);
    return share_of(out, text, length - 1, capacity);
}
