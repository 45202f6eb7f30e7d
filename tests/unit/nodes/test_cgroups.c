#include "nodes.h"

TEST(shares_and_quota)
{
    assert_int64(qty_cgroup_cpu_shares(q("1"), out), "1024");
    assert_int64(qty_cgroup_cpu_shares(q("1k"), out), "262144");
    assert_int64(qty_cgroup_cpu_shares(q("-1n"), out), "argument");
    assert_int64(qty_cgroup_cpu_shares(q("10T"), out), "overflow");
    assert_int64(qty_cgroup_cpu_shares(q(WIDE), out), "overflow");

    assert_int64(qty_cgroup_cpu_quota(q("0"), 100000, out), "0");
    assert_int64(qty_cgroup_cpu_quota(q("1n"), 1000, out), "1000");
    assert_int64(qty_cgroup_cpu_quota(q("1"), 999, out), "argument");
    assert_int64(qty_cgroup_cpu_quota(q("1"), 1000001, out), "argument");
    assert_int64(qty_cgroup_cpu_quota(q("1T"), 100000, out), "overflow");
}

TEST(weights)
{
    assert_int64(qty_cgroup_cpu_weight(1024, 0, out), "100");
    assert_int64(qty_cgroup_cpu_weight(1024, QTY_CGROUP_LINEAR_WEIGHT, out), "39");
    assert_int64(qty_cgroup_cpu_weight(0, 0, out), "0");
    assert_int64(qty_cgroup_cpu_weight(1, QTY_CGROUP_LINEAR_WEIGHT, out), "1");
    assert_int64(qty_cgroup_cpu_weight(INT64_MAX, 0, out), "10000");
    assert_int64(qty_cgroup_cpu_weight(-1, 0, out), "argument");
    assert_int64(qty_cgroup_cpu_weight(2, 2, out), "argument");
}

TEST(pod_cgroups)
{
    assert_string_equal(cgroup_text(pod("app; pod - - - - - cpu=1"), 100000), "2 0 0");
    assert_string_equal(cgroup_text(pod("app cpu=1 cpu=2,memory=5"), 50000), "1024 100000 5");
    assert_string_equal(cgroup_text(pod("init - cpu=1; app - cpu=2,memory=5"), 1000), "2 2000 0");
    assert_string_equal(cgroup_text(pod("app"), 0), "argument");
    assert_string_equal(cgroup_text(pod("app cpu=-1"), 1000), "argument");
    assert_string_equal(cgroup_text(pod("app - memory=" WIDE), 1000), "overflow");
}

#define assert_score(text, index, capacity, flags, expected)                                       \
    assert_int64(qty_oom_score_adjustment(pod(text), index, q(capacity), flags, out), expected)

TEST(oom_scores)
{
    assert_score("app", 0, "1Gi", 0, "1000");
    assert_score("app", 0, "1Gi", QTY_OOM_NODE_CRITICAL, "-997");
    assert_score("app cpu=1", 0, "1Gi", 0, "999");
    assert_score("app memory=2Gi", 0, "1Gi", 0, "3");
    assert_score("sidecar memory=1; app memory=300; app memory=200", 0, "1k", 0, "800");
    assert_score("app memory=100; app; pod memory=500", 1, "1k", 0, "800");

    assert_score("app", 1, "1Gi", 0, "argument");
    assert_score("app", 0, "0", 0, "argument");
    assert_score("app", 0, "-1", 0, "argument");
    assert_score("app", 0, "1Gi", 2, "argument");
    assert_score("app cpu=1,memory=-1", 0, "1Gi", 0, "argument");
    assert_score("app memory=10P", 0, "1Gi", 0, "overflow");
}

#define assert_downward(text, field, divisor, allocatable, expected)                               \
    assert_int64(                                                                                  \
        qty_downward_value(pod(text), 0, TEXT(field), optional(divisor), list(allocatable), out),  \
        expected)

TEST(downward_values)
{
    assert_downward("app cpu=1001m", "requests.cpu", "-", NULL, "2");
    assert_downward("app", "requests.cpu", "1m", "cpu=4", "0");
    assert_downward("app - cpu=0", "limits.cpu", "1m", "cpu=4", "4000");
    assert_downward("app; pod - cpu=2", "limits.cpu", "0", "cpu=4", "2");
    assert_downward("app", "limits.cpu", "-", NULL, "0");
    assert_downward("app", "limits.hugepages-2Mi", "-", "hugepages-2Mi=2Mi", "0");
    assert_downward("app memory=9007199254740993", "requests.memory", "-", NULL,
                    "9007199254740992");

    assert_downward("app", "cpu", "-", NULL, "name");
    assert_downward("app", "limits.", "-", NULL, "name");
    assert_downward("app", "limits.nvidia.com/gpu", "-", NULL, "name");
    assert_downward("pod", "limits.cpu", "-", NULL, "argument");
    assert_downward("app", "limits.cpu", "-1", NULL, "argument");
    assert_downward("app - memory=9223372036854775807", "limits.memory", "-", NULL, "overflow");
}

TEST(failing_allocations)
{
    const qty_pod *stored = pod("app cpu=1,memory=1 cpu=2; pod memory=5");
    const qty_quantity *capacity = q("1Gi");
    int64_t a = 0, b = 0, c = 0;

    assert_survives_failures(a = b = c = 0, qty_cgroup_pod(stored, 1000, &a, &b, &c),
                             a || b || c ? "set" : "");
    assert_survives_failures(a = 0, qty_oom_score_adjustment(stored, 0, capacity, 0, &a),
                             a ? "set" : "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(shares_and_quota), ENTRY(weights),         ENTRY(pod_cgroups),
        ENTRY(oom_scores),       ENTRY(downward_values), ENTRY(failing_allocations),
    };

    return run_all(tests);
}
