/* Integers or percentages, disruption budgets and rollouts. */
#include <inttypes.h>

#include <quantity/percent.h>

#include "support/support.h"

#define PERCENT(value) (&(const qty_int_or_percent){value, 1})
#define COUNT(value) (&(const qty_int_or_percent){value, 0})

static const char *parsed(const char *text, uint32_t flags)
{
    const size_t length = strlen(text);
    qty_int_or_percent value = {42, 1};
    const qty_status status =
        qty_percent_parse(&value, memcpy(before_guard_page(length), text, length), length, flags);

    if (status == QTY_OK)
        return printed("%" PRId32 "%s", value.value, value.is_percent ? "%" : "");
    assert_memory_equal(&value, PERCENT(42), sizeof value);
    return status_word(status);
}

TEST(parses_a_whole_percentage)
{
    static const char *const examples[][2] = {
        {"25%", "25%"},
        {"+007%", "7%"},
        {"-5%", "-5%"},
        {"1", "syntax"},
        {"", "syntax"},
        {"%", "syntax"},
        {"-%", "syntax"},
        {"1.5%", "syntax"},
        {" 5%", "syntax"},
        {"5 %", "syntax"},
        {"5%%", "syntax"},
        {"-2147483648%", "-2147483648%"},
        {"2147483648%", "overflow"},
        {"18446744073709551617%", "overflow"},
    };

    foreach (i, examples)
        assert_string_equal(parsed(examples[i][0], 0), examples[i][1]);
    assert_string_equal(parsed("1", QTY_PERCENT_ALLOW_INTEGER), "1");
    assert_string_equal(parsed("1%", QTY_PERCENT_ALLOW_INTEGER), "1%");
    assert_string_equal(parsed("-", QTY_PERCENT_ALLOW_INTEGER), "syntax");
    assert_string_equal(parsed("1%", QTY_PARSE_STRICT), "argument");
    assert_status(qty_percent_parse(&(qty_int_or_percent){0}, NULL, 0, 0), "syntax");
}

TEST(scales_in_integers)
{
    assert_int64(qty_percent_scale(PERCENT(7), 100, QTY_ROUND_CEILING, out), "7");
    assert_int64(qty_percent_scale(PERCENT(7), 100, QTY_ROUND_FLOOR, out), "7");
    assert_int64(qty_percent_scale(PERCENT(25), 10, QTY_ROUND_CEILING, out), "3");
    assert_int64(qty_percent_scale(PERCENT(-25), 10, QTY_ROUND_FLOOR, out), "-3");
    assert_int64(qty_percent_scale(PERCENT(25), 10, QTY_ROUND_EXACT, out), "inexact");
    assert_int64(qty_percent_scale(COUNT(30), 10, QTY_ROUND_FLOOR, out), "30");
    assert_int64(qty_percent_scale(PERCENT(99), INT64_MAX, QTY_ROUND_FLOOR, out),
                 "9131138316486228048");
    assert_int64(qty_percent_scale(PERCENT(101), INT64_MAX, QTY_ROUND_FLOOR, out), "overflow up");
    assert_int64(qty_percent_scale(PERCENT(101), INT64_MIN, QTY_ROUND_UP, out), "overflow down");
    assert_int64(qty_percent_scale(COUNT(1), 10, ROUNDING_COUNT, out), "argument");
}

static const char *budget(qty_budget_field field, const qty_int_or_percent *value, int64_t expected,
                          int64_t healthy)
{
    qty_budget b = {.desired_healthy = -1};
    const qty_status status = qty_budget_status(&b, field, value, expected, healthy);

    assert_int_equal(b.desired_healthy == -1, status != QTY_OK);
    if (status != QTY_OK)
        return status_word(status);
    return printed("keep %" PRId64 ", allow %" PRId64 "%s%s", b.desired_healthy,
                   b.disruptions_allowed, b.blocks_drain ? ", blocks" : "",
                   b.allows_outage ? ", outage" : "");
}

TEST(computes_a_budget)
{
    const qty_budget_field at_least = QTY_BUDGET_MIN_AVAILABLE,
                           at_most = QTY_BUDGET_MAX_UNAVAILABLE;

    assert_string_equal(budget(at_most, PERCENT(50), 2, 2), "keep 1, allow 1");
    assert_string_equal(budget(at_most, PERCENT(50), 1, 1), "keep 0, allow 1, outage");
    assert_string_equal(budget(at_most, PERCENT(80), 2, 2), "keep 0, allow 2, outage");
    assert_string_equal(budget(at_most, COUNT(0), 3, 3), "keep 3, allow 0, blocks");
    assert_string_equal(budget(at_most, COUNT(9), 3, 2), "keep 0, allow 2, outage");
    assert_string_equal(budget(at_least, PERCENT(50), 1, 1), "keep 1, allow 0, blocks");
    assert_string_equal(budget(at_least, PERCENT(50), 7, 5), "keep 4, allow 1");
    assert_string_equal(budget(at_least, PERCENT(50), 7, 2), "keep 4, allow 0");
    assert_string_equal(budget(at_least, COUNT(101), 3, 3), "keep 101, allow 0, blocks");
    assert_string_equal(budget(at_least, COUNT(0), 0, 2), "keep 0, allow 0");
    assert_string_equal(budget(at_least, PERCENT(101), 3, 3), "argument");
    assert_string_equal(budget(at_least, COUNT(-1), 3, 3), "argument");
    assert_string_equal(budget(at_least, COUNT(1), -1, 3), "argument");
    assert_string_equal(budget(at_least, COUNT(1), 3, -1), "argument");
    assert_string_equal(budget(2, COUNT(1), 3, 3), "argument");
}

static const char *rollout(const qty_int_or_percent *surge, const qty_int_or_percent *unavailable,
                           int64_t replicas)
{
    qty_rollout r = {.surge = -1};
    const qty_status status = qty_rollout_bounds(&r, surge, unavailable, replicas);

    assert_int_equal(r.surge == -1, status != QTY_OK);
    if (status != QTY_OK)
        return status_word(status);
    return printed("+%" PRId64 " -%" PRId64 ": %" PRId64 " to %" PRId64, r.surge, r.unavailable,
                   r.floor, r.peak);
}

TEST(bounds_a_rollout)
{
    assert_string_equal(rollout(PERCENT(25), PERCENT(25), 10), "+3 -2: 8 to 13");
    assert_string_equal(rollout(NULL, NULL, 10), "+3 -2: 8 to 13");
    assert_string_equal(rollout(COUNT(0), PERCENT(10), 3), "+0 -1: 2 to 3");
    assert_string_equal(rollout(PERCENT(200), COUNT(5), 2), "+4 -2: 0 to 6");
    assert_string_equal(rollout(NULL, NULL, 0), "+0 -0: 0 to 0");
    assert_string_equal(rollout(COUNT(-1), NULL, 1), "argument");
    assert_string_equal(rollout(NULL, PERCENT(101), 1), "argument");
    assert_string_equal(rollout(NULL, NULL, -1), "argument");
    assert_string_equal(rollout(COUNT(1), NULL, INT64_MAX), "overflow");
    assert_string_equal(rollout(PERCENT(200), NULL, INT64_MAX), "overflow");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(parses_a_whole_percentage),
        ENTRY(scales_in_integers),
        ENTRY(computes_a_budget),
        ENTRY(bounds_a_rollout),
    };

    return run_all(tests);
}
