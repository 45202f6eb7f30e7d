#include "operations/machine.h"

typedef struct {
    quantity_register *out;
    const quantity_register *a, *b;
} operands;

/** Requires that `out` took the expected result or, where a failure is due, kept its value. */
static void settle(machine *m, quantity_register *out, qty_status status, qty_status expected,
                   qty_format format)
{
    REQUIRE(status == (expected == QTY_OK ? model_limit(m->result) : expected));
    if (status == QTY_OK) {
        mpq_set(out->value, m->result);
        out->format = format;
    }
    require_value(&out->actual, out->value);
    REQUIRE(qty_get_format(&out->actual) == out->format);
}

static void construct(machine *m, operands o)
{
    const int64_t value = take_int64(&m->input);
    const int32_t scale = take_scale(&m->input);
    const qty_format format = take_format(&m->input);

    model_set(m->result, value, scale);
    model_round_to_scale(m->result, -9, QTY_ROUND_UP);
    settle(m, o.out, qty_from_scaled(&o.out->actual, value, scale, format), QTY_OK, format);
}

static void construct_from_dec(machine *m, operands o)
{
    const dec_register *dec = take_dec(m);
    const qty_format format = take_format(&m->input);

    mpq_set(m->result, dec->value);
    model_round_to_scale(m->result, -9, QTY_ROUND_UP);
    settle(m, o.out, qty_from_dec(&o.out->actual, dec->actual, format), QTY_OK, format);
}

static void add_or_subtract(machine *m, operands o)
{
    const bool add = take_below(&m->input, 2) == 0;
    const qty_format format = mpq_sgn(o.a->value) == 0 ? o.b->format : o.a->format;

    (add ? mpq_add : mpq_sub)(m->result, o.a->value, o.b->value);
    settle(m, o.out, (add ? qty_add : qty_sub)(&o.out->actual, &o.a->actual, &o.b->actual), QTY_OK,
           format);
}

static void change_sign(machine *m, operands o)
{
    const bool negate = take_below(&m->input, 2) == 0;

    mpq_neg(m->result, o.a->value);
    if (!negate)
        mpq_abs(m->result, m->result);
    settle(m, o.out, (negate ? qty_neg : qty_abs)(&o.out->actual, &o.a->actual), QTY_OK,
           o.a->format);
}

static void multiply(machine *m, operands o)
{
    const int64_t factor = take_int64(&m->input);

    model_set(m->result, factor, 0);
    mpq_mul(m->result, m->result, o.a->value);
    settle(m, o.out, qty_mul_int64(&o.out->actual, &o.a->actual, factor), QTY_OK, o.a->format);
}

static void choose_extreme(machine *m, operands o)
{
    const bool least = take_below(&m->input, 2) == 0;
    const quantity_register *chosen =
        model_cmp(o.b->value, o.a->value) == (least ? -1 : 1) ? o.b : o.a;

    mpq_set(m->result, chosen->value);
    settle(m, o.out, (least ? qty_min : qty_max)(&o.out->actual, &o.a->actual, &o.b->actual),
           QTY_OK, chosen->format);
}

static void round_to_scale(machine *m, operands o)
{
    const int32_t scale = take_scale(&m->input);
    const qty_rounding rounding = take_rounding(&m->input);
    int exact = -1;

    mpq_set(m->result, o.a->value);
    const bool is_exact = model_round_to_scale(m->result, scale, rounding);
    const qty_status status = qty_round(&o.out->actual, &o.a->actual, scale, rounding, &exact);
    REQUIRE(exact == (status == QTY_OK ? is_exact : -1));
    settle(m, o.out, status, is_exact || rounding != QTY_ROUND_EXACT ? QTY_OK : QTY_ERROR_INEXACT,
           o.a->format);
}

/** Rounds the expected result to `step`, or to 1n. A result both inexact and too large may give
    either error, so `status` decides there. */
static qty_status expect_step(machine *m, const quantity_register *step, qty_rounding rounding,
                              qty_status status)
{
    if (step && mpq_sgn(step->value) <= 0)
        return QTY_ERROR_ARGUMENT;

    const bool exact = step ? model_round(m->result, step->value, rounding)
                            : model_round_to_scale(m->result, -9, rounding);
    if (exact || rounding != QTY_ROUND_EXACT || status == QTY_ERROR_LIMIT)
        return QTY_OK;
    return QTY_ERROR_INEXACT;
}

static void multiply_by_ratio(machine *m, operands o)
{
    const int64_t numerator = take_int64(&m->input), denominator = take_int64(&m->input);
    const qty_rounding rounding = take_rounding(&m->input);
    const quantity_register *step = take_below(&m->input, 2) ? o.b : NULL;
    const qty_status status = qty_mul_ratio(&o.out->actual, &o.a->actual, numerator, denominator,
                                            step ? &step->actual : NULL, rounding);

    model_set(m->result, numerator, 0);
    model_set(m->operand, denominator ? denominator : 1, 0);
    mpq_div(m->result, m->result, m->operand);
    mpq_mul(m->result, m->result, o.a->value);

    qty_status expected = expect_step(m, step, rounding, status);
    if (denominator == 0 && expected != QTY_ERROR_ARGUMENT)
        expected = QTY_ERROR_DIVISION_BY_ZERO;
    settle(m, o.out, status, expected, o.a->format);
}

