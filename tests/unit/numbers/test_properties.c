/* Laws that hold for all quantities, on values that crowd the edges of a word and on seeded ones.
 */
#include "quantity/format_unit.h"
#include "support/support.h"

static const char *const edges[] = {
    "0",
    "1",
    "1000",
    "1024",
    "2147483648",
    "4294967296",
    "2251799813685247",
    "9007199254740993",
    "92233720368547758",
    "922337203685477581",
    "1000000000000000000",
    "4611686018427387904",
    "9223372036854775807",
    "9223372036854775808",
    "9223372036854775809",
    "9999999999999999999",
    "18446744073709551616",
    "9223372036854775808000000001",
    "9903520314283042199192993791",
    "9903520314283042199192993792",
    "340282366920938463463374607431768211455",
};
static const int edge_scales[] = {-9, -1, 0, 10};

enum { EDGE_COUNT = LENGTH_OF(edges) * LENGTH_OF(edge_scales) * 2, SEEDED_COUNT = 2000 };

static qty_quantity *edge(size_t index)
{
    const char *sign = index % 2 ? "-" : "";
    const int scale = edge_scales[index / 2 % LENGTH_OF(edge_scales)];

    return q_in(printed("%s%se%d", sign, edges[index / 2 / LENGTH_OF(edge_scales)], scale),
                (qty_format)(index % FORMAT_COUNT));
}

static qty_quantity *seeded(uint64_t *seed)
{
    char digits[32] = "-";
    const size_t count = 1 + random_below(seed, random_below(seed, 2) ? 6 : sizeof digits - 2);

    for (size_t i = 1; i <= count; i++)
        digits[i] = (char)(random_below(seed, 3) ? '0' + random_below(seed, 10) : '0');

    const char *suffix = model_suffixes[random_below(seed, SUFFIX_COUNT)].text;
    qty_quantity *value = q(printed("%s%s", digits + (random_below(seed, 4) > 0), suffix));
    if (random_below(seed, 4) == 0)
        assert_ok(qty_set_format(value, (qty_format)random_below(seed, FORMAT_COUNT)));
    return value;
}

static void assert_value(const qty_quantity *actual, const mpq_t expected)
{
    assert_true(mpq_equal(rational_of(actual), expected));
    assert_true(is_stored_well(actual));
}

static void check_text(const qty_quantity *a)
{
    char expected[QTY_TEXT_SIZE];
    qty_quantity *again = q("0");

    model_canonical(expected, rational_of(a), qty_get_format(a));
    assert_string_equal(canonical_text(a), expected);
    assert_ok(qty_parse_with(again, TEXT(expected), QTY_PARSE_STRICT));
    assert_value(again, rational_of(a));
    assert_true(qty_hash(again) == qty_hash(a));
}

static void check_conversions(const qty_quantity *a, int32_t scale)
{
    assert_true(model_is_nearest(rational_of(a), qty_to_double(a)));
    for (qty_rounding mode = 0; mode < ROUNDING_COUNT; mode++) {
        int64_t value = 0, expected = 0;
        qty_quantity *rounded = q("0");
        mpq_ptr x = rational_of(a);

        assert_int_equal(qty_scaled_value(a, scale, mode, &value),
                         model_scaled_value(x, scale, mode, &expected));
        assert_int_equal(value, expected);
        if (model_round_to_scale(x, scale, mode) || mode != QTY_ROUND_EXACT) {
            assert_ok(qty_round(rounded, a, scale, mode, NULL));
            assert_value(rounded, x);
        }
    }
}

static void check_pair(const qty_quantity *a, const qty_quantity *b)
{
    mpq_srcptr x = rational_of(a), y = rational_of(b);
    mpq_ptr expected = rational();
    qty_quantity *result = q("0");
    int64_t factor = 0;

    assert_int_equal(qty_cmp(a, b), model_cmp(x, y));
    assert_ok(qty_add(result, a, b));
    mpq_add(expected, x, y);
    assert_value(result, expected);
    assert_ok(qty_sub(result, result, b));
    assert_value(result, x);
    assert_ok(qty_sub(result, a, b));
    mpq_sub(expected, x, y);
    assert_value(result, expected);
    assert_int_equal(qty_sign(result), qty_cmp(a, b));
    if (qty_as_int64(b, &factor) == QTY_OK) {
        assert_ok(qty_mul_int64(result, a, factor));
        mpq_mul(expected, x, y);
        assert_value(result, expected);
    }
}

/** Checks a call that ended in `status` against `x * numerator / denominator`. */
static void check_scaled(qty_status status, const qty_quantity *result, const mpq_t x,
                         int64_t numerator, int64_t denominator, const qty_quantity *step,
                         qty_rounding mode)
{
    mpq_ptr expected = rational(), factor = rational();

    model_set(factor, numerator, 0);
    mpq_mul(expected, x, factor);
    model_set(factor, denominator, 0);
    mpq_div(expected, expected, factor);
    if (!model_round(expected, rational_of(step ? step : q("1n")), mode) &&
        mode == QTY_ROUND_EXACT) {
        assert_status(status, "inexact");
    } else {
        assert_ok(status);
        assert_value(result, expected);
    }
}

