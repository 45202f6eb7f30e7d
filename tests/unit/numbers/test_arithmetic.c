/* Arithmetic and comparison, by example. */
#include <float.h>
#include <math.h>

#include "support/support.h"

#define PAST_INT64 "12345678901234567890123"

TEST(adds_and_subtracts_exactly)
{
    assert_quantity(qty_add(out, q("1Gi"), q("512Mi")), "1536Mi");
    assert_quantity(qty_add(out, q("0.1"), q("0.2")), "300m");
    assert_quantity(qty_add(out, q("7Ei"), q("7Ei")), "16140901064495857664");
    assert_quantity(qty_add(out, q("1E"), q("1n")), "1000000000000000000000000001n");
    assert_quantity(qty_add(out, q("1000m"), q("1Ei")), "1152921504606846977");
    assert_quantity(qty_sub(out, q("1Gi"), q("10Gi")), "-9Gi");
    assert_quantity(qty_sub(out, q("0"), q("-9223372036854775808")), "9223372036854775808");
}

TEST(a_sum_has_the_left_format_unless_that_is_zero)
{
    assert_quantity(qty_add(out, q("400Mi"), q("400M")), "800225Ki");
    assert_quantity(qty_add(out, q("400M"), q("400Mi")), "819430400");
    assert_quantity(qty_add(out, q("0"), q("1Gi")), "1Gi");
    assert_quantity(qty_sub(out, q("0Ki"), q("1e3")), "-1e3");
    assert_quantity(qty_add(out, q("1Gi"), q("0e0")), "1Gi");
}

TEST(a_result_that_fits_moves_back_inline)
{
    qty_quantity *total = q("1E");

    assert_ok(qty_add(total, total, q("1n")));
    assert_false(is_stored_inline(total));
    assert_ok(qty_sub(total, total, q("1n")));
    assert_true(is_stored_inline(total));
    assert_quantity(qty_add(out, q("9223372036854775807"), q("3")), "9223372036854775810");
    assert_quantity(qty_sub(out, q(PAST_INT64), q(PAST_INT64)), "0");
}

TEST(results_stop_at_the_limit)
{
    const qty_quantity *largest = q(padded("", '9', 10009, "n"));

    assert_quantity(qty_add(out, q("5e9999"), q("4e9999")), "9e9999");
    assert_quantity(qty_add(out, q("5e9999"), q("5e9999")), "limit");
    assert_quantity(qty_add(out, largest, q("1n")), "limit");
    assert_quantity(qty_sub(out, q("-1n"), largest), "limit");
    assert_quantity(qty_sub(out, largest, largest), "0");
    assert_quantity(qty_mul_int64(out, q("1e9999"), -10), "limit");
    assert_quantity(qty_mul_int64(out, largest, 2), "limit");
    assert_quantity(qty_round(out, largest, 0, QTY_ROUND_UP, NULL), "limit");
    assert_quantity(qty_mul_ratio(out, largest, INT64_MAX, INT64_MAX, q("1e9999"), QTY_ROUND_DOWN),
                    "9e9999");
    assert_quantity(qty_mul_dec(out, q("1"), dec_at("1", -1000000), NULL, QTY_ROUND_UP), "limit");
}

TEST(negates_and_multiplies)
{
    assert_quantity(qty_neg(out, q("1Gi")), "-1Gi");
    assert_quantity(qty_neg(out, q("-9223372036854775808")), "9223372036854775808");
    assert_quantity(qty_neg(out, q("9223372036854775808")), "-9223372036854775808");
    assert_quantity(qty_abs(out, q("-1e3")), "1e3");
    assert_quantity(qty_abs(out, q(PAST_INT64)), PAST_INT64);
    assert_quantity(qty_mul_int64(out, q("512Mi"), 6), "3Gi");
    assert_quantity(qty_mul_int64(out, q("1Ei"), 1024), "1180591620717411303424");
    assert_quantity(qty_mul_int64(out, q("1000m"), INT64_MIN), "-9223372036854775808");
    assert_quantity(qty_mul_int64(out, q(PAST_INT64), 0), "0");
}

