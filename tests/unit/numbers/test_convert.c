/* Between quantities and machine numbers. */
#include <float.h>
#include <math.h>

#include "support/support.h"

TEST(zero_bytes_are_zero)
{
    const qty_quantity zero = {0};

    assert_string_equal(quantity_text(&zero), "0");
    assert_int_equal(qty_get_format(&zero), QTY_DECIMAL_SI);
    assert_int_equal(sizeof zero, 16);
}

TEST(constructs_from_integers)
{
    assert_quantity(qty_from_int64(out, 2048, QTY_BINARY_SI), "2Ki");
    assert_quantity(qty_from_int64(out, INT64_MIN, QTY_DECIMAL_SI), "-9223372036854775808");
    assert_quantity(qty_from_milli(out, 1500, QTY_DECIMAL_SI), "1500m");
    assert_quantity(qty_from_milli(out, 1024000, QTY_BINARY_SI), "1Ki");
    assert_quantity(qty_from_scaled(out, 129, 6, QTY_DECIMAL_EXPONENT), "129e6");
    assert_quantity(qty_from_scaled(out, 1, -12, QTY_DECIMAL_SI), "1n");
    assert_quantity(qty_from_scaled(out, -1001, -12, QTY_DECIMAL_SI), "-2n");
    assert_quantity(qty_from_scaled(out, INT64_MIN, INT32_MIN, QTY_DECIMAL_SI), "-1n");
    assert_quantity(qty_from_scaled(out, 0, INT32_MAX, QTY_DECIMAL_SI), "0");
    assert_quantity(qty_from_scaled(out, 0, INT32_MIN, QTY_DECIMAL_SI), "0");
    assert_quantity(qty_from_scaled(out, 9, 9999, QTY_DECIMAL_SI), "9e9999");
    assert_quantity(qty_from_scaled(out, 10, 9999, QTY_DECIMAL_SI), "limit");
    assert_quantity(qty_from_scaled(out, INT64_MIN, 9982, QTY_DECIMAL_SI), "limit");
    assert_quantity(qty_from_scaled(out, 1, INT32_MAX, QTY_DECIMAL_SI), "limit");
}

TEST(refuses_unknown_formats)
{
    static const qty_format unknown[] = {-1, FORMAT_COUNT, 4};

    foreach (i, unknown) {
        assert_quantity(qty_from_int64(out, 1, unknown[i]), "argument");
        assert_quantity(qty_from_milli(out, 1, unknown[i]), "argument");
        assert_quantity(qty_from_scaled(out, 1, 0, unknown[i]), "argument");
        assert_quantity(qty_from_double(out, 1, unknown[i]), "argument");
        assert_quantity(qty_from_dec(out, dec("1"), unknown[i]), "argument");
        assert_quantity(qty_set_format(out, unknown[i]), "argument");
    }
}

TEST(constructs_from_the_shortest_digits_of_a_double)
{
    static const struct {
        double value;
        const char *outcome;
    } examples[] = {
        {0.1, "100m"},
        {-1.5, "-1500m"},
        {0.0, "0"},
        {-0.0, "0"},
        {0.30000000000000004, "300000001n"},
        {1e-9, "1n"},
        {1.5e-9, "2n"},
        {-5e-324, "-1n"},
        {1e15, "1P"},
        {1e23, "100e21"},
        {123456789.12345679, "123456789123456790n"},
        {9007199254740992.0, "9007199254740992"},
        {9223372036854775808.0, "9223372036854776k"},
        {0x1p89, "618970019642690200G"},
        {DBL_MAX, "179769313486231570e291"},
        {INFINITY, "argument"},
        {-INFINITY, "argument"},
        {NAN, "argument"},
    };

    foreach (i, examples)
        assert_quantity(qty_from_double(out, examples[i].value, QTY_DECIMAL_SI),
                        examples[i].outcome);
    assert_quantity(qty_from_double(out, 1073741824.0, QTY_BINARY_SI), "1Gi");
}

/** The nearest text of the fewest digits that libc reads back as `value`. */
static const char *shortest_text(double value)
{
    for (int places = 0;; places++) {
        const char *text = printed("%.*e", places, value);

        if (strtod(text, NULL) == value)
            return text;
    }
}

TEST(doubles_give_the_digits_that_libc_finds)
{
    uint64_t seed = 1;

    for (int i = 0; i < 1500; i++) {
        const int64_t digits = (int64_t)(random_word(&seed) >> random_below(&seed, 64));
        const int scale = (int)random_below(&seed, i % 8 ? 30 : 300) - 20;
        const double value = strtod(printed("%llde%d", (long long)digits, scale), NULL);

        assert_quantity(qty_from_double(out, value, QTY_DECIMAL_EXPONENT),
                        canonical_text(q(shortest_text(value))));
        release_objects();
    }
}

