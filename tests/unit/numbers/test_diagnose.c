/* What is said about refused text, and about statuses. */
#include "support/support.h"

/** The status, offset, cause and suggestions on one line. */
static const char *diagnosis_of(const char *text, uint32_t flags)
{
    qty_diagnosis d;

    memset(&d, 'x', sizeof d);
    const qty_status status = qty_diagnose(TEXT(text), flags, &d);
    return printed("%s at %zu: %s [%s|%s]", status_word(status), d.offset, d.cause, d.suggestion,
                   d.alternative);
}

static const char *suggestions_for(const char *text)
{
    return strchr(diagnosis_of(text, 0), '[');
}

TEST(gives_offset_cause_and_suggestion)
{
    static const char *const examples[][2] = {
        {"6GiB", "syntax at 3: unknown suffix [6Gi|]"},
        {"1K", "suffix at 1: unknown suffix [1k|1Ki]"},
        {"1 Gi", "syntax at 1: white space is not allowed [1Gi|]"},
        {"1,5", "syntax at 1: a comma is not allowed [1.5|]"},
        {"512mi", "suffix at 3: unknown suffix [512Mi|]"},
        {" 1", "syntax at 0: white space is not allowed [1|]"},
        {"1\r", "syntax at 1: white space is not allowed [1|]"},
        {"1.2.3", "syntax at 3: misplaced decimal point [|]"},
        {"50%", "syntax at 2: unexpected character [|]"},
        {"", "syntax at 0: the text is empty [|]"},
        {"Pi", "syntax at 0: no number [|]"},
        {"lots", "syntax at 0: no number [|]"},
        {"1e2147483648", "limit at 1: the exponent is beyond 2147483647 [|]"},
        {"1e10000", "limit at 0: the magnitude is 1e10000 or more [|]"},
        {"1Gi", "ok at 0:  [|]"},
    };

    foreach (i, examples)
        assert_string_equal(diagnosis_of(examples[i][0], 0), examples[i][1]);
    assert_string_equal(diagnosis_of(padded("", '1', 16385, ""), 0),
                        "limit at 16384: longer than 16384 bytes [|]");
}

TEST(suggests_what_was_meant)
{
    static const char *const examples[][2] = {
        {"2GB", "[2G|2Gi]"},        {"100mb", "[100M|100Mi]"},   {"1gib", "[1Gi|]"},
        {"1g", "[1G|1Gi]"},         {"2 cores", "[2|]"},         {"500 millicores", "[500m|]"},
        {"512B", "[512|]"},         {"5\u00b5", "[5u|]"},        {"1_000", "[1000|]"},
        {"1,500", "[1500|1.500]"},  {"1,500,000", "[1500000|]"}, {"0,500", "[0.500|]"},
        {"-1,500.5", "[-1500.5|]"}, {"1234,567", "[1234.567|]"}, {"1,5 GiB", "[1.5Gi|]"},
        {"1\u00a0Gi", "[1Gi|]"},
    };

    foreach (i, examples)
        assert_string_equal(suggestions_for(examples[i][0]), examples[i][1]);
}

TEST(makes_no_unsafe_guess)
{
    static const char *const texts[] = {"1 2",   "1e",   "GiB",  "1x",
                                        "1,2,3", "8EiB", "0,1n", "${M}Mi"};

    foreach (i, texts)
        assert_string_equal(suggestions_for(texts[i]), "[|]");
    for (size_t digits = 40; digits < 52; digits++) {
        const char *given = suggestions_for(padded("", '1', digits, "K"));

        if (strcmp(given, "[|]") != 0)
            assert_string_equal(given, padded("[", '1', digits, "k|]"));
    }
}

TEST(follows_the_flags)
{
    qty_diagnosis diagnosis;

    assert_string_equal(diagnosis_of("Mi", QTY_PARSE_STRICT), "syntax at 0: no number [|]");
    assert_string_equal(diagnosis_of("0.1n", QTY_PARSE_STRICT), "inexact at 0: finer than 1n [|]");
    assert_string_equal(diagnosis_of("8Ei", QTY_PARSE_STRICT),
                        "overflow at 0: a binary suffix caps the value at 9223372036854775807 [|]");
    assert_string_equal(diagnosis_of("\" 1K\"", QTY_PARSE_JSON),
                        "suffix at 3: unknown suffix [1k|1Ki]");
    assert_string_equal(diagnosis_of("1", UINT32_C(1) << 31),
                        "argument at 0: invalid argument [|]");
    assert_status(qty_diagnose(NULL, 0, QTY_PARSE_JSON, &diagnosis), "syntax");
}

TEST(every_status_has_its_own_text)
{
    const char *unknown = qty_status_text(-1);

    assert_string_equal(qty_status_text(INT32_MAX), unknown);
    for (qty_status status = QTY_OK; status <= QTY_ERROR_OFFSETS; status++)
        for (qty_status other = -1; other < status; other++)
            assert_string_not_equal(qty_status_text(status), qty_status_text(other));
}

TEST(the_version_is_that_of_the_header)
{
    assert_string_equal(qty_version(), QTY_VERSION);
    assert_string_equal(
        printed("%d.%d.%d", QTY_VERSION_MAJOR, QTY_VERSION_MINOR, QTY_VERSION_PATCH), QTY_VERSION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(gives_offset_cause_and_suggestion),
        ENTRY(suggests_what_was_meant),
        ENTRY(makes_no_unsafe_guess),
        ENTRY(follows_the_flags),
        ENTRY(every_status_has_its_own_text),
        ENTRY(the_version_is_that_of_the_header),
    };

    return run_all(tests);
}