static void multiply_by_dec(machine *m, operands o)
{
    const dec_register *factor = take_dec(m);
    const qty_rounding rounding = take_rounding(&m->input);
    const quantity_register *step = take_below(&m->input, 2) ? o.b : NULL;
    const qty_status status = qty_mul_dec(&o.out->actual, &o.a->actual, factor->actual,
                                          step ? &step->actual : NULL, rounding);

    mpq_mul(m->result, o.a->value, factor->value);
    settle(m, o.out, status, expect_step(m, step, rounding, status), o.a->format);
}

static void compare(machine *m, operands o)
{
    const int order = model_cmp(o.a->value, o.b->value);
    const int64_t integer = take_int64(&m->input);

    REQUIRE(qty_cmp(&o.a->actual, &o.b->actual) == order);
    REQUIRE(order != 0 || qty_hash(&o.a->actual) == qty_hash(&o.b->actual));
    REQUIRE(qty_sign(&o.a->actual) == mpq_sgn(o.a->value));
    model_set(m->operand, integer, 0);
    REQUIRE(qty_cmp_int64(&o.a->actual, integer) == model_cmp(o.a->value, m->operand));
}

static void convert(machine *m, operands o)
{
    const int32_t scale = take_scale(&m->input);
    const qty_rounding rounding = take_rounding(&m->input);
    int64_t value = 42, expected = 42;

    REQUIRE(qty_scaled_value(&o.a->actual, scale, rounding, &value) ==
            model_scaled_value(o.a->value, scale, rounding, &expected));
    REQUIRE(value == expected);
    REQUIRE(model_is_nearest(o.a->value, qty_to_double(&o.a->actual)));
}

static void divide(machine *m, operands o)
{
    int64_t count = 42, expected = 0;
    double ratio = 0;
    const qty_status ratio_status = qty_ratio_to_double(&o.a->actual, &o.b->actual, &ratio);
    const qty_status fit_status = qty_fit_count(&o.b->actual, &o.a->actual, &count);

    if (mpq_sgn(o.b->value) == 0) {
        REQUIRE(ratio_status == QTY_ERROR_DIVISION_BY_ZERO && fit_status == ratio_status);
        return;
    }
    mpq_div(m->result, o.a->value, o.b->value);
    REQUIRE(ratio_status == QTY_OK && model_is_nearest(m->result, ratio));
    if (mpq_sgn(o.b->value) < 0)
        REQUIRE(fit_status == QTY_ERROR_ARGUMENT && count == 42);
    else if (mpq_sgn(m->result) < 0)
        REQUIRE(fit_status == QTY_OK && count == 0);
    else
        REQUIRE(fit_status == model_scaled_value(m->result, 0, QTY_ROUND_DOWN, &expected) &&
                count == expected);
}

static void write_canonical(machine *m, operands o)
{
    char text[QTY_TEXT_SIZE], expected[QTY_TEXT_SIZE];
    size_t length = 0;

    model_canonical(expected, o.a->value, o.a->format);
    REQUIRE(qty_to_string(&o.a->actual, text, sizeof text, &length) == QTY_OK);
    REQUIRE(strcmp(text, expected) == 0);
    const qty_status status =
        model_parse(m->result, &o.out->format, text, length, QTY_PARSE_STRICT);
    REQUIRE(status == QTY_OK && mpq_equal(m->result, o.a->value));
    settle(m, o.out, qty_parse(&o.out->actual, text, length), QTY_OK, o.out->format);
}

static void write_in_unit(machine *m, operands o)
{
    const model_suffix *unit = &model_suffixes[take_below(&m->input, SUFFIX_COUNT)];
    const int32_t places = (int32_t)take_below(&m->input, 12);
    const qty_rounding rounding = take_rounding(&m->input);
    char text[QTY_TEXT_SIZE + 100];
    size_t length = 0;
    qty_format format;
    const qty_status status = qty_to_unit_string(&o.a->actual, unit->text, strlen(unit->text),
                                                 places, rounding, text, sizeof text, &length);

    model_unit(m->operand, unit);
    model_shift(m->operand, -places);
    mpq_set(m->result, o.a->value);
    const bool exact = model_round(m->result, m->operand, rounding);
    if (unit->shift && (model_exceeds_cap(o.a->value) || model_exceeds_cap(m->result)))
        REQUIRE(status == QTY_ERROR_OVERFLOW);
    else if (!exact && rounding == QTY_ROUND_EXACT)
        REQUIRE(status == QTY_ERROR_INEXACT);
    else
        REQUIRE(status == model_limit(m->result));
    if (status == QTY_OK) {
        model_round_to_scale(m->result, -9, QTY_ROUND_UP);
        REQUIRE(model_parse(m->operand, &format, text, length, 0) == QTY_OK);
        REQUIRE(mpq_equal(m->operand, m->result));
    }
}

void step_quantity(machine *m)
{
    static void (*const steps[])(machine *, operands) = {
        construct,       construct,     construct, construct_from_dec, add_or_subtract,
        add_or_subtract, change_sign,   multiply,  choose_extreme,     round_to_scale,
        multiply_by_dec, compare,       convert,   multiply_by_ratio,  divide,
        write_canonical, write_in_unit,
    };
    const unsigned step = take_below(&m->input, LENGTH_OF(steps));
    operands o;

    o.out = take_quantity(m);
    o.a = take_quantity(m);
    o.b = take_quantity(m);
    steps[step](m, o);
}