TEST(compares_by_value_alone)
{
    assert_int_equal(qty_cmp(q("1024Mi"), q("1073741824")), 0);
    assert_int_equal(qty_cmp(q("1G"), q("1Gi")), -1);
    assert_int_equal(qty_cmp(q("1e9999"), q("1n")), 1);
    assert_int_equal(qty_cmp(q("0E"), q("1n")), -1);
    assert_int_equal(qty_cmp_int64(q("1000m"), 1), 0);
    assert_int_equal(qty_cmp_int64(q("-9223372036854775808.5"), INT64_MIN), -1);
    assert_int_equal(qty_cmp_int64(q("10E"), INT64_MAX), 1);
    assert_int_equal(qty_sign(q("-1n")), -1);
    assert_int_equal(qty_sign(q("-0")), 0);
    assert_int_equal(qty_sign(q(PAST_INT64)), 1);
    assert_int_equal(qty_is_zero(q("0Gi")), 1);
    assert_int_equal(qty_is_zero(q("1n")), 0);
}

TEST(min_and_max_prefer_the_first_of_equals)
{
    assert_quantity(qty_min(out, q("1Gi"), q("1G")), "1G");
    assert_quantity(qty_max(out, q("1G"), q("1Gi")), "1Gi");
    assert_quantity(qty_min(out, q("1Ki"), q("1024")), "1Ki");
    assert_quantity(qty_max(out, q("1024"), q("1Ki")), "1024");
}

TEST(equal_values_hash_alike)
{
    static const char *const pairs[][2] = {
        {"1Gi", "1073741824000m"},
        {"0.5", "5e-1"},
        {"-0.5", "-500m"},
        {"5", "5.0"},
        {"0", "0.000E"},
        {PAST_INT64 "k", PAST_INT64 "000"},
        {"-" PAST_INT64 "k", "-" PAST_INT64 "e3"},
    };

    foreach (i, pairs)
        foreach (j, pairs)
            assert_int_equal(qty_hash(q(pairs[i][0])) == qty_hash(q(pairs[j][1])), i == j);
}

TEST(rounds_in_every_mode)
{
    static const char *const values[] = {"2.4", "2.5", "3.5", "2.6", "-2.4", "-2.5", "-3.5", "3"};
    static const char *const rounded[ROUNDING_COUNT][LENGTH_OF(values)] = {
        [QTY_ROUND_UP] = {"3", "3", "4", "3", "-3", "-3", "-4", "3"},
        [QTY_ROUND_DOWN] = {"2", "2", "3", "2", "-2", "-2", "-3", "3"},
        [QTY_ROUND_FLOOR] = {"2", "2", "3", "2", "-3", "-3", "-4", "3"},
        [QTY_ROUND_CEILING] = {"3", "3", "4", "3", "-2", "-2", "-3", "3"},
        [QTY_ROUND_HALF_UP] = {"2", "3", "4", "3", "-2", "-3", "-4", "3"},
        [QTY_ROUND_HALF_DOWN] = {"2", "2", "3", "3", "-2", "-2", "-3", "3"},
        [QTY_ROUND_HALF_EVEN] = {"2", "2", "4", "3", "-2", "-2", "-4", "3"},
        [QTY_ROUND_EXACT] = {[7] = "3"},
    };

    for (qty_rounding mode = 0; mode < ROUNDING_COUNT; mode++) {
        foreach (i, values) {
            const char *expected = rounded[mode][i] ? rounded[mode][i] : "inexact";

            assert_quantity(qty_round(out, q(values[i]), 0, mode, NULL), expected);
            assert_quantity(qty_round_to_step(out, q(values[i]), q("1"), mode, NULL), expected);
            assert_int64(qty_scaled_value(q(values[i]), 0, mode, out), expected);
            assert_dec(qty_dec_round(out, dec(values[i]), 0, mode), expected);
        }
    }
}