TEST(a_copy_is_independent)
{
    qty_quantity *original = q("123456789012345678901234567890e3"), *copy = q("1");

    assert_ok(qty_copy(copy, original));
    assert_ok(qty_copy(copy, copy));
    qty_clear(original);
    assert_memory_equal(original, &(qty_quantity){0}, sizeof *original);
    assert_string_equal(quantity_text(copy), "123456789012345678901234567890e3");
    assert_ok(qty_set_format(copy, QTY_DECIMAL_SI));
    assert_string_equal(quantity_text(copy), "123456789012345678901234567890k");
    assert_quantity(qty_copy(out, q("1Gi")), "1Gi");
}

TEST(as_int64_needs_a_whole_value_that_fits)
{
    assert_int64(qty_as_int64(q("1.5Gi"), out), "1610612736");
    assert_int64(qty_as_int64(q("1Pi"), out), "1125899906842624");
    assert_int64(qty_as_int64(q("1000m"), out), "1");
    assert_int64(qty_as_int64(q("-9223372036854775808"), out), "-9223372036854775808");
    assert_int64(qty_as_int64(q("1001m"), out), "inexact");
    assert_int64(qty_as_int64(q("9223372036854775808.5"), out), "inexact");
    assert_int64(qty_as_int64(q("9223372036854775808"), out), "overflow");
    assert_int64(qty_as_int64(q("-10E"), out), "overflow");
}

TEST(values_round_away_from_zero_and_saturate)
{
    assert_int64(qty_value(q("1n"), out), "1");
    assert_int64(qty_value(q("-9.5Gi"), out), "-10200547328");
    assert_int64(qty_value(q("-0.1Ki"), out), "-103");
    assert_int64(qty_value(q("9223372036854775806.5"), out), "9223372036854775807");
    assert_int64(qty_value(q("9223372036854775807.5"), out), "overflow up");
    assert_int64(qty_milli_value(q("100u"), out), "1");
    assert_int64(qty_milli_value(q("1E"), out), "overflow up");
    assert_int64(qty_milli_value(q("-1Ei"), out), "overflow down");
}

TEST(scaled_values_take_any_scale_and_mode)
{
    assert_int64(qty_scaled_value(q("2500"), 3, QTY_ROUND_HALF_EVEN, out), "2");
    assert_int64(qty_scaled_value(q("2500"), 3, QTY_ROUND_EXACT, out), "inexact");
    assert_int64(qty_scaled_value(q("1n"), -27, QTY_ROUND_EXACT, out), "1000000000000000000");
    assert_int64(qty_scaled_value(q("1n"), -28, QTY_ROUND_EXACT, out), "overflow up");
    assert_int64(qty_scaled_value(q("-1n"), INT32_MIN, QTY_ROUND_UP, out), "overflow down");
    assert_int64(qty_scaled_value(q("0"), INT32_MIN, QTY_ROUND_UP, out), "0");
    assert_int64(qty_scaled_value(q("9e9999"), 10000, QTY_ROUND_HALF_UP, out), "1");
    assert_int64(qty_scaled_value(q("9e9999"), INT32_MAX, QTY_ROUND_HALF_UP, out), "0");
    assert_int64(qty_scaled_value(q("-1n"), INT32_MAX, QTY_ROUND_FLOOR, out), "-1");
    assert_int64(qty_scaled_value(q("1"), 0, ROUNDING_COUNT, out), "argument");
    assert_int64(qty_scaled_value(q("1"), 0, -1, out), "argument");
}

TEST(doubles_are_correctly_rounded)
{
    static const struct {
        const char *text;
        double nearest;
    } examples[] = {
        {"0.3", 0.3},
        {"-0", 0.0},
        {"-1n", -1e-9},
        {"1e23", 1e23},
        {"9007199254740993", 0x1p53},
        {"9007199254740993.000000001", 0x1p53 + 2},
        {"9007199254740995", 0x1p53 + 4},
        {"1.797693134862315807e308", DBL_MAX},
        {"1.797693134862315808e308", INFINITY},
        {"-1e9999", -INFINITY},
    };

    foreach (i, examples) {
        const double converted = qty_to_double(q(examples[i].text));

        assert_memory_equal(&converted, &examples[i].nearest, sizeof converted);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(zero_bytes_are_zero),
        ENTRY(constructs_from_integers),
        ENTRY(refuses_unknown_formats),
        ENTRY(constructs_from_the_shortest_digits_of_a_double),
        ENTRY(doubles_give_the_digits_that_libc_finds),
        ENTRY(a_copy_is_independent),
        ENTRY(as_int64_needs_a_whole_value_that_fits),
        ENTRY(values_round_away_from_zero_and_saturate),
        ENTRY(scaled_values_take_any_scale_and_mode),
        ENTRY(doubles_are_correctly_rounded),
    };

    return run_in_both_forms(tests);
}
