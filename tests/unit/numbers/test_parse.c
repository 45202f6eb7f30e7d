/* Reading text: as Kubernetes does, strictly, and from JSON. */
#include "support/support.h"

typedef struct {
    const char *text;
    const char *outcome;
} example;

static void check_examples(const example *examples, size_t count, uint32_t flags)
{
    for (const example *e = examples; e < examples + count; e++) {
        assert_quantity(qty_parse_with(out, TEXT(e->text), flags), e->outcome);
        if (flags == 0)
            assert_quantity(qty_parse(out, TEXT(e->text)), e->outcome);
    }
}

TEST(reads_as_kubernetes_does)
{
    static const example examples[] = {
        {"1.5Gi", "1536Mi"}, {"0.1", "100m"},     {"+1", "1"},        {"01", "1"},
        {"1.500", "1500m"},  {"1E3", "1e3"},      {"1E", "1E"},       {"1000E", "1e21"},
        {"1.", "1"},         {".5", "500m"},      {"-0", "0"},        {"1e+3", "1e3"},
        {"1e-3", "1e-3"},    {"0.5Ki", "512"},    {"0.1n", "1n"},     {"-0.1n", "-1n"},
        {"1e-10", "1e-9"},   {".", "0"},          {"+", "0"},         {"m", "0"},
        {"Mi", "0"},         {"Ti", "0"},         {"e3", "0"},        {"e-9", "0"},
        {"Pi", "syntax"},    {"Ei", "syntax"},    {"e-10", "syntax"}, {"", "syntax"},
        {" 1", "syntax"},    {"1\n", "syntax"},   {"1,5", "syntax"},  {"6GiB", "syntax"},
        {"1K", "suffix"},    {"1mi", "suffix"},   {"1e", "suffix"},   {"i", "suffix"},
        {"1i", "suffix"},    {"1e3Mi", "syntax"}, {"1..", "syntax"},  {"1\xb1", "syntax"},
    };

    check_examples(examples, LENGTH_OF(examples), 0);
    assert_quantity(qty_parse(out, NULL, 0), "syntax");
    assert_quantity(qty_parse(out, BYTES("1\0")), "syntax");
    assert_quantity(qty_parse(out, "12Mi", 3), "12M");
}

TEST(caps_binary_text_alone)
{
    static const example examples[] = {
        {"7Ei", "7Ei"},
        {"8Ei", "9223372036854775807"},
        {"-8Ei", "-9223372036854775807"},
        {"9007199254740991Ki", "9007199254740991Ki"},
        {"9007199254740992Ki", "9223372036854775807"},
        {"9007199254740991.999Ki", "9223372036854775806976m"},
        {"9007199254740991.9995Ki", "9223372036854775807"},
        {"9223372036854775808", "9223372036854775808"},
        {"-9223372036854775809", "-9223372036854775809"},
        {"10E", "10E"},
    };

    check_examples(examples, LENGTH_OF(examples), 0);
}

TEST(takes_the_format_from_the_suffix)
{
    assert_int_equal(qty_get_format(q("1k")), QTY_DECIMAL_SI);
    assert_int_equal(qty_get_format(q("1e0")), QTY_DECIMAL_EXPONENT);
    assert_int_equal(qty_get_format(q("0Ki")), QTY_BINARY_SI);
    assert_int_equal(qty_get_format(q("0.0009765625Ki")), QTY_BINARY_SI);
    assert_int_equal(qty_get_format(q("0.0009Ki")), QTY_DECIMAL_SI);
    assert_int_equal(qty_get_format(q("-0.0009Ki")), QTY_DECIMAL_SI);
}

TEST(strict_parsing_refuses_what_would_change)
{
    static const example examples[] = {
        {"1.5Gi", "1536Mi"},   {"0", "0"},
        {"1.0000000000", "1"}, {"0e-99", "0"},
        {"Mi", "syntax"},      {".", "syntax"},
        {"-", "syntax"},       {"e3", "syntax"},
        {"8Ei", "overflow"},   {"-8Ei", "overflow"},
        {"0.1n", "inexact"},   {"0.0000000001Ki", "inexact"},
        {"1.5e-9", "inexact"}, {"1K", "suffix"},
        {"1e10000", "limit"},  {"9007199254740991.9990234375Ki", "9223372036854775807"},
    };

    check_examples(examples, LENGTH_OF(examples), QTY_PARSE_STRICT);
}

TEST(a_digit_can_be_required_alone)
{
    static const example examples[] = {
        {"Mi", "syntax"},
        {".", "syntax"},
        {"0.1n", "1n"},
        {"8Ei", "9223372036854775807"},
    };

    check_examples(examples, LENGTH_OF(examples), QTY_PARSE_REQUIRE_DIGIT);
}

