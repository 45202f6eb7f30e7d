/* Decimals, by example. Their limits are in test_limits.c. */
#include "support/support.h"

#define LONG_DIGITS "123456789012345678901234567890"

TEST(a_new_decimal_is_zero)
{
    qty_dec *decimal = NULL;

    assert_ok(qty_dec_new(&decimal));
    assert_string_equal(dec_text(decimal), "0");
    assert_int_equal(qty_dec_get_scale(decimal), 0);
    qty_dec_free(decimal);
    qty_dec_free(NULL);
}

TEST(parses_and_keeps_the_places)
{
    static const char *const examples[][2] = {
        {"1.50", "1.50"}, {"+007", "7"},     {"-.5", "-0.5"},
        {"5.", "5"},      {"-0.00", "0.00"}, {"", "syntax"},
        {".", "syntax"},  {"-", "syntax"},   {"1e3", "syntax"},
        {"1k", "syntax"}, {" 1", "syntax"},  {"1.2.3", "syntax"},
        {"1-", "syntax"}, {"1,5", "syntax"}, {"-" LONG_DIGITS ".01", "-" LONG_DIGITS ".01"},
    };

    foreach (i, examples) {
        const size_t length = strlen(examples[i][0]);
        const char *text = memcpy(before_guard_page(length), examples[i][0], length);

        assert_dec(qty_dec_parse(out, text, length), examples[i][1]);
    }
    assert_dec(qty_dec_parse(out, NULL, 0), "syntax");
    assert_dec(qty_dec_parse(out, BYTES("1\0")), "syntax");
}

TEST(prints_without_an_exponent)
{
    assert_text(qty_dec_to_string(dec_at("-5", 3), OUT_TEXT), "-0.005");
    assert_text(qty_dec_to_string(dec_at("123", 3), OUT_TEXT), "0.123");
    assert_text(qty_dec_to_string(dec_at("1234", 3), OUT_TEXT), "1.234");
    assert_text(qty_dec_to_string(dec_at("-12", -3), OUT_TEXT), "-12000");
    assert_text(qty_dec_to_string(dec_at("0", -3), OUT_TEXT), "0");
    assert_text(qty_dec_to_string(dec_at("0", 2), OUT_TEXT), "0.00");
    assert_text(qty_dec_to_string(dec("999"), OUT_TEXT), "999");
}

TEST(sets_and_gets_its_parts)
{
    qty_dec *decimal = dec("1.50");

    assert_dec(qty_dec_from_unscaled(out, INT64_MIN, 2), "-92233720368547758.08");
    assert_dec(qty_dec_from_unscaled_text(out, TEXT("-" LONG_DIGITS), -1), "-" LONG_DIGITS "0");
    assert_dec(qty_dec_from_unscaled_text(out, TEXT("1."), 0), "syntax");
    assert_dec(qty_dec_from_unscaled_text(out, NULL, 0, 0), "syntax");
    assert_int64(qty_dec_get_unscaled(decimal, out), "150");
    assert_int64(qty_dec_get_unscaled(dec("-9223372036854775.808"), out), "-9223372036854775808");
    assert_int64(qty_dec_get_unscaled(dec("9223372036854775.808"), out), "overflow");
    assert_text(qty_dec_to_unscaled_string(dec("-0." LONG_DIGITS), OUT_TEXT), "-" LONG_DIGITS);
    assert_int_equal(qty_dec_get_scale(decimal), 2);
    assert_ok(qty_dec_set_scale(decimal, -1));
    assert_dec(qty_dec_copy(out, decimal), "1500");
}

TEST(compares_values_whatever_the_scale)
{
    static const char *const rising[] = {"-12345678901234567890123",
                                         "-10",
                                         "-9.99",
                                         "-0.001",
                                         "0",
                                         "0.0999",
                                         "0.1",
                                         "9.999",
                                         "10",
                                         LONG_DIGITS};

    foreach (i, rising) {
        foreach (j, rising)
            assert_int_equal(qty_dec_cmp(dec(rising[i]), dec(rising[j])), (i > j) - (i < j));
        assert_int_equal(qty_dec_sign(dec(rising[i])), (i > 4) - (i < 4));
    }
    assert_int_equal(qty_dec_cmp(dec("1000.00"), dec_at("1", -3)), 0);
    assert_int_equal(qty_dec_cmp(dec("0.00"), dec_at("0", -3)), 0);
}

TEST(exact_arithmetic_sets_the_scale)
{
    assert_dec(qty_dec_neg(out, dec("1.50")), "-1.50");
    assert_dec(qty_dec_abs(out, dec("-1.50")), "1.50");
    assert_dec(qty_dec_abs(out, dec("1.50")), "1.50");
    assert_dec(qty_dec_add(out, dec("0.1"), dec("0.200")), "0.300");
    assert_dec(qty_dec_add(out, dec("0.000000000001"), dec_at("1", -3)), "1000.000000000001");
    assert_dec(qty_dec_sub(out, dec("1.00"), dec("1")), "0.00");
    assert_dec(qty_dec_mul(out, dec("1.5"), dec("-0.20")), "-0.300");
    assert_dec(qty_dec_mul(out, dec("1.5"), dec("0.0")), "0.00");
}

