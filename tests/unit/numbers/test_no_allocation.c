/* Everyday work allocates nothing, neither in the library nor in GMP. */
#include <quantity/percent.h>

#include "support/support.h"

static void use(const char *text, const char *other_text)
{
    qty_quantity value = {0}, other = {0}, result = {0};
    char written[QTY_SHORT_TEXT_SIZE], suffix[QTY_SUFFIX_SIZE];
    int64_t number;

    assert_ok(qty_parse(&value, TEXT(text)));
    assert_ok(qty_parse(&other, TEXT(other_text)));
    assert_ok(qty_to_string(&value, written, sizeof written, NULL));
    assert_ok(qty_parse_with(&result, TEXT(written), QTY_PARSE_STRICT));
    assert_int_equal(qty_cmp(&result, &value), 0);
    assert_int_equal(qty_cmp(&value, &other), -qty_cmp(&other, &value));
    assert_int_equal(qty_hash(&result), qty_hash(&value));
    assert_ok(qty_canonicalize(&value, written, sizeof written, NULL, suffix));
    assert_ok(qty_add(&result, &value, &other));
    assert_ok(qty_sub(&result, &value, &other));
    assert_ok(qty_max(&result, &value, &other));
    assert_ok(qty_mul_int64(&result, &value, 3));
    assert_ok(qty_round(&result, &value, -3, QTY_ROUND_UP, NULL));
    assert_ok(qty_value(&value, &number));
}

TEST(the_count_sees_the_library_and_gmp)
{
    const qty_quantity *wide = q("12345678901234567890123");
    const size_t before = allocation_count();

    list("");
    assert_int_equal(allocation_count(), before + 1);
    rational_of(wide);
    assert_true(allocation_count() > before + 1);
}

static void use_spelling(char *const *fields)
{
    static const char *const others[] = {"1m", "1500m", "0.5", "129M", "1Ti"};

    foreach (i, others)
        assert_no_allocation(use(fields[0], others[i]));
}

TEST(the_spellings_of_manifests)
{
    for_each_row(VECTORS "/spellings.tsv", 106, 2, use_spelling);
}

static const char *seeded_number(uint64_t *seed, size_t most_digits, const char *suffix)
{
    char digits[16] = "";

    for (size_t i = 4 + random_below(seed, most_digits - 3); i-- > 0;)
        digits[i] = (char)('0' + random_below(seed, 10));
    return printed("%s%s", digits, suffix);
}

TEST(the_readings_of_the_metrics_server)
{
    uint64_t seed = 1;

    for (int i = 0; i < 2000; i++) {
        const char *cpu = seeded_number(&seed, 10, "n"), *memory = seeded_number(&seed, 8, "Ki");

        assert_no_allocation(use(cpu, "9999999999n"));
        assert_no_allocation(use(memory, "99999999Ki"));
    }
}

TEST(fractions_of_binary_units)
{
    static const char *const units[] = {"Ki", "Mi", "Gi", "Ti"};

    foreach (i, units)
        for (int hundredths = 1; hundredths < 10000; hundredths += 7)
            assert_no_allocation(
                use(printed("%d.%02d%s", hundredths / 100, hundredths % 100, units[i]), "0.1Gi"));
}

TEST(whatever_fits_an_int64_and_a_scale)
{
    static const char *const texts[] = {"1.5Gi", "100Ti", "1Pi", "2Ei", "-1.5e3", "0.1n", "0.5Ei"};

    foreach (i, texts)
        assert_no_allocation(use(texts[i], texts[i]));
}

/** Every kind of call on two values of which each result is within 2^63 too. */
static void use_in_every_way(const char *text, const qty_quantity *step, const qty_dec *factor)
{
    qty_quantity value = {0}, result = {0};
    char written[1100];
    double real;

    assert_ok(qty_parse(&value, TEXT(text)));

    const qty_quantity plain_copy = value;
    qty_clear(&value);
    assert_ok(qty_to_string(&plain_copy, written, sizeof written, NULL));
    assert_ok(qty_parse(&value, TEXT(written)));
    assert_true(qty_cmp(&value, &plain_copy) == 0 && qty_hash(&value) == qty_hash(&plain_copy));
    assert_ok(qty_to_human_string(&value, 2, 0, written, sizeof written, NULL));
    assert_ok(qty_to_human_string(&value, 1000, QTY_HUMAN_BINARY, written, sizeof written, NULL));
    assert_ok(qty_to_unit_string(&value, TEXT("u"), 1000, 0, written, sizeof written, NULL));
    assert_ok(
        qty_to_unit_string(&value, TEXT("k"), QTY_ALL_PLACES, 0, written, sizeof written, NULL));
    assert_ok(qty_neg(&result, &value));
    assert_ok(qty_copy(&result, &value));
    assert_ok((qty_sign(&value) < 0 ? qty_add : qty_sub)(&result, &value, step));
    assert_ok(qty_round_to_step(&result, &value, step, QTY_ROUND_DOWN, NULL));
    assert_ok(qty_mul_ratio(&result, &value, INT64_MAX - 1, INT64_MAX, NULL, QTY_ROUND_DOWN));
    assert_ok(qty_mul_percent(&result, &value, 80, step, QTY_ROUND_DOWN));
    assert_ok(qty_mul_dec(&result, &value, factor, step, QTY_ROUND_DOWN));
    assert_ok(qty_div_int64(&result, &value, 3, NULL, QTY_ROUND_HALF_EVEN));
    assert_ok(qty_ratio_to_double(&result, step, &real));
    assert_ok(qty_from_double(&result, qty_to_double(&result), QTY_DECIMAL_SI));
}

