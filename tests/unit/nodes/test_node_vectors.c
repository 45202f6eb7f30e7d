/* Replays the answers of Kubernetes' own packages. Usage: test_node_vectors [FOLDER CASES], for
   tables that tests/kubernetes/nodes has written elsewhere. */
#include "nodes.h"

enum { WEIGHT_BLOCKS = 64, SHARES_PER_BLOCK = 4096 };

static const char *folder = VECTORS "/nodes";
static size_t cases = 300;

static void replay(const char *name, size_t fields, void (*check)(char *const *))
{
    for_each_row(printed("%s/%s.tsv", folder, name), cases, fields, check);
}

static int64_t number(const char *text)
{
    return strtoll(text, NULL, 10);
}

static void assert_same_amounts(const qty_list *actual, const char *expected)
{
    if (!qty_list_equal(actual, list(expected)))
        fail_msg("%s, expected %s", list_text(actual), expected);
}

static void check_threshold(char *const *row)
{
    qty_quantity *out = q("0");
    const qty_status status = qty_eviction_threshold(out, TEXT(row[0]), q(row[1]));

    if (strcmp(row[2], "error") == 0 ? status == QTY_OK : status || qty_cmp(out, q(row[2])) != 0)
        fail_msg("%s of %s is %s (%s), expected %s", row[0], row[1], quantity_text(out),
                 status_word(status), row[2]);
}

static void check_recorded(char *const *row)
{
    assert_int64(qty_cgroup_cpu_shares(q(row[0]), out), row[1]);
    assert_int64(qty_cgroup_cpu_quota(q(row[0]), 100000, out), row[2]);
    assert_int64(qty_cgroup_cpu_weight(number(row[1]), 0, out), row[3]);
    check_threshold((char *[]){row[5], row[4], row[6]});
}

static void check_allocatable(char *const *row)
{
    qty_list *out = list("");

    assert_ok(
        qty_node_allocatable(out, list(row[0]), list(row[1]), list(row[2]), TEXT(row[3]), NULL));
    assert_same_amounts(out, row[4]);
}

static void check_fit(char *const *row)
{
    qty_node *node = node_of(row[0]);
    qty_list *lacking = list("");
    int64_t millicores = 0, bytes = 0;
    int fits = -1;

    for (char *rest = row[1]; *rest;)
        assert_ok(qty_node_add_pods(node, list(next_part(&rest, ';')), 1));
    for (char *rest = row[2]; *rest;)
        assert_ok(qty_node_remove_pods(node, list(next_part(&rest, ';')), 1));

    const qty_list *available = qty_node_available(node);
    assert_ok(qty_milli_value(qty_list_cpu(available), &millicores));
    assert_ok(qty_as_int64(qty_list_memory(available), &bytes));
    assert_string_equal(printed("%lld %lld %s", (long long)millicores, (long long)bytes,
                                canonical_text(qty_list_pods(available))),
                        row[4]);

    assert_ok(qty_node_fits(lacking, node, list(row[3]), &fits));
    assert_same_amounts(lacking, row[5]);
    assert_int_equal(fits, *row[5] == '\0');
    assert_int64(qty_node_fit_count(node, list(row[3]), out), row[6]);
}

static void check_cpu(char *const *row)
{
    assert_int64(qty_cgroup_cpu_shares(q(row[0]), out), row[2]);
    assert_int64(qty_cgroup_cpu_quota(q(row[0]), number(row[1]), out), row[3]);
}

static void check_weights(char *const *row)
{
    for (uint32_t flags = 0; flags <= QTY_CGROUP_LINEAR_WEIGHT; flags++) {
        const int64_t first = number(row[0]);
        uint32_t hash = 0;

        for (int64_t shares = first, weight = 0; shares < first + SHARES_PER_BLOCK; shares++) {
            assert_int_equal(qty_cgroup_cpu_weight(shares, flags, &weight), QTY_OK);
            hash = hash * 31 + (uint32_t)weight;
        }
        assert_int_equal(hash, number(row[1 + flags]));
    }
}

static void check_container(char *const *row)
{
    qty_pod *stored = pod(row[0]);
    const qty_list *allocatable = list(row[1]);
    const size_t index = (size_t)number(row[2]);

    assert_ok(qty_pod_set_release(stored, QTY_KUBERNETES_1_37));
    assert_string_equal(cgroup_text(stored, 100000), row[6]);
    assert_int64(qty_oom_score_adjustment(stored, index, qty_list_memory(allocatable),
                                          (uint32_t)number(row[3]), out),
                 row[7]);
    assert_int64(qty_downward_value(stored, index, TEXT(row[4]), q(row[5]), allocatable, out),
                 row[8]);
}

static void check_autoscaler(char *const *row)
{
    qty_autoscaler *autoscaler =
        autoscaler_of((qty_target_kind)number(row[0]), row[1], 0, INT32_MAX, row[6]);

    assert_ok(qty_autoscaler_set_tolerances(autoscaler, optional(row[2]), optional(row[3])));
    assert_int64(qty_autoscaler_replicas(autoscaler, number(row[4]), optional(row[5]), out, NULL),
                 row[7]);
}

TEST(the_kubelet)
{
    for_each_row(VECTORS "/node.tsv", 100, 7, check_recorded);
    replay("thresholds", 3, check_threshold);
    replay("allocatable", 5, check_allocatable);
    replay("cpu", 4, check_cpu);
    replay("containers", 9, check_container);
}

TEST(every_weight)
{
    for_each_row(printed("%s/weights.tsv", folder), WEIGHT_BLOCKS, 3, check_weights);
}

TEST(the_scheduler)
{
    replay("fits", 7, check_fit);
}

TEST(the_autoscaler)
{
    replay("autoscaling", 8, check_autoscaler);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {ENTRY(the_kubelet), ENTRY(every_weight),
                                       ENTRY(the_scheduler), ENTRY(the_autoscaler)};

    if (argc == 3) {
        folder = argv[1];
        cases = (size_t)number(argv[2]);
    }
    return run_in_both_forms(tests);
}