TEST(reads_json_tokens)
{
    static const example examples[] = {
        {"\"\xc2\x85\u1680\u2000\u200a\u20281\u2029\u202f\u205f\"", "1"},
        {"\"1\u200b\"", "syntax"},
        {"\"1Gi\"", "1Gi"},
        {"\" 1Gi\t\"", "1Gi"},
        {"\"\u00a01\u3000\"", "1"},
        {"0.5", "500m"},
        {"1e3", "1e3"},
        {"null", "0"},
        {"\"null\"", "syntax"},
        {"\"\"", "syntax"},
        {"\" \"", "syntax"},
        {"\"", "syntax"},
        {"\"1", "syntax"},
        {"\"\\u0031\"", "syntax"},
        {"\"1 Gi\"", "syntax"},
        {"true", "syntax"},
        {"\"Mi\"", "0"},
    };
    const uint32_t both = QTY_PARSE_JSON | QTY_PARSE_STRICT;

    check_examples(examples, LENGTH_OF(examples), QTY_PARSE_JSON);
    assert_quantity(qty_parse_with(out, NULL, 0, QTY_PARSE_JSON), "syntax");
    assert_quantity(qty_parse_with(out, TEXT("\"Mi\""), both), "syntax");
    assert_quantity(qty_parse_with(out, TEXT("null"), both), "0");
    assert_quantity(qty_parse_with(out, TEXT(padded("\"", '0', 16383, "1\"")), both), "1");
    assert_quantity(qty_parse_with(out, TEXT(padded("\"", ' ', 16384, "1\"")), both), "limit");
}

TEST(refuses_unknown_flags)
{
    assert_quantity(qty_parse_with(out, TEXT("1"), UINT32_C(1) << 31), "argument");
}

/** Parses text that lies against a guard page at either end, and compares with the model. */
static void check_against_model(char *page_start, char *page_end, const char *text)
{
    const size_t length = strlen(text);
    char *const copies[] = {page_start, page_end - length};
    qty_quantity parsed = {0};
    mpq_t expected, value;
    qty_format format;

    mpq_inits(expected, value, NULL);
    foreach (i, copies) {
        const uint32_t flags = i ? QTY_PARSE_STRICT : 0;
        const qty_status status = model_parse(expected, &format, text, length, flags);

        for (size_t at = 0; at < length; at++)
            copies[i][at] = text[at];
        if (qty_parse_with(&parsed, copies[i], length, flags) != status)
            fail_msg("'%s' should give %s", text, status_word(status));
        model_of_quantity(value, &parsed);
        if (status == QTY_OK && !(mpq_equal(value, expected) && is_stored_well(&parsed) &&
                                  qty_get_format(&parsed) == format))
            fail_msg("'%s' gave %s", text, quantity_text(&parsed));
    }
    qty_clear(&parsed);
    mpq_clears(expected, value, NULL);
}

enum { ROOM = 64 };

TEST(every_text_of_four_characters_matches_the_model)
{
    static const char alphabet[] = "019.+-eEiKkMmnP ";
    char *start = after_guard_page(ROOM), *end = (char *)before_guard_page(ROOM) + ROOM;

    /* Counting in a base that includes the NUL gives the shorter texts too. */
    for (size_t number = 0; number < 17UL * 17 * 17 * 17; number++) {
        char text[5] = "";

        for (size_t i = 0, rest = number; i < 4; i++, rest /= sizeof alphabet)
            text[i] = alphabet[rest % sizeof alphabet];
        check_against_model(start, end, text);
    }
}

TEST(every_length_point_and_suffix_matches_the_model)
{
    static const char *const patterns[] = {
        "9999999999999999999999", "1000000000000000000000", "0000000000000000000001",
        "9223372036854775807000", "9223372036854775808000", "1844674407370955161600",
        "1250000000000000000005", "8191999999999999999999",
    };
    char *start = after_guard_page(ROOM), *end = (char *)before_guard_page(ROOM) + ROOM;
    char text[ROOM];

    foreach (p, patterns) {
        for (int count = 1; patterns[p][count]; count++) {
            for (int point = 0; point <= count + 1; point++) {
                foreach (s, model_suffixes) {
                    const bool has_point = point <= count;

                    snprintf(text, sizeof text, "-%.*s%s%.*s%s", has_point ? point : count,
                             patterns[p], has_point ? "." : "", has_point ? count - point : 0,
                             patterns[p] + point, model_suffixes[s].text);
                    check_against_model(start, end, text + (point % 4 != 3));
                }
            }
        }
    }
}

TEST(any_byte_among_digits_matches_the_model)
{
    char *start = after_guard_page(ROOM), *end = (char *)before_guard_page(ROOM) + ROOM;

    for (size_t length = 1; length <= 17; length++) {
        for (size_t at = 0; at < length; at++) {
            for (int byte = 1; byte <= UINT8_MAX; byte++) {
                char text[ROOM] = "";

                memset(text, '0' + (int)(at % 2), length);
                text[at] = (char)byte;
                check_against_model(start, end, text);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest examples[] = {
        ENTRY(reads_as_kubernetes_does),
        ENTRY(caps_binary_text_alone),
        ENTRY(takes_the_format_from_the_suffix),
        ENTRY(strict_parsing_refuses_what_would_change),
        ENTRY(a_digit_can_be_required_alone),
        ENTRY(reads_json_tokens),
        ENTRY(refuses_unknown_flags),
    };
    const struct CMUnitTest sweeps[] = {
        ENTRY(every_text_of_four_characters_matches_the_model),
        ENTRY(every_length_point_and_suffix_matches_the_model),
        ENTRY(any_byte_among_digits_matches_the_model),
    };

    return run_all(sweeps) + run_in_both_forms(examples);
}
