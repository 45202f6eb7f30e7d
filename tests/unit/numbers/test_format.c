/* Writing text: canonical, in a chosen unit, and for people. */
#include "support/support.h"

static void check_canonical(const qty_quantity *value, const char *number, const char *suffix)
{
    char *written = before_guard_page(QTY_SUFFIX_SIZE);

    assert_text(qty_to_string(value, OUT_TEXT), printed("%s%s", number, suffix));
    assert_text(qty_canonicalize(value, OUT_TEXT, written), number);
    assert_string_equal(written, suffix);
}

TEST(canonical_text_takes_the_largest_suffix)
{
    static const struct {
        const char *value;
        qty_format format;
        const char *number, *suffix;
    } examples[] = {
        {"0", QTY_BINARY_SI, "0", ""},
        {"0e9", QTY_DECIMAL_EXPONENT, "0", ""},
        {"1.5Gi", QTY_BINARY_SI, "1536", "Mi"},
        {"-1.5Gi", QTY_BINARY_SI, "-1536", "Mi"},
        {"1.5Gi", QTY_DECIMAL_SI, "1610612736", ""},
        {"1000", QTY_BINARY_SI, "1", "k"},
        {"1023", QTY_BINARY_SI, "1023", ""},
        {"1024000m", QTY_BINARY_SI, "1", "Ki"},
        {"2k", QTY_BINARY_SI, "2000", ""},
        {"128k", QTY_BINARY_SI, "125", "Ki"},
        {"0.1Gi", QTY_BINARY_SI, "107374182400", "m"},
        {"9223372036854775807", QTY_BINARY_SI, "9223372036854775807", ""},
        {"-9223372036854775808", QTY_BINARY_SI, "-9223372036854775808", ""},
        {"16140901064495857664", QTY_BINARY_SI, "16140901064495857664", ""},
        {"10E", QTY_BINARY_SI, "10", "E"},
        {"1.5", QTY_DECIMAL_SI, "1500", "m"},
        {"1e-9", QTY_DECIMAL_SI, "1", "n"},
        {"999E", QTY_DECIMAL_SI, "999", "E"},
        {"1000E", QTY_DECIMAL_SI, "1", "e21"},
        {"12", QTY_DECIMAL_EXPONENT, "12", ""},
        {"129M", QTY_DECIMAL_EXPONENT, "129", "e6"},
        {"0.01", QTY_DECIMAL_EXPONENT, "10", "e-3"},
        {"-9e9999", QTY_DECIMAL_SI, "-9", "e9999"},
    };

    foreach (i, examples)
        check_canonical(q_in(examples[i].value, examples[i].format), examples[i].number,
                        examples[i].suffix);
}

static void check_nanos_around(int64_t middle)
{
    qty_quantity value = {0};
    char digits[QTY_SHORT_TEXT_SIZE];

    for (int64_t nanos = middle - 3; nanos <= middle + 3; nanos++) {
        if (nanos % 1000 == 0)
            continue;
        snprintf(digits, sizeof digits, "%lld", (long long)nanos);
        assert_int_equal(qty_from_scaled(&value, nanos, -9, QTY_DECIMAL_SI), QTY_OK);
        check_canonical(&value, digits, "n");
    }
}

TEST(digits_are_right_where_their_count_or_their_bits_change)
{
    for (int bit = 2; bit < 63; bit++)
        check_nanos_around(INT64_C(1) << bit);
    for (int64_t power = 10; power < INT64_MAX / 10; power *= 10)
        for (int64_t first = 1; first <= 9; first++)
            check_nanos_around(first * power);
}

TEST(a_short_buffer_leaves_the_suffix_alone)
{
    char number[4], suffix[QTY_SUFFIX_SIZE] = "kept";

    assert_status(qty_canonicalize(q("1536Mi"), number, sizeof number, NULL, suffix), "buffer");
    assert_string_equal(suffix, "kept");
}

TEST(the_named_sizes_are_enough)
{
    const char *longest = padded("-", '9', 10009, "e-9");
    const char *longest_short = "-922337203685477580800e9978";
    char *text = before_guard_page(QTY_TEXT_SIZE);
    char *short_text = before_guard_page(QTY_SHORT_TEXT_SIZE);

    assert_ok(qty_to_string(q(longest), text, QTY_TEXT_SIZE, NULL));
    assert_string_equal(text, longest);
    assert_ok(qty_to_string(q(longest_short), short_text, QTY_SHORT_TEXT_SIZE, NULL));
    assert_string_equal(short_text, longest_short);
}