TEST(rounding_says_whether_it_was_exact)
{
    int exact = -1;

    assert_quantity(qty_round(out, q("100u"), -3, QTY_ROUND_EXACT, &exact), "inexact");
    assert_int_equal(exact, -1);
    assert_quantity(qty_round(out, q("100u"), -3, QTY_ROUND_UP, &exact), "1m");
    assert_int_equal(exact, 0);
    assert_quantity(qty_round(out, q("1Gi"), INT32_MIN, QTY_ROUND_UP, &exact), "1Gi");
    assert_int_equal(exact, 1);
    assert_quantity(qty_round_to_step(out, q("0.1Gi"), q("1Mi"), QTY_ROUND_UP, &exact), "103Mi");
    assert_int_equal(exact, 0);
    assert_quantity(qty_round_to_step(out, q("1n"), NULL, QTY_ROUND_DOWN, &exact), "1n");
    assert_int_equal(exact, 1);
    assert_quantity(qty_round(out, q("9e9999"), INT32_MAX, QTY_ROUND_HALF_UP, NULL), "0");
    assert_quantity(qty_round(out, q("1n"), INT32_MAX, QTY_ROUND_UP, NULL), "limit");
}

TEST(scales_with_one_rounding)
{
    assert_quantity(qty_mul_percent(out, q("1Gi"), 80, q("1Mi"), QTY_ROUND_FLOOR), "819Mi");
    assert_quantity(qty_mul_percent(out, q("1Gi"), 80, q("1Mi"), QTY_ROUND_CEILING), "820Mi");
    assert_quantity(qty_mul_percent(out, q("100"), 7, q("1"), QTY_ROUND_CEILING), "7");
    assert_quantity(qty_mul_ratio(out, q("1"), 2, 3, NULL, QTY_ROUND_HALF_EVEN), "666666667n");
    assert_quantity(qty_mul_ratio(out, q("1"), 2, -3, q("1m"), QTY_ROUND_FLOOR), "-667m");
    assert_quantity(qty_mul_ratio(out, q("1n"), 149, 100, q("3n"), QTY_ROUND_HALF_UP), "0");
    assert_quantity(qty_mul_ratio(out, q("1Ei"), INT64_MIN, INT64_MIN, NULL, QTY_ROUND_EXACT),
                    "1Ei");
    assert_quantity(qty_div_int64(out, q("1Gi"), 4, NULL, QTY_ROUND_EXACT), "256Mi");
    assert_quantity(qty_div_int64(out, q("1"), 3, NULL, QTY_ROUND_EXACT), "inexact");
    assert_quantity(qty_mul_dec(out, q("1Gi"), dec("1.5"), NULL, QTY_ROUND_EXACT), "1536Mi");
    assert_quantity(qty_mul_dec(out, q("1Gi"), dec("0.8"), q("1Mi"), QTY_ROUND_FLOOR), "819Mi");
}

TEST(refuses_bad_steps_modes_and_divisors)
{
    assert_quantity(qty_round(out, q("1"), 0, ROUNDING_COUNT, NULL), "argument");
    assert_quantity(qty_round_to_step(out, q("1"), q("0"), QTY_ROUND_UP, NULL), "argument");
    assert_quantity(qty_mul_percent(out, q("1"), 1, q("-1"), QTY_ROUND_UP), "argument");
    assert_quantity(qty_mul_dec(out, q("1"), dec("1"), NULL, -1), "argument");
    assert_quantity(qty_mul_ratio(out, q("0"), 0, 0, NULL, QTY_ROUND_UP), "division by zero");
    assert_quantity(qty_div_int64(out, q("1"), 0, NULL, QTY_ROUND_UP), "division by zero");
}