static void check_scaling(const qty_quantity *a, const qty_quantity *step, uint64_t *seed)
{
    static const int64_t factors[] = {1,    2,  3,  50,         80,        100,
                                      1024, -1, -7, 1000000007, INT64_MAX, INT64_MIN};
    const int64_t numerator = factors[random_below(seed, LENGTH_OF(factors))];
    const int64_t denominator = factors[random_below(seed, LENGTH_OF(factors))];
    const qty_rounding mode = (qty_rounding)random_below(seed, ROUNDING_COUNT);
    qty_quantity *result = q("0");

    check_scaled(qty_mul_ratio(result, a, numerator, denominator, step, mode), result,
                 rational_of(a), numerator, denominator, step, mode);
    check_scaled(qty_mul_percent(result, a, numerator, step, mode), result, rational_of(a),
                 numerator, 100, step, mode);
}

static void check_ratio(const qty_quantity *a, const qty_quantity *b)
{
    mpq_ptr expected = rational();
    double ratio;

    if (qty_ratio_to_double(a, b, &ratio) != QTY_ERROR_DIVISION_BY_ZERO) {
        mpq_div(expected, rational_of(a), rational_of(b));
        assert_true(model_is_nearest(expected, ratio));
    }
}

TEST(scaling_rounds_once_as_the_model_does)
{
    static const char *const steps[] = {"1n", "1m", "250m", "1", "7", "1Mi", "1G"};
    uint64_t seed = 2;

    for (size_t i = 0; i < EDGE_COUNT + SEEDED_COUNT; i++) {
        const qty_quantity *a = i < EDGE_COUNT ? edge(i) : seeded(&seed);
        const qty_quantity *other = edge(random_below(&seed, EDGE_COUNT));

        foreach (j, steps)
            check_scaling(a, q(steps[j]), &seed);
        check_scaling(a, NULL, &seed);
        if (qty_sign(other) > 0)
            check_scaling(a, other, &seed);
        check_ratio(a, other);
        release_objects();
    }
}

static void check_human_text(const qty_quantity *a)
{
    static const uint32_t flags[] = {0, QTY_HUMAN_DECIMAL, QTY_HUMAN_BINARY};
    char text[64], expected[64];

    for (int32_t places = 0; places <= 3; places++) {
        foreach (i, flags) {
            size_t length = 0;

            assert_ok(qty_format_human_exact(a, places, flags[i], expected, sizeof expected, NULL));
            assert_ok(qty_to_human_string(a, places, flags[i], text, sizeof text, &length));
            assert_string_equal(text, expected);
            assert_int_equal(length, strlen(expected));
        }
    }
}

TEST(the_short_cut_to_human_text_changes_nothing)
{
    static const char *const numbers[] = {"1",        "1.005", "1.015", "1.5",      "2.5",  "10.01",
                                          "100",      "999",   "999.5", "999.9995", "1000", "1023",
                                          "1023.996", "1024",  "1536",  "1048576"};
    uint64_t seed = 3;

    foreach (i, numbers)
        foreach (s, model_suffixes)
            for (qty_format format = 0; format < FORMAT_COUNT; format++)
                check_human_text(q_in(printed("%s%s", numbers[i], model_suffixes[s].text), format));
    for (int i = 0; i < SEEDED_COUNT; i++) {
        check_human_text(seeded(&seed));
        release_objects();
    }
}

TEST(edges_print_and_convert_as_the_model_does)
{
    for (size_t i = 0; i < EDGE_COUNT; i++) {
        qty_quantity *a = edge(i);

        for (qty_format format = 0; format < FORMAT_COUNT; format++) {
            assert_ok(qty_set_format(a, format));
            check_text(a);
        }
        for (int32_t scale = -12; scale <= 30; scale++)
            check_conversions(a, scale);
        release_objects();
    }
}

TEST(pairs_of_edges_add_multiply_and_compare_exactly)
{
    for (size_t i = 0; i < EDGE_COUNT; i++) {
        const qty_quantity *a = edge(i);

        for (size_t j = 0; j < EDGE_COUNT; j++)
            check_pair(a, edge(j));
        release_objects();
    }
}

TEST(every_power_of_two_and_ten_prints_as_the_model_does)
{
    for (int power = 0; power < 63; power++) {
        for (long long offset = -1; offset <= 1; offset++) {
            check_text(q_in(printed("%lld", (1LL << power) + offset), QTY_BINARY_SI));
            foreach (s, model_suffixes)
                check_text(
                    q(padded(offset < 0 ? "9" : "1", offset < 0 ? '9' : '0', (size_t)power,
                             printed("%s%s", offset > 0 ? "1" : "", model_suffixes[s].text))));
        }
        release_objects();
    }
}

TEST(seeded_values_obey_the_same_laws)
{
    uint64_t seed = 1;

    for (int i = 0; i < SEEDED_COUNT; i++) {
        const qty_quantity *a = seeded(&seed), *b = seeded(&seed);

        check_text(a);
        check_conversions(a, (int32_t)random_below(&seed, 30) - 12);
        check_pair(a, b);
        release_objects();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(edges_print_and_convert_as_the_model_does),
        ENTRY(pairs_of_edges_add_multiply_and_compare_exactly),
        ENTRY(every_power_of_two_and_ten_prints_as_the_model_does),
        ENTRY(scaling_rounds_once_as_the_model_does),
        ENTRY(the_short_cut_to_human_text_changes_nothing),
        ENTRY(seeded_values_obey_the_same_laws),
    };

    return run_in_both_forms(tests);
}