TEST(every_value_up_to_two_to_the_63)
{
    static const char *const texts[] = {
        "0",
        "32Gi",
        "11453246122666666667n",
        "9223372036854775808",
        "-9223372036854775807999999999n",
        "7.999999999999999999999999Ei",
        "1234567890123.000001Ki",
    };
    static const char *const steps[] = {"1n", "1m", "1Mi", "1000000000000.000000001"};
    const qty_dec *factor = dec("0.333333333333333333333333333333333333333333");

    foreach (i, texts) {
        foreach (j, steps) {
            const qty_quantity *step = q(steps[j]);

            assert_no_allocation(use_in_every_way(texts[i], step, factor));
        }
    }
}

TEST(percentages_of_any_count)
{
    const qty_int_or_percent share = {33, 1};
    int64_t count = 0;

    assert_no_allocation(assert_ok(qty_percent_scale(&share, INT64_MAX, QTY_ROUND_UP, &count)));
    assert_int_equal(count, 3043712772162076017);
}

#define assert_no_allocation_on_reuse(call)                                                        \
    do {                                                                                           \
        assert_ok(call);                                                                           \
        for (int turn = 0; turn < 3; turn++)                                                       \
            assert_no_allocation(assert_ok(call));                                                 \
    } while (0)

TEST(totals_into_a_reused_list)
{
    const qty_pod *resizing = pod("sidecar cpu=100m,memory=64Mi cpu=1 cpu=200m; init cpu=2; "
                                  "app cpu=0.5,memory=0.1Gi,ephemeral-storage=1G,nvidia.com/gpu=1; "
                                  "app; pod - memory=2Gi - - - cpu=250m,memory=160Mi");
    const uint32_t flags = QTY_POD_USE_STATUS | QTY_POD_SCHEDULER_DEFAULTS;
    qty_list *out = list("");

    assert_no_allocation_on_reuse(qty_pod_requests(out, resizing, NULL, 0));
    out = list("");
    assert_no_allocation_on_reuse(qty_pod_requests(out, resizing, NULL, flags));
    assert_no_allocation_on_reuse(qty_pod_limits(out, resizing, flags));

    const qty_pod *usual = pod("init cpu=2; app cpu=1,memory=1Gi,nvidia.com/gpu=1 a=1,b=1,c=1");
    out = list("");
    assert_no_allocation_on_reuse(qty_pod_requests(out, usual, NULL, 0));
}

TEST(sums_into_a_reused_list)
{
    const qty_list *a = list("cpu=500m,ephemeral-storage=1G,hugepages-2Mi=4Mi,memory=1.5Gi");
    const qty_list *b = list("cpu=2,memory=129M,nvidia.com/gpu=1,pods=1");
    qty_list *out = list(""), *total = list("");

    assert_no_allocation_on_reuse(qty_list_add(out, a, b));
    assert_no_allocation_on_reuse(qty_list_add(total, total, b));
}

TEST(columns)
{
    static const char *const spellings[] = {"100m", "1.5Gi", NULL, "2", "12345678Ki"};
    const char *texts[200];
    int64_t values[LENGTH_OF(texts)];

    foreach (i, texts)
        texts[i] = spellings[i % LENGTH_OF(spellings)];

    const qty_column *column = column_of(texts, LENGTH_OF(texts), (column_layout){0});
    qty_quantity *sum = q("0");
    assert_no_allocation(assert_ok(qty_batch_to_int64(column, 0, -3, QTY_ROUND_UP, values, NULL)));
    assert_no_allocation(assert_ok(qty_batch_sum(sum, column, 0, NULL)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(the_count_sees_the_library_and_gmp),
        ENTRY(the_spellings_of_manifests),
        ENTRY(the_readings_of_the_metrics_server),
        ENTRY(fractions_of_binary_units),
        ENTRY(whatever_fits_an_int64_and_a_scale),
        ENTRY(every_value_up_to_two_to_the_63),
        ENTRY(percentages_of_any_count),
        ENTRY(totals_into_a_reused_list),
        ENTRY(sums_into_a_reused_list),
        ENTRY(columns),
    };

    return run_all(tests);
}
