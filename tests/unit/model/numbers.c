#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/model.h"

void model_set(mpq_t out, int64_t value, int64_t scale)
{
    const uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;

    mpz_import(mpq_numref(out), 1, 1, sizeof magnitude, 0, 0, &magnitude);
    mpz_set_ui(mpq_denref(out), 1);
    if (value < 0)
        mpq_neg(out, out);
    model_shift(out, scale);
}

void model_shift(mpq_t x, int64_t power)
{
    const long long far = 40000;
    mpq_t factor;

    if (power == 0 || mpq_sgn(x) == 0)
        return;
    mpq_init(factor);
    mpz_ui_pow_ui(mpq_numref(factor), 10, (unsigned long)(llabs(power) < far ? llabs(power) : far));
    (power < 0 ? mpq_div : mpq_mul)(x, x, factor);
    mpq_clear(factor);
}

void model_unit(mpq_t out, const model_suffix *suffix)
{
    model_set(out, INT64_C(1) << suffix->shift, suffix->scale);
}

/** Whether a number that lies `fraction` above the integer `floor` goes to the one above. */
static bool goes_above(const mpz_t floor, const mpq_t fraction, qty_rounding rounding)
{
    const bool positive = mpz_sgn(floor) >= 0;
    const int against_half = mpq_cmp_ui(fraction, 1, 2);

    if (rounding == QTY_ROUND_FLOOR || rounding == QTY_ROUND_CEILING)
        return rounding == QTY_ROUND_CEILING;
    if (rounding == QTY_ROUND_UP || rounding == QTY_ROUND_DOWN || rounding == QTY_ROUND_EXACT)
        return positive == (rounding == QTY_ROUND_UP);
    if (against_half != 0)
        return against_half > 0;
    if (rounding == QTY_ROUND_HALF_EVEN)
        return mpz_odd_p(floor);
    return positive == (rounding == QTY_ROUND_HALF_UP);
}

bool model_round(mpq_t x, const mpq_t step, qty_rounding rounding)
{
    mpq_t fraction;
    mpz_t steps;

    mpq_init(fraction);
    mpz_init(steps);
    mpq_div(fraction, x, step);
    mpz_fdiv_qr(steps, mpq_numref(fraction), mpq_numref(fraction), mpq_denref(fraction));
    const bool exact = mpq_sgn(fraction) == 0;
    if (!exact) {
        mpz_add_ui(steps, steps, goes_above(steps, fraction, rounding));
        mpq_set_z(fraction, steps);
        mpq_mul(x, fraction, step);
    }
    mpq_clear(fraction);
    mpz_clear(steps);
    return exact;
}

bool model_round_to_scale(mpq_t x, int64_t scale, qty_rounding rounding)
{
    mpq_t step;

    mpq_init(step);
    model_set(step, 1, scale);
    const bool exact = model_round(x, step, rounding);
    mpq_clear(step);
    return exact;
}

int model_cmp(const mpq_t a, const mpq_t b)
{
    const int order = mpq_cmp(a, b);

    return (order > 0) - (order < 0);
}

/** Compares the magnitude of `x` with `value * 10^scale`. */
static int cmp_magnitude(const mpq_t x, int64_t value, int64_t scale)
{
    mpq_t bound;

    mpq_init(bound);
    model_set(bound, mpq_sgn(x) < 0 ? -value : value, scale);
    const int order = mpq_sgn(x) < 0 ? model_cmp(bound, x) : model_cmp(x, bound);
    mpq_clear(bound);
    return order;
}

qty_status model_limit(const mpq_t x)
{
    const size_t digits = 10000;

    if (mpz_sizeinbase(mpq_numref(x), 10) <= digits)
        return QTY_OK;
    return cmp_magnitude(x, 1, (int64_t)digits) >= 0 ? QTY_ERROR_LIMIT : QTY_OK;
}

bool model_exceeds_cap(const mpq_t x)
{
    return cmp_magnitude(x, INT64_MAX, 0) > 0;
}

static qty_status saturate(const mpq_t whole, int64_t *value)
{
    uint64_t magnitude = 0;
    mpq_t lowest;

    if (!model_exceeds_cap(whole)) {
        mpz_export(&magnitude, NULL, 1, sizeof magnitude, 0, 0, mpq_numref(whole));
        *value = (int64_t)magnitude * mpq_sgn(whole);
        return QTY_OK;
    }
    mpq_init(lowest);
    model_set(lowest, INT64_MIN, 0);
    const bool fits = mpq_equal(whole, lowest);
    mpq_clear(lowest);
    *value = mpq_sgn(whole) < 0 ? INT64_MIN : INT64_MAX;
    return fits ? QTY_OK : QTY_ERROR_OVERFLOW;
}

qty_status model_scaled_value(const mpq_t x, int64_t scale, qty_rounding rounding, int64_t *value)
{
    qty_status status = QTY_ERROR_INEXACT;
    mpq_t whole;

    mpq_init(whole);
    mpq_set(whole, x);
    model_shift(whole, -scale);
    if (model_round_to_scale(whole, 0, rounding) || rounding != QTY_ROUND_EXACT)
        status = saturate(whole, value);
    mpq_clear(whole);
    return status;
}

/** Sets `out` to how far the double with these bits is from the magnitude of `x`. Infinity stands
    at 2^1024. */
static void distance(mpq_t out, const mpq_t x, uint64_t bits)
{
    double value;

    memcpy(&value, &bits, sizeof value);
    mpq_set_d(out, isinf(value) ? 1 : value);
    mpq_mul_2exp(out, out, isinf(value) ? DBL_MAX_EXP : 0);
    (mpq_sgn(x) < 0 ? mpq_add : mpq_sub)(out, out, x);
    mpq_abs(out, out);
}

bool model_is_nearest(const mpq_t x, double candidate)
{
    bool nearest = true;
    mpq_t own, other;
    uint64_t bits;

    if (isnan(candidate) || !signbit(candidate) != (mpq_sgn(x) >= 0))
        return false;
    memcpy(&bits, &candidate, sizeof bits);
    bits &= INT64_MAX;

    const uint64_t neighbours[] = {bits - (bits > 0), bits + !isinf(candidate)};
    mpq_inits(own, other, NULL);
    distance(own, x, bits);
    for (size_t i = 0; i < LENGTH_OF(neighbours); i++) {
        distance(other, x, neighbours[i]);
        if (neighbours[i] != bits && model_cmp(own, other) + (int)(bits & 1) > 0)
            nearest = false;
    }
    mpq_clears(own, other, NULL);
    return nearest;
}
