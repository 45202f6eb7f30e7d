#include "nodes.h"

/** The replicas wanted, or the failure and its cause. */
static const char *wanted(const qty_autoscaler *autoscaler, int64_t current, const char *value)
{
    int64_t replicas = INT64_PLACEHOLDER;
    qty_diagnosis why;
    const qty_status status =
        qty_autoscaler_replicas(autoscaler, current, optional(value), &replicas, &why);

    return printed("%s%s%s", int64_outcome(status, &replicas), *why.cause ? ": " : "", why.cause);
}

#define assert_wants(kind, target, pods, current, value, expected)                                 \
    assert_string_equal(                                                                           \
        wanted(autoscaler_of(QTY_TARGET_##kind, target, 2, 10, pods), current, value), expected)

TEST(targets)
{
    assert_wants(UTILIZATION, "50", "900m/1/0 900m/1/0", 2, "-", "4");
    assert_wants(AVERAGE_VALUE, "100", "300/-/0 200/-/0", 2, "-", "5");
    assert_wants(VALUE, "10", "-/-/0 -/-/0 -/-/1", 3, "30", "6");
    assert_wants(VALUE_PER_REPLICA, "10", "", 3, "61", "7");
}

TEST(pods_in_doubt_hold_a_change_back)
{
    assert_wants(UTILIZATION, "50", "900m/1/0 -/1/0", 2, "-", "2");
    assert_wants(UTILIZATION, "50", "700m/1/0 9/1/1", 2, "-", "2");
    assert_wants(UTILIZATION, "50", "0/1/0 0/1/0 0/1/0 0/1/0 100m/1/0 -/1/0", 6, "-", "3");
}

TEST(tolerances)
{
    qty_autoscaler *autoscaler = autoscaler_of(QTY_TARGET_VALUE_PER_REPLICA, "1", 1, 1000, "");

    assert_string_equal(wanted(autoscaler, 100, "110"), "100");
    assert_string_equal(wanted(autoscaler, 100, "111"), "111");
    assert_ok(qty_autoscaler_set_tolerances(autoscaler, q(WIDE), q("0")));
    assert_string_equal(wanted(autoscaler, 100, "101"), "101");
    assert_status(qty_autoscaler_set_tolerances(autoscaler, NULL, q("-1n")), "argument");
    assert_string_equal(wanted(autoscaler, 100, "1"), "100");
}

TEST(doubles_round_as_in_the_controller)
{
    const char *pods = "";

    for (int i = 0; i < 25; i++)
        pods = printed("%s28/-/0 ", pods);
    assert_string_equal(
        wanted(autoscaler_of(QTY_TARGET_AVERAGE_VALUE, "100", 1, 99, pods), 25, "-"), "8");
}

TEST(bounds)
{
    assert_wants(VALUE_PER_REPLICA, "1m", "", 5, "1T", "10");
    assert_wants(VALUE_PER_REPLICA, "1", "", 5, "-3", "2");
    assert_wants(VALUE_PER_REPLICA, "1", "", 1, "9", "2");
    assert_wants(UTILIZATION, "50", "", 11, "-", "10");
    assert_wants(VALUE, "1", "", 0, "9", "0");
    assert_string_equal(wanted(autoscaler_of(QTY_TARGET_VALUE, "2", 0, 9, ""), 0, "5"), "3");
    assert_string_equal(wanted(autoscaler_of(QTY_TARGET_UTILIZATION, "2", 0, 9, ""), 0, "-"), "0");
}

TEST(no_answer)
{
    assert_wants(UTILIZATION, "50", "1/1/1 -/1/0", 2, "-", "argument: no ready pod has a usage");
    assert_wants(UTILIZATION, "50", "1/0/0", 2, "-",
                 "argument: the pods with a usage request nothing");
    assert_wants(VALUE, "1", "", 2, "5", "argument: there are no pods");
    assert_wants(VALUE, "5", "", 3, "5", "3");
    assert_wants(VALUE, "1", "", 2, "-", "argument: this target needs a value");
    assert_wants(UTILIZATION, "1", "", 2, "5", "argument: this target takes no value");
    assert_wants(UTILIZATION, "1", "", -1, "-", "argument: negative replicas");
    assert_wants(UTILIZATION, "1", "1P/1P/0", 2, "-", "overflow: the metric is too large");
    assert_wants(UTILIZATION, "1", "1G/1/0", 2, "-", "overflow: the metric is too large");
    assert_wants(AVERAGE_VALUE, "1", "1T/-/0", 2, "-", "overflow: the metric is too large");
    assert_wants(VALUE_PER_REPLICA, "1", "", 2, WIDE, "overflow: the metric is too large");
}

TEST(refused_autoscalers)
{
    const qty_quantity *one = q("1");
    qty_autoscaler *unmade = NULL;

    assert_status(qty_autoscaler_new(&unmade, 4, one, 1, 2), "argument");
    assert_status(qty_autoscaler_new(&unmade, QTY_TARGET_VALUE, q("0"), 1, 2), "argument");
    assert_status(qty_autoscaler_new(&unmade, QTY_TARGET_VALUE, q("1E"), 1, 2), "overflow");
    assert_status(qty_autoscaler_new(&unmade, QTY_TARGET_UTILIZATION, q("0.8"), 1, 2), "argument");
    assert_status(qty_autoscaler_new(&unmade, QTY_TARGET_VALUE, one, 3, 2), "argument");
    assert_status(qty_autoscaler_new(&unmade, QTY_TARGET_VALUE, one, 0, 0), "argument");
    fail_allocation(1);
    assert_status(qty_autoscaler_new(&unmade, QTY_TARGET_VALUE, one, 1, 2), "memory");
    assert_true(stop_failing());
    assert_null(unmade);
}

TEST(refused_pods_do_not_count)
{
    qty_autoscaler *by_share = autoscaler_of(QTY_TARGET_UTILIZATION, "50", 1, 9, "1/1/0");
    qty_autoscaler *by_mean = autoscaler_of(QTY_TARGET_AVERAGE_VALUE, "4P", 1, 9, "8P/-/0");
    const qty_quantity *one = q("1");

    assert_status(qty_autoscaler_add_pod(by_share, one, NULL, 0), "argument");
    assert_status(qty_autoscaler_add_pod(by_share, one, q("-1"), 0), "argument");
    assert_status(qty_autoscaler_add_pod(by_share, one, one, 2), "argument");
    assert_status(qty_autoscaler_add_pod(by_share, NULL, q("1P"), 0), "overflow");
    assert_string_equal(wanted(by_share, 1, "-"), "2");
    assert_status(qty_autoscaler_add_pod(by_mean, q("8P"), NULL, 0), "overflow");
    assert_string_equal(wanted(by_mean, 1, "-"), "2");
    assert_status(
        qty_autoscaler_add_pod(autoscaler_of(QTY_TARGET_VALUE, "1", 1, 2, ""), one, NULL, 0),
        "argument");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(targets),
        ENTRY(pods_in_doubt_hold_a_change_back),
        ENTRY(tolerances),
        ENTRY(doubles_round_as_in_the_controller),
        ENTRY(bounds),
        ENTRY(no_answer),
        ENTRY(refused_autoscalers),
        ENTRY(refused_pods_do_not_count),
    };

    return run_all(tests);
}