TEST(rounds_to_a_scale)
{
    assert_dec(qty_dec_round(out, dec("1.5"), 3, QTY_ROUND_EXACT), "1.500");
    assert_dec(qty_dec_round(out, dec("1250"), -2, QTY_ROUND_HALF_EVEN), "1200");
    assert_dec(qty_dec_round(out, dec("-0.0001"), 2, QTY_ROUND_FLOOR), "-0.01");
    assert_dec(qty_dec_round(out, dec("0.005"), 2, QTY_ROUND_HALF_UP), "0.01");
    assert_dec(qty_dec_round(out, dec("1"), 0, ROUNDING_COUNT), "argument");
}

TEST(divides)
{
    assert_dec(qty_dec_quo_round(out, dec("2"), dec("3"), 4, QTY_ROUND_HALF_UP), "0.6667");
    assert_dec(qty_dec_quo_round(out, dec("1"), dec("-8"), 2, QTY_ROUND_CEILING), "-0.12");
    assert_dec(qty_dec_quo_round(out, dec("-1"), dec("-8"), 2, QTY_ROUND_HALF_DOWN), "0.12");
    assert_dec(qty_dec_quo_round(out, dec("1"), dec("8"), 2, QTY_ROUND_EXACT), "inexact");
    assert_dec(qty_dec_quo_round(out, dec("1"), dec("0.0"), 2, QTY_ROUND_UP), "division by zero");
    assert_dec(qty_dec_quo_round(out, dec("1"), dec("1"), 2, -1), "argument");
    assert_dec(qty_dec_quo_exact(out, dec("1"), dec("8")), "0.125");
    assert_dec(qty_dec_quo_exact(out, dec("3"), dec("-375")), "-0.008");
    assert_dec(qty_dec_quo_exact(out, dec("6.00"), dec("3")), "2.00");
    assert_dec(qty_dec_quo_exact(out, dec("6"), dec("0.03")), "200");
    assert_dec(qty_dec_quo_exact(out, dec("0.0"), dec("7")), "0.0");
    assert_dec(qty_dec_quo_exact(out, dec("1"), dec("3")), "inexact");
    assert_dec(qty_dec_quo_exact(out, dec("0"), dec("0")), "division by zero");
}

TEST(a_quantity_keeps_its_written_digits)
{
    assert_dec(qty_as_dec(out, q("1.500")), "1.500");
    assert_dec(qty_as_dec(out, q("100m")), "0.100");
    assert_dec(qty_as_dec(out, q("-100000000000000000n")), "-100000000.000000000");
    assert_dec(qty_as_dec(out, q(LONG_DIGITS "1")), LONG_DIGITS "1");

    qty_dec *thousand = dec("0");
    assert_ok(qty_as_dec(thousand, q("1k")));
    assert_int_equal(qty_dec_get_scale(thousand), -3);
}

TEST(the_metrics_server_idiom_works)
{
    qty_dec *usage = dec("0");

    assert_ok(qty_as_dec(usage, q("999451490n")));
    assert_string_equal(dec_text(usage), "0.999451490");
    assert_ok(qty_dec_round(usage, usage, 3, QTY_ROUND_DOWN));
    assert_int64(qty_dec_get_unscaled(usage, out), "999");
}

TEST(becomes_a_quantity)
{
    assert_quantity(qty_from_dec(out, dec("2048.0"), QTY_BINARY_SI), "2Ki");
    assert_quantity(qty_from_dec(out, dec("-0.000000000001"), QTY_DECIMAL_SI), "-1n");
    assert_quantity(qty_from_dec(out, dec("0." LONG_DIGITS), QTY_DECIMAL_SI), "123456790n");
    assert_quantity(qty_from_dec(out, dec(LONG_DIGITS), QTY_DECIMAL_SI), LONG_DIGITS);
    assert_quantity(qty_from_dec(out, dec(padded("1", '0', 30, "")), QTY_DECIMAL_SI), "1e30");
    assert_quantity(qty_from_dec(out, dec_at("1", -10000), QTY_DECIMAL_SI), "limit");
    assert_quantity(qty_from_dec(out, dec_at(LONG_DIGITS, -9971), QTY_DECIMAL_SI), "limit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(a_new_decimal_is_zero),
        ENTRY(parses_and_keeps_the_places),
        ENTRY(prints_without_an_exponent),
        ENTRY(sets_and_gets_its_parts),
        ENTRY(compares_values_whatever_the_scale),
        ENTRY(exact_arithmetic_sets_the_scale),
        ENTRY(rounds_to_a_scale),
        ENTRY(divides),
        ENTRY(a_quantity_keeps_its_written_digits),
        ENTRY(the_metrics_server_idiom_works),
        ENTRY(becomes_a_quantity),
    };

    return run_in_both_forms(tests);
}
