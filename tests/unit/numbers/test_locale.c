/* Results are the same where the decimal point is a comma. */
#define _POSIX_C_SOURCE 200809L

#include <locale.h>
#include <spawn.h>
#include <sys/wait.h>

#include "support/support.h"

TEST(numbers_keep_their_point)
{
    qty_sample sample = {.name = "/p99.9/cpu", .name_length = 10};

    assert_string_equal(printed("%.1f", 1.5), "1,5");
    assert_quantity(qty_parse(out, TEXT("1.5Gi")), "1536Mi");
    assert_quantity(qty_parse(out, TEXT("1234567890123456789012.5")), "1234567890123456789012500m");
    assert_quantity(qty_parse(out, TEXT("1,5")), "syntax");
    assert_quantity(qty_from_double(out, 0.1, QTY_DECIMAL_SI), "100m");
    assert_quantity(qty_from_double(out, 0.30000000000000004, QTY_DECIMAL_SI), "300000001n");
    assert_true(qty_to_double(q("1234567890123456789012.5")) == (double)1234567890123456789012.5);
    assert_text(qty_to_human_string(q("0.1Gi"), 2, 0, OUT_TEXT), "102.4Mi");
    assert_text(qty_to_unit_string(q("1234.5"), TEXT(""), 2, QTY_ROUND_UP, OUT_TEXT), "1234.50");
    assert_dec(qty_dec_parse(out, TEXT("1234567.5")), "1234567.5");
    assert_dec(qty_dec_parse(out, TEXT("1,5")), "syntax");
    assert_list(qty_list_parse(out, TEXT("a=1,5=0.5"), 0, NULL), "5=500m,a=1");
    assert_ok(qty_metrics_read(metrics("cpu=1 cpu=2.5"), &sample, 1));
    assert_true(sample.real == 2.5);
    qty_samples_clear(&sample, 1);
}

/** Few machines have such a locale installed, so one is made. localedef's status is no guide: it
    objects to the categories that are left out. */
static bool enter_comma_locale(void)
{
    char *const arguments[] = {
        "localedef",
        "--force",
        "--quiet",
        __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? "--big-endian" : "--little-endian",
        "--charmap=" SOURCE_FOLDER "/locale/ascii.charmap",
        "--inputfile=" SOURCE_FOLDER "/locale/comma",
        BUILD_FOLDER "/comma",
        NULL,
    };
    char *const environment[] = {NULL};
    pid_t child;

    return posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environment) == 0 &&
           waitpid(child, NULL, 0) == child && setenv("LOCPATH", BUILD_FOLDER, 1) == 0 &&
           setlocale(LC_NUMERIC, "comma");
}

int main(void)
{
    const struct CMUnitTest tests[] = {ENTRY(numbers_keep_their_point)};
    const int skipped = 77;

    if (!enter_comma_locale()) {
        puts("no locale with a decimal comma could be made for this machine");
        return skipped;
    }
    return run_all(tests);
}