TEST(divides_two_quantities_exactly)
{
    const int32_t all = QTY_ALL_PLACES;

    assert_dec(qty_ratio(out, q("256M"), q("256M"), all, QTY_ROUND_EXACT), "1");
    assert_dec(qty_ratio(out, q("1k"), q("10m"), all, QTY_ROUND_EXACT), "100000");
    assert_dec(qty_ratio(out, q("1.000"), q("8"), all, QTY_ROUND_EXACT), "0.125");
    assert_dec(qty_ratio(out, q("0.00"), q("8"), all, QTY_ROUND_EXACT), "0");
    assert_dec(qty_ratio(out, q("2"), q("3"), all, QTY_ROUND_UP), "inexact");
    assert_dec(qty_ratio(out, q("2"), q("3"), 3, QTY_ROUND_HALF_UP), "0.667");
    assert_dec(qty_ratio(out, q("1"), q("0"), 3, QTY_ROUND_UP), "division by zero");
    assert_dec(qty_ratio(out, q("1"), q("0"), all, QTY_ROUND_UP), "division by zero");
    assert_dec(qty_ratio(out, q("1"), q("1"), -2, QTY_ROUND_UP), "argument");
    assert_dec(qty_ratio(out, q("1"), q("1"), INT32_MAX, QTY_ROUND_UP), "limit");
}

TEST(divides_two_quantities_to_a_double)
{
    static const struct {
        const char *a, *b;
        double ratio;
    } examples[] = {
        {"256M", "256M", 1},          {"0.3", "0.1", 3},          {"1", "-3", -1.0 / 3},
        {"3e9999", "2e9999", 1.5},    {"1e9999", "1n", INFINITY}, {"1n", "1e9999", 0},
        {"5", "1e324", DBL_TRUE_MIN}, {"1", "1e310", 1e-310},     {"0", "1", 0},
    };
    double ratio = 42;

    assert_status(qty_ratio_to_double(q("1"), q("0"), &ratio), "division by zero");
    assert_true(ratio == 42);
    foreach (i, examples) {
        assert_ok(qty_ratio_to_double(q(examples[i].a), q(examples[i].b), &ratio));
        assert_memory_equal(&ratio, &examples[i].ratio, sizeof ratio);
    }
}

TEST(counts_how_many_fit)
{
    assert_int64(qty_fit_count(q("300m"), q("4"), out), "13");
    assert_int64(qty_fit_count(q("0.1"), q("0.3"), out), "3");
    assert_int64(qty_fit_count(q("1Gi"), q("1G"), out), "0");
    assert_int64(qty_fit_count(q("1"), q("-5"), out), "0");
    assert_int64(qty_fit_count(q("1"), q("9223372036854775807.9"), out), "9223372036854775807");
    assert_int64(qty_fit_count(q("1n"), q("1E"), out), "overflow up");
    assert_int64(qty_fit_count(q("0"), q("1"), out), "division by zero");
    assert_int64(qty_fit_count(q("-1"), q("1"), out), "argument");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(adds_and_subtracts_exactly),
        ENTRY(a_sum_has_the_left_format_unless_that_is_zero),
        ENTRY(a_result_that_fits_moves_back_inline),
        ENTRY(results_stop_at_the_limit),
        ENTRY(negates_and_multiplies),
        ENTRY(compares_by_value_alone),
        ENTRY(min_and_max_prefer_the_first_of_equals),
        ENTRY(equal_values_hash_alike),
        ENTRY(rounds_in_every_mode),
        ENTRY(rounding_says_whether_it_was_exact),
        ENTRY(scales_with_one_rounding),
        ENTRY(refuses_bad_steps_modes_and_divisors),
        ENTRY(divides_two_quantities_exactly),
        ENTRY(divides_two_quantities_to_a_double),
        ENTRY(counts_how_many_fit),
    };

    return run_in_both_forms(tests);
}