TEST(writes_in_a_chosen_unit)
{
    static const struct {
        const char *value, *unit;
        int32_t places;
        qty_rounding rounding;
        const char *outcome;
    } examples[] = {
        {"0.1Gi", "Mi", QTY_ALL_PLACES, QTY_ROUND_EXACT, "102.4Mi"},
        {"1Gi", "Mi", QTY_ALL_PLACES, QTY_ROUND_EXACT, "1024Mi"},
        {"1", "Ki", QTY_ALL_PLACES, QTY_ROUND_DOWN, "0.0009765625Ki"},
        {"1k", "", QTY_ALL_PLACES, QTY_ROUND_EXACT, "1000"},
        {"0", "E", QTY_ALL_PLACES, QTY_ROUND_EXACT, "0E"},
        {"1.5", "m", 2, QTY_ROUND_EXACT, "1500.00m"},
        {"0.1Gi", "Mi", 0, QTY_ROUND_FLOOR, "102Mi"},
        {"0.1Gi", "Mi", 0, QTY_ROUND_CEILING, "103Mi"},
        {"0.1Gi", "Mi", 0, QTY_ROUND_EXACT, "inexact"},
        {"-250m", "", 1, QTY_ROUND_HALF_EVEN, "-0.2"},
        {"-1m", "", 1, QTY_ROUND_DOWN, "0.0"},
        {"9223372036854775807", "Ei", 0, QTY_ROUND_DOWN, "7Ei"},
        {"9223372036854775807", "Ei", 0, QTY_ROUND_UP, "overflow"},
        {"-9223372036854775807", "Ki", 2, QTY_ROUND_FLOOR, "overflow"},
        {"10E", "Gi", 0, QTY_ROUND_DOWN, "overflow"},
        {"-10E", "Gi", 0, QTY_ROUND_DOWN, "overflow"},
        {"1", "MB", 0, QTY_ROUND_UP, "suffix"},
        {"1", "e3", 0, QTY_ROUND_UP, "suffix"},
        {"1", "1Mi", 0, QTY_ROUND_UP, "suffix"},
        {"1", "", -2, QTY_ROUND_UP, "argument"},
        {"1", "", 1001, QTY_ROUND_UP, "limit"},
        {"1", "", 0, ROUNDING_COUNT, "argument"},
        {"1", "", QTY_ALL_PLACES, -1, "argument"},
    };

    foreach (i, examples) {
        const qty_quantity *value = q(examples[i].value);

        assert_text(qty_to_unit_string(value, TEXT(examples[i].unit), examples[i].places,
                                       examples[i].rounding, OUT_TEXT),
                    examples[i].outcome);
    }
    assert_text(qty_to_unit_string(q("2k"), NULL, 0, 0, QTY_ROUND_UP, OUT_TEXT), "2000");
}

TEST(writes_the_longest_text_in_a_unit)
{
    const qty_quantity *lowest = q(padded("-", '9', 10009, "n"));

    assert_text(qty_to_unit_string(lowest, TEXT("n"), 1000, QTY_ROUND_EXACT, OUT_TEXT),
                padded(padded("-", '9', 10009, "."), '0', 1000, "n"));
    assert_text(qty_to_unit_string(lowest, TEXT(""), 0, QTY_ROUND_UP, OUT_TEXT), "limit");
}

TEST(writes_for_people)
{
    static const struct {
        const char *value;
        int32_t places;
        uint32_t flags;
        const char *outcome;
    } examples[] = {
        {"107374182400m", 2, 0, "102.4Mi"},
        {"107374182400m", 2, QTY_HUMAN_DECIMAL, "107.37M"},
        {"1536Mi", 2, 0, "1.5Gi"},
        {"-1536Mi", 2, 0, "-1.5Gi"},
        {"1536Mi", 0, 0, "2Gi"},
        {"2560Mi", 0, 0, "2Gi"},
        {"100Mi", 0, 0, "100Mi"},
        {"1073741824", 2, 0, "1Gi"},
        {"1234567", 2, 0, "1.23M"},
        {"128M", 2, 0, "128M"},
        {"128M", 2, QTY_HUMAN_BINARY, "122.07Mi"},
        {"1024", 2, QTY_HUMAN_BINARY, "1Ki"},
        {"1010", 2, QTY_HUMAN_BINARY, "1010"},
        {"1023.999", 2, QTY_HUMAN_BINARY, "1Ki"},
        {"1000", 2, QTY_HUMAN_BINARY, "1000"},
        {"512", 2, QTY_HUMAN_BINARY, "512"},
        {"0.5", 2, QTY_HUMAN_BINARY, "500m"},
        {"1500m", 3, 0, "1.5"},
        {"999451490n", 1, 0, "999.5m"},
        {"1n", 1000, 0, "1n"},
        {"0", 2, 0, "0"},
        {"0Gi", 2, 0, "0"},
        {"999999", 2, QTY_HUMAN_DECIMAL, "1M"},
        {"-1048575Ki", 2, 0, "-1Gi"},
        {"1000Mi", 2, 0, "1000Mi"},
        {"999.999E", 2, 0, "1e21"},
        {"12345e30", 2, 0, "12.34e33"},
        {"10E", 2, QTY_HUMAN_BINARY, "10E"},
        {"9e9999", 0, 0, "9e9999"},
        {"9.9e9999", 0, 0, "limit"},
        {"1", QTY_ALL_PLACES, 0, "argument"},
        {"1", 1001, 0, "limit"},
        {"1", 2, QTY_HUMAN_BINARY | QTY_HUMAN_DECIMAL, "argument"},
        {"1", 2, QTY_PARSE_STRICT, "argument"},
        {"1", 2, UINT32_C(1) << 31, "argument"},
    };

    foreach (i, examples) {
        const qty_quantity *value = q(examples[i].value);

        assert_text(qty_to_human_string(value, examples[i].places, examples[i].flags, OUT_TEXT),
                    examples[i].outcome);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(canonical_text_takes_the_largest_suffix),
        ENTRY(digits_are_right_where_their_count_or_their_bits_change),
        ENTRY(a_short_buffer_leaves_the_suffix_alone),
        ENTRY(the_named_sizes_are_enough),
        ENTRY(writes_in_a_chosen_unit),
        ENTRY(writes_the_longest_text_in_a_unit),
        ENTRY(writes_for_people),
    };

    return run_in_both_forms(tests);
}
