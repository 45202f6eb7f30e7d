/* The tables in tests/vectors. Each comparison holds the row's input, so that a failure names it.
 */
#include <quantity/percent.h>

#include "support/support.h"

#define assert_row(input, actual, expected)                                                        \
    assert_string_equal(printed("%s: %s", input, actual), printed("%s: %s", input, expected))

static const char *number_or_dash(qty_status (*convert)(const qty_quantity *, int64_t *),
                                  const qty_quantity *value)
{
    int64_t number = 0;

    return convert(value, &number) == QTY_OK ? int64_outcome(QTY_OK, &number) : "-";
}

static void check_quantity(char *const *fields)
{
    enum { INPUT, STATUS, CANONICAL, FORMAT, AS_INT64, VALUE, MILLI_VALUE, DOUBLE };
    static const char *const formats[] = {"DecimalSI", "BinarySI", "DecimalExponent"};
    const char *text = fields[INPUT];
    qty_quantity *value = q("0");
    const qty_status status = qty_parse(value, TEXT(text));
    qty_format format;

    assert_row(text, status_word(status), fields[STATUS]);
    assert_int_equal(model_parse(rational(), &format, TEXT(text), 0), status);
    if (status != QTY_OK)
        return;
    assert_true(is_stored_well(value));
    if (use_wide_form)
        force_wide(value);
    assert_row(text, canonical_text(value), fields[CANONICAL]);
    assert_row(text, formats[qty_get_format(value)], fields[FORMAT]);
    assert_row(text, number_or_dash(qty_as_int64, value), fields[AS_INT64]);
    assert_row(text, number_or_dash(qty_value, value), fields[VALUE]);
    assert_row(text, number_or_dash(qty_milli_value, value), fields[MILLI_VALUE]);
    assert_row(text, printed("%a", qty_to_double(value)),
               printed("%a", strtod(fields[DOUBLE], NULL)));
}

TEST(quantities)
{
    for_each_row(VECTORS "/quantities.tsv", 2022, 8, check_quantity);
}

static const char *calculate(const char *operation, const char *a, const char *b)
{
    qty_quantity *out = q(QUANTITY_PLACEHOLDER);

    if (strcmp(operation, "cmp") == 0)
        return printed("%d", qty_cmp(q(a), q(b)));
    if (strcmp(operation, "mul") == 0)
        return quantity_outcome(qty_mul_int64(out, q(a), strtoll(b, NULL, 10)), out);
    return quantity_outcome((strcmp(operation, "add") == 0 ? qty_add : qty_sub)(out, q(a), q(b)),
                            out);
}

static void check_arithmetic(char *const *fields)
{
    const char *input = printed("%s %s %s", fields[0], fields[1], fields[2]);

    assert_row(input, calculate(fields[0], fields[1], fields[2]), fields[3]);
}

TEST(arithmetic)
{
    for_each_row(VECTORS "/arithmetic.tsv", 1013, 4, check_arithmetic);
}

static qty_list *list_field(const char *field)
{
    return strcmp(field, "-") == 0 ? NULL : list(strcmp(field, "{}") == 0 ? "" : field);
}

/** Asserts that the counted resources of `total` that are not zero equal `expected` in value. */
static void check_total(const char *input, qty_list *total, const char *counted,
                        const char *expected)
{
    assert_ok(qty_list_mask(total, total, list(counted)));
    assert_ok(qty_list_remove_zeros(total, total));
    if (!qty_list_equal(total, list_field(expected)))
        fail_msg("%s: %s, not %s", input, list_text(total), expected);
}

static void check_pod(char *const *fields)
{
    enum { POD, MIN, MAX, DEFAULT, DEFAULT_REQUEST, QOS, REQUESTS, LIMITS };
    const qty_limit_range range = {list_field(fields[MIN]), list_field(fields[MAX]),
                                   list_field(fields[DEFAULT]),
                                   list_field(fields[DEFAULT_REQUEST])};
    qty_pod *stored = pod(fields[POD]);
    qty_list *total = list("");

    assert_ok(qty_pod_apply_defaults(stored, &range, 1));
    assert_row(fields[POD], qty_qos_text(qty_pod_qos(stored)), fields[QOS]);
    assert_ok(qty_pod_requests(total, stored, NULL, 0));
    check_total(fields[POD], total, "cpu=0,memory=0,ephemeral-storage=0,nvidia.com/gpu=0",
                fields[REQUESTS]);
    assert_ok(qty_pod_limits(total, stored, 0));
    check_total(fields[POD], total, "cpu=0,memory=0,ephemeral-storage=0", fields[LIMITS]);
}

TEST(pods)
{
    for_each_row(BUILD_FOLDER "/pods.tsv", 350, 8, check_pod);
}

static const qty_int_or_percent *int_or_percent(const char *text)
{
    qty_int_or_percent *value = scratch(sizeof *value);

    assert_ok(qty_percent_parse(value, TEXT(text), QTY_PERCENT_ALLOW_INTEGER));
    return value;
}

static void check_budget(char *const *fields)
{
    enum { FIELD, VALUE, EXPECTED, HEALTHY, DESIRED, ALLOWED };
    const char *input =
        printed("%s %s, %s of %s", fields[FIELD], fields[VALUE], fields[HEALTHY], fields[EXPECTED]);
    const qty_budget_field field = strcmp(fields[FIELD], "minAvailable") == 0
                                       ? QTY_BUDGET_MIN_AVAILABLE
                                       : QTY_BUDGET_MAX_UNAVAILABLE;
    qty_budget budget;

    assert_ok(qty_budget_status(&budget, field, int_or_percent(fields[VALUE]),
                                strtoll(fields[EXPECTED], NULL, 10),
                                strtoll(fields[HEALTHY], NULL, 10)));
    assert_row(input, int64_outcome(QTY_OK, &budget.desired_healthy), fields[DESIRED]);
    assert_row(input, int64_outcome(QTY_OK, &budget.disruptions_allowed), fields[ALLOWED]);
}

TEST(budgets)
{
    for_each_row(VECTORS "/budgets.tsv", 120, 6, check_budget);
}

static void check_rollout(char *const *fields)
{
    enum { REPLICAS, SURGE, UNAVAILABLE, PEAK, FLOOR };
    const char *input = printed("%s %s %s", fields[REPLICAS], fields[SURGE], fields[UNAVAILABLE]);
    qty_rollout rollout;

    assert_ok(qty_rollout_bounds(&rollout, int_or_percent(fields[SURGE]),
                                 int_or_percent(fields[UNAVAILABLE]),
                                 strtoll(fields[REPLICAS], NULL, 10)));
    assert_row(input, int64_outcome(QTY_OK, &rollout.peak), fields[PEAK]);
    assert_row(input, int64_outcome(QTY_OK, &rollout.floor), fields[FLOOR]);
}

TEST(rollouts)
{
    for_each_row(VECTORS "/rollouts.tsv", 24, 5, check_rollout);
}

int main(void)
{
    const struct CMUnitTest resource_tests[] = {ENTRY(pods), ENTRY(budgets), ENTRY(rollouts)};
    const struct CMUnitTest quantity_tests[] = {ENTRY(quantities), ENTRY(arithmetic)};

    return run_all(resource_tests) + run_in_both_forms(quantity_tests);
}
