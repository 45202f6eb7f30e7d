#include "operations/machine.h"

/* Registers are kept to this many digits and places, since million-digit steps are slow. */
enum { MAX_SIZE = 12000, MAX_SCALE = 1000000 };

typedef struct {
    dec_register *out;
    const dec_register *a, *b;
} operands;

static bool is_scale(int64_t scale)
{
    return llabs(scale) <= MAX_SCALE;
}

/** Requires that `out` took the expected result or, where a failure is due, kept its value. */
static void settle(machine *m, dec_register *out, qty_status status, qty_status expected,
                   int64_t scale)
{
    REQUIRE(status == expected);
    if (status == QTY_OK) {
        mpq_set(out->value, m->result);
        out->scale = scale;
    }
    REQUIRE(qty_dec_get_scale(out->actual) == out->scale);
    model_of_dec(m->result, out->actual);
    REQUIRE(mpq_equal(m->result, out->value));

    if (llabs(out->scale) > MAX_SIZE || mpz_sizeinbase(mpq_numref(out->value), 10) > MAX_SIZE) {
        REQUIRE(qty_dec_from_unscaled(out->actual, 1, 0) == QTY_OK);
        mpq_set_ui(out->value, 1, 1);
        out->scale = 0;
    }
}

static void construct(machine *m, operands o)
{
    const int64_t unscaled = take_int64(&m->input);
    const int32_t scale = take_scale(&m->input);

    model_set(m->result, unscaled, -(int64_t)scale);
    settle(m, o.out, qty_dec_from_unscaled(o.out->actual, unscaled, scale),
           is_scale(scale) ? QTY_OK : QTY_ERROR_LIMIT, scale);
}

static void construct_from_quantity(machine *m, operands o)
{
    const quantity_register *q = take_quantity(m);
    const qty_status status = qty_as_dec(o.out->actual, &q->actual);

    mpq_set(m->result, q->value);
    settle(m, o.out, status, QTY_OK, qty_dec_get_scale(o.out->actual));
}

static void add_or_subtract(machine *m, operands o)
{
    const bool add = take_below(&m->input, 2) == 0;

    (add ? mpq_add : mpq_sub)(m->result, o.a->value, o.b->value);
    settle(m, o.out, (add ? qty_dec_add : qty_dec_sub)(o.out->actual, o.a->actual, o.b->actual),
           QTY_OK, o.a->scale > o.b->scale ? o.a->scale : o.b->scale);
}

static void change_sign(machine *m, operands o)
{
    const bool negate = take_below(&m->input, 2) == 0;

    mpq_neg(m->result, o.a->value);
    if (!negate)
        mpq_abs(m->result, m->result);
    settle(m, o.out, (negate ? qty_dec_neg : qty_dec_abs)(o.out->actual, o.a->actual), QTY_OK,
           o.a->scale);
}

static void multiply(machine *m, operands o)
{
    mpq_mul(m->result, o.a->value, o.b->value);
    settle(m, o.out, qty_dec_mul(o.out->actual, o.a->actual, o.b->actual), QTY_OK,
           o.a->scale + o.b->scale);
}

static qty_status expect_quotient(machine *m, const mpq_t a, const mpq_t b, int64_t scale,
                                  qty_rounding rounding)
{
    if (mpq_sgn(b) == 0)
        return QTY_ERROR_DIVISION_BY_ZERO;
    if (!is_scale(scale))
        return QTY_ERROR_LIMIT;
    mpq_div(m->result, a, b);
    const bool exact = model_round_to_scale(m->result, -scale, rounding);
    return exact || rounding != QTY_ROUND_EXACT ? QTY_OK : QTY_ERROR_INEXACT;
}

static void round_to_scale(machine *m, operands o)
{
    const int32_t scale = take_scale(&m->input);
    const qty_rounding rounding = take_rounding(&m->input);

    mpq_set_ui(m->operand, 1, 1);
    settle(m, o.out, qty_dec_round(o.out->actual, o.a->actual, scale, rounding),
           expect_quotient(m, o.a->value, m->operand, scale, rounding), scale);
}

static void divide_and_round(machine *m, operands o)
{
    const int32_t scale = take_scale(&m->input);
    const qty_rounding rounding = take_rounding(&m->input);

    settle(m, o.out, qty_dec_quo_round(o.out->actual, o.a->actual, o.b->actual, scale, rounding),
           expect_quotient(m, o.a->value, o.b->value, scale, rounding), scale);
}

/** Sets `*scale` to the least one, from its present value up, at which `a / b` is exact. */
static qty_status expect_exact_quotient(machine *m, const mpq_t a, const mpq_t b, int64_t *scale)
{
    mpz_ptr denominator = mpq_denref(m->operand), five = mpq_numref(m->operand);

    if (mpq_sgn(b) == 0)
        return QTY_ERROR_DIVISION_BY_ZERO;
    mpq_div(m->result, a, b);
    mpq_set(m->operand, m->result);
    model_shift(m->operand, *scale);
    mpz_set_ui(five, 5);
    const mp_bitcnt_t fives = mpz_remove(denominator, denominator, five);
    const mp_bitcnt_t twos = mpz_scan1(denominator, 0);
    *scale += (int64_t)(twos > fives ? twos : fives);
    return mpz_popcount(denominator) == 1 ? QTY_OK : QTY_ERROR_INEXACT;
}

static void divide_exactly(machine *m, operands o)
{
    int64_t scale = o.a->scale - o.b->scale;
    const qty_status expected = expect_exact_quotient(m, o.a->value, o.b->value, &scale);

    /* The model shifts no further than 40,000 places. */
    if (scale < 40000)
        settle(m, o.out, qty_dec_quo_exact(o.out->actual, o.a->actual, o.b->actual), expected,
               scale);
}

static void divide_quantities(machine *m, operands o)
{
    const quantity_register *a = take_quantity(m), *b = take_quantity(m);
    const int32_t places = (int32_t)take_below(&m->input, 8) * 3 + QTY_ALL_PLACES;
    const qty_rounding rounding = take_rounding(&m->input);
    int64_t scale = places == QTY_ALL_PLACES ? 0 : places;
    const qty_status expected = places == QTY_ALL_PLACES
                                    ? expect_exact_quotient(m, a->value, b->value, &scale)
                                    : expect_quotient(m, a->value, b->value, scale, rounding);

    settle(m, o.out, qty_ratio(o.out->actual, &a->actual, &b->actual, places, rounding), expected,
           scale);
}

static void inspect(machine *m, operands o)
{
    int64_t unscaled = 42, expected = 42;
    const qty_status status = qty_dec_get_unscaled(o.a->actual, &unscaled);

    (void)m;
    REQUIRE(status == model_scaled_value(o.a->value, -o.a->scale, QTY_ROUND_EXACT, &expected));
    REQUIRE(unscaled == (status == QTY_OK ? expected : 42));
    REQUIRE(qty_dec_cmp(o.a->actual, o.b->actual) == model_cmp(o.a->value, o.b->value));
    REQUIRE(qty_dec_sign(o.a->actual) == mpq_sgn(o.a->value));
}

void step_dec(machine *m)
{
    static void (*const steps[])(machine *, operands) = {
        construct, construct,      construct_from_quantity, add_or_subtract, change_sign,
        multiply,  round_to_scale, divide_and_round,        divide_exactly,  divide_quantities,
        inspect,
    };
    const unsigned step = take_below(&m->input, LENGTH_OF(steps));
    operands o;

    o.out = take_dec(m);
    o.a = take_dec(m);
    o.b = take_dec(m);
    steps[step](m, o);
}
