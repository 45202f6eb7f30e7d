/*
 * Input at and past every stated limit, in an address space of 256 MB. The answers are asserted.
 * The time of the slowest call of each test is printed, and is no part of the result.
 */
#define _POSIX_C_SOURCE 200809L

#include <sys/resource.h>
#include <time.h>

#include "support/support.h"

enum { MILLION = 1000000, SMALL_ALLOCATION = 1 << 16 };

static double started_ms, slowest_ms;
static const char *slowest_call = "";

static double processor_ms(void)
{
    struct timespec now;

    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void start_call(void)
{
    take_largest_allocation();
    started_ms = processor_ms();
}

static qty_status end_call(qty_status status, const char *call)
{
    const double elapsed = processor_ms() - started_ms;

    if (elapsed > slowest_ms) {
        slowest_ms = elapsed;
        slowest_call = call;
    }
    return status;
}

#define TIMED(call) (start_call(), end_call(call, #call))

static int report_slowest(void **state)
{
    print_message("slowest: %.2f ms, %s\n", slowest_ms, slowest_call);
    slowest_ms = 0;
    return end_test(state);
}

#define TIMED_ENTRY(name) cmocka_unit_test_setup_teardown(name, begin_test, report_slowest)

/** Asserts that a decimal operation is refused before any large allocation. */
#define assert_refused_early(call)                                                                 \
    do {                                                                                           \
        assert_dec(TIMED(call), "limit");                                                          \
        assert_in_range(take_largest_allocation(), 0, SMALL_ALLOCATION);                           \
    } while (0)

TEST(quantity_text_at_the_limits)
{
    const char *largest = padded("", '9', 10009, "n");
    const char *const examples[][2] = {
        {"1e-2147483647", "1e-9"},
        {"1e-99999999", "1e-9"},
        {"0e2147483647", "0"},
        {"1e2147483647", "limit"},
        {"1e-2147483648", "limit"},
        {"0e2147483648", "limit"},
        {"1e4294967296", "limit"},
        {"1e9999", "1e9999"},
        {"1e10000", "limit"},
        {"0.1e10000", "1e9999"},
        {largest, largest},
        {padded("", '9', 10010, "e-10"), "limit"},
        {padded("1", '0', 10000, ""), "limit"},
        {padded("1", '0', 16376, "e-16376"), "1"},
        {padded("", '0', 16383, "1"), "1"},
        {padded("", '0', 16384, "1"), "limit"},
        {padded("0.", '0', 16381, "1"), "1n"},
        {padded("1e", '0', 16381, "3"), "1e3"},
        {padded("", '9', 16382, "Ei"), "9223372036854775807"},
        {padded("0.", '9', 16380, "Ei"), "1Ei"},
        {padded("", '0', MILLION, ""), "limit"},
    };

    foreach (i, examples) {
        assert_quantity(TIMED(qty_parse(out, TEXT(examples[i][0]))), examples[i][1]);
        assert_in_range(take_largest_allocation(), 0, SMALL_ALLOCATION);
    }
}

TEST(quantity_arithmetic_at_the_limits)
{
    const char *sum_text = padded("1", '0', 10007, "1e-9");
    const qty_quantity *huge = q("1e9999"), *tiny = q("1n"), *sum = q(sum_text);
    const qty_dec *vanishing = dec_at("1", MILLION), *vast = dec_at("1", -MILLION);
    char *text = scratch(2 * (size_t)QTY_TEXT_SIZE);
    double ratio = 0;

    assert_quantity(TIMED(qty_add(out, huge, tiny)), sum_text);
    assert_quantity(TIMED(qty_sub(out, sum, tiny)), "1e9999");
    assert_quantity(TIMED(qty_round(out, sum, INT32_MAX, QTY_ROUND_DOWN, NULL)), "0");
    assert_quantity(TIMED(qty_round_to_step(out, sum, huge, QTY_ROUND_UP, NULL)), "2e9999");
    assert_quantity(TIMED(qty_mul_ratio(out, sum, INT64_MAX, 1, NULL, QTY_ROUND_UP)), "limit");
    assert_quantity(TIMED(qty_div_int64(out, sum, 0, NULL, QTY_ROUND_UP)), "division by zero");
    assert_quantity(TIMED(qty_mul_dec(out, sum, vanishing, NULL, QTY_ROUND_UP)), "1e-9");
    assert_quantity(TIMED(qty_mul_dec(out, tiny, vast, NULL, QTY_ROUND_UP)), "limit");
    assert_quantity(TIMED(qty_from_dec(out, vanishing, QTY_DECIMAL_SI)), "1n");
    assert_quantity(TIMED(qty_from_double(out, 5e-324, QTY_DECIMAL_SI)), "1n");
    assert_int64(TIMED(qty_scaled_value(sum, INT32_MIN, QTY_ROUND_UP, out)), "overflow up");
    assert_int64(TIMED(qty_fit_count(tiny, sum, out)), "overflow up");
    assert_ok(TIMED(qty_ratio_to_double(sum, huge, &ratio)));
    assert_true(ratio == 1);
    assert_ok(TIMED(qty_to_human_string(sum, 1000, 0, text, QTY_TEXT_SIZE, NULL)));
    assert_string_equal(text, "1e9999");
    assert_ok(TIMED(qty_to_unit_string(sum, TEXT("n"), 1000, QTY_ROUND_UP, text,
                                       2 * (size_t)QTY_TEXT_SIZE, NULL)));
    assert_string_equal(text, padded(padded("1", '0', 10007, "1."), '0', 1000, "n"));
}

TEST(decimals_past_the_limits_are_refused_early)
{
    const char *long_text = padded("1", '0', MOST_DECIMAL_DIGITS, ""),
               *fine_text = padded(".0", '0', MILLION, "");
    const qty_dec *one = dec("1"), *tiny = dec_at("1", MILLION), *vast = dec_at("1", -MILLION);
    const qty_quantity *huge = q("1e9999"), *three = q("3");

    assert_refused_early(qty_dec_parse(out, TEXT(long_text)));
    assert_refused_early(qty_dec_parse(out, TEXT(fine_text)));
    assert_refused_early(qty_dec_from_unscaled_text(out, TEXT(long_text), 0));
    assert_refused_early(qty_dec_from_unscaled_text(out, TEXT("1"), MILLION + 1));
    assert_refused_early(qty_dec_from_unscaled(out, 1, INT32_MIN));
    assert_refused_early(qty_dec_set_scale(out, -MILLION - 1));
    assert_refused_early(qty_dec_round(out, one, INT32_MAX, QTY_ROUND_UP));
    assert_refused_early(qty_dec_round(out, one, INT32_MIN, QTY_ROUND_UP));
    assert_refused_early(qty_dec_round(out, vast, MILLION, QTY_ROUND_UP));
    assert_refused_early(qty_dec_add(out, vast, tiny));
    assert_refused_early(qty_dec_sub(out, tiny, vast));
    assert_refused_early(qty_dec_mul(out, tiny, tiny));
    assert_refused_early(qty_dec_quo_round(out, vast, tiny, MILLION, QTY_ROUND_UP));
    assert_refused_early(qty_dec_quo_exact(out, vast, tiny));
    assert_refused_early(qty_ratio(out, huge, three, MILLION, QTY_ROUND_UP));
    assert_dec(TIMED(qty_dec_quo_round(out, tiny, vast, 0, QTY_ROUND_UP)), "1");
    assert_int_equal(qty_dec_cmp(tiny, vast), -1);
    assert_in_range(take_largest_allocation(), 0, SMALL_ALLOCATION);
}

TEST(decimals_at_the_limits_are_answered)
{
    const char *nines = padded("", '9', MOST_DECIMAL_DIGITS, "");
    const qty_dec *one = dec("1"), *zero = dec("0"), *two = dec("2");
    qty_dec *largest = dec("0"), *result = dec("0");
    char *text = scratch(MOST_DECIMAL_DIGITS + 1);

    assert_dec(
        TIMED(qty_dec_parse(out, TEXT(padded("", '0', 2 * (size_t)MOST_DECIMAL_DIGITS, "")))), "0");
    assert_ok(TIMED(qty_dec_parse(largest, TEXT(nines))));
    assert_ok(TIMED(qty_dec_to_string(largest, text, MOST_DECIMAL_DIGITS + 1, NULL)));
    assert_true(strcmp(text, nines) == 0);
    assert_dec(TIMED(qty_dec_add(out, largest, one)), "limit");
    assert_dec(TIMED(qty_dec_mul(out, largest, two)), "limit");
    assert_dec(TIMED(qty_dec_round(out, one, MOST_DECIMAL_DIGITS, QTY_ROUND_UP)), "limit");
    assert_dec(TIMED(qty_dec_quo_exact(out, largest, zero)), "division by zero");
    assert_dec(TIMED(qty_dec_quo_exact(out, largest, largest)), "1");
    assert_refused_early(qty_dec_mul(out, largest, largest));
    assert_quantity(TIMED(qty_from_dec(out, largest, QTY_DECIMAL_SI)), "limit");
    assert_ok(TIMED(qty_dec_round(result, one, MOST_DECIMAL_DIGITS - 1, QTY_ROUND_EXACT)));
    assert_int_equal(qty_dec_cmp(result, one), 0);
    assert_ok(TIMED(qty_dec_set_scale(largest, MOST_DECIMAL_DIGITS)));
    assert_quantity(TIMED(qty_from_dec(out, largest, QTY_DECIMAL_SI)), "1");
}

TEST(a_pod_has_at_most_two_to_the_24_containers_times_names)
{
    enum { SIDE = 4096 };
    qty_pod *crowded = pod("");
    qty_list *names = list("");
    const qty_limit_range range = {.min = list("extra=1")};

    for (int i = 0; i < SIDE; i++) {
        assert_ok(qty_list_set_text(names, TEXT(printed("%04d", i)), TEXT("1")));
        assert_ok(qty_pod_add_container(crowded, QTY_CONTAINER_APP, NULL, NULL));
    }
    assert_ok(TIMED(qty_pod_set_container_list(crowded, 0, QTY_FIELD_REQUESTS, names)));
    assert_status(TIMED(qty_pod_add_container(crowded, QTY_CONTAINER_APP, NULL, NULL)), "limit");
    assert_status(TIMED(qty_pod_set_list(crowded, QTY_FIELD_OVERHEAD, range.min)), "limit");
    assert_status(TIMED(qty_pod_apply_defaults(crowded, &range, 1)), "limit");
    assert_int_equal(qty_pod_container_count(crowded), SIDE);

    qty_list *total = list("");
    assert_ok(TIMED(qty_pod_requests(total, crowded, NULL, 0)));
    assert_true(qty_list_equal(total, names));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TIMED_ENTRY(quantity_text_at_the_limits),
        TIMED_ENTRY(quantity_arithmetic_at_the_limits),
        TIMED_ENTRY(decimals_past_the_limits_are_refused_early),
        TIMED_ENTRY(decimals_at_the_limits_are_answered),
        TIMED_ENTRY(a_pod_has_at_most_two_to_the_24_containers_times_names),
    };

    if (CAP_ADDRESS_SPACE && setrlimit(RLIMIT_AS, &(struct rlimit){256 << 20, 256 << 20}) != 0) {
        perror("setrlimit");
        return 1;
    }
    return run_all(tests);
}
