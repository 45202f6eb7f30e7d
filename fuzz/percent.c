/* A line as an integer or percent; the bytes after it give a total to scale it against. */
#include <quantity/percent.h>

#include "fuzz.h"

static qty_status parse_plainly(qty_int_or_percent *out, const char *text, size_t length,
                                uint32_t flags)
{
    const bool is_percent = length > 0 && text[length - 1] == '%';
    const size_t start = length > 0 && (*text == '+' || *text == '-'), end = length - is_percent;
    int64_t value = 0;

    if (start >= end || !(is_percent || flags))
        return QTY_ERROR_SYNTAX;
    for (size_t i = start; i < end; i++) {
        if (text[i] < '0' || text[i] > '9')
            return QTY_ERROR_SYNTAX;
        if (value <= UINT32_MAX)
            value = value * 10 + (text[i] - '0');
    }
    value = *text == '-' ? -value : value;
    if (value < INT32_MIN || value > INT32_MAX)
        return QTY_ERROR_OVERFLOW;
    *out = (qty_int_or_percent){(int32_t)value, is_percent};
    return QTY_OK;
}

static qty_status check_scale(const qty_int_or_percent *value, int64_t total, qty_rounding rounding,
                              int64_t *count)
{
    int64_t expected = *count;
    mpq_t product;

    mpq_init(product);
    model_set(product, value->is_percent ? total : 100, 0);
    mpz_mul_si(mpq_numref(product), mpq_numref(product), value->value);
    const qty_status status = qty_percent_scale(value, total, rounding, count);
    REQUIRE(status == model_scaled_value(product, 2, rounding, &expected) && *count == expected);
    mpq_clear(product);
    return status;
}

static int64_t at_least_zero(int64_t count)
{
    return count < 0 ? 0 : count;
}

static void check_budget(const qty_int_or_percent *value, qty_budget_field field, int64_t expected,
                         int64_t healthy)
{
    int64_t desired = 0;
    qty_budget budget;
    const qty_status status = qty_budget_status(&budget, field, value, expected, healthy);

    if (value->value < 0 || expected < 0 || healthy < 0 ||
        (value->is_percent && value->value > 100)) {
        REQUIRE(status == QTY_ERROR_ARGUMENT);
        return;
    }
    REQUIRE(status == QTY_OK);
    REQUIRE(check_scale(value, expected, QTY_ROUND_CEILING, &desired) == QTY_OK);
    if (field == QTY_BUDGET_MAX_UNAVAILABLE)
        desired = at_least_zero(expected - desired);
    REQUIRE(budget.desired_healthy == desired);
    REQUIRE(expected == 0 || budget.disruptions_allowed == at_least_zero(healthy - desired));
    REQUIRE(budget.blocks_drain == (expected > 0 && desired >= expected));
    REQUIRE(budget.allows_outage == (expected > 0 && desired == 0));
}

static void check_rollout(const qty_int_or_percent *surge, int64_t replicas)
{
    const qty_int_or_percent none = {0, 0};
    int64_t extra = 0;
    qty_rollout rollout;
    const qty_status status = qty_rollout_bounds(&rollout, surge, &none, replicas);

    if (surge->value < 0 || replicas < 0)
        REQUIRE(status == QTY_ERROR_ARGUMENT);
    else if (check_scale(surge, replicas, QTY_ROUND_CEILING, &extra) ||
             extra > INT64_MAX - replicas)
        REQUIRE(status == QTY_ERROR_OVERFLOW);
    else
        REQUIRE(status == QTY_OK && rollout.peak == replicas + extra &&
                rollout.floor == replicas - (extra == 0 && replicas > 0));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const size_t length = line_length((const char *)data, size);
    char *text = exact_copy(data, length);
    fuzz_input rest = {data + length, size - length};
    qty_int_or_percent value = {25, 1}, expected = value;
    int64_t count = 42;

    for (uint32_t flags = 0; flags <= QTY_PERCENT_ALLOW_INTEGER;
         flags += QTY_PERCENT_ALLOW_INTEGER) {
        REQUIRE(qty_percent_parse(&value, text, length, flags) ==
                parse_plainly(&expected, text, length, flags));
        REQUIRE(value.value == expected.value && value.is_percent == expected.is_percent);
    }
    free(text);

    take_byte(&rest);
    const int64_t total = take_int64(&rest), healthy = take_int64(&rest);
    check_scale(&value, total, take_rounding(&rest), &count);
    check_budget(&value, QTY_BUDGET_MIN_AVAILABLE, total, healthy);
    check_budget(&value, QTY_BUDGET_MAX_UNAVAILABLE, total, healthy);
    check_rollout(&value, total);
    return 0;
}
