/* Building a pod, the server's defaults, and the QoS class. `pod` describes the notation. */
#include "support/support.h"

TEST(keeps_copies_of_its_lists)
{
    qty_pod *built = pod("");
    qty_list *amounts = list("cpu=1");

    assert_int_equal(qty_pod_container_count(built), 0);
    assert_ok(qty_pod_add_container(built, QTY_CONTAINER_INIT, amounts, NULL));
    assert_ok(qty_pod_add_container(built, QTY_CONTAINER_APP, NULL, list("")));
    assert_ok(qty_pod_set_container_list(built, 1, QTY_FIELD_ALLOCATED, amounts));
    assert_ok(qty_pod_set_list(built, QTY_FIELD_OVERHEAD, amounts));
    qty_list_clear(amounts);
    assert_string_equal(pod_text(built),
                        "container cpu=1; container - {} cpu=1; pod - - - - - cpu=1");
    assert_ok(qty_pod_set_container_list(built, 0, QTY_FIELD_REQUESTS, NULL));
    assert_ok(qty_pod_set_list(built, QTY_FIELD_OVERHEAD, NULL));
    assert_string_equal(pod_text(built), "container; container - {} cpu=1; pod");
    qty_pod_free(NULL);
}

TEST(refuses_unknown_kinds_fields_and_indexes)
{
    qty_pod *built = pod("app cpu=1");
    const qty_list *amounts = list("cpu=2");

    assert_status(qty_pod_add_container(built, -1, amounts, NULL), "argument");
    assert_status(qty_pod_add_container(built, 3, amounts, NULL), "argument");
    assert_status(qty_pod_set_container_list(built, 1, QTY_FIELD_LIMITS, amounts), "argument");
    assert_status(qty_pod_set_container_list(built, 0, QTY_FIELD_OVERHEAD, amounts), "argument");
    assert_status(qty_pod_set_container_list(built, 0, -1, amounts), "argument");
    assert_status(qty_pod_set_list(built, QTY_FIELD_OVERHEAD + 1, amounts), "argument");
    assert_status(qty_pod_set_list(built, -1, amounts), "argument");
    assert_null(qty_pod_get_container_list(built, SIZE_MAX, QTY_FIELD_REQUESTS));
    assert_null(qty_pod_get_list(built, -1));
    assert_string_equal(pod_text(built), "container cpu=1; pod");
}

TEST(takes_back_the_lists_that_it_lent)
{
    qty_pod *built = pod("app cpu=1; pod memory=1Gi");
    const qty_limit_range range = {.max = qty_pod_get_list(built, QTY_FIELD_REQUESTS)};

    assert_ok(qty_pod_apply_defaults(built, &range, 1));
    assert_ok(qty_pod_set_list(built, 0, qty_pod_get_list(built, 0)));
    for (size_t i = 0; i < 2; i++)
        assert_ok(qty_pod_add_container(built, QTY_CONTAINER_APP,
                                        qty_pod_get_container_list(built, i, i == 0), NULL));
    assert_ok(qty_pod_copy(built, built));
    assert_string_equal(pod_text(built), "container cpu=1,memory=1Gi memory=1Gi; "
                                         "container memory=1Gi; container memory=1Gi; "
                                         "pod memory=1Gi");
}

TEST(a_copy_has_everything_and_is_independent)
{
    qty_pod *original = pod("sidecar cpu=9 - cpu=1; init cpu=2 - cpu=2; app {}; pod - gpu=1");
    qty_pod *copy = pod("app memory=1");
    const char *expected = pod_text(original);

    qty_pod_set_resize_infeasible(original, 1);
    assert_ok(qty_pod_set_release(original, QTY_KUBERNETES_1_37));
    assert_ok(qty_pod_copy(copy, original));
    assert_ok(qty_pod_copy(original, pod("")));
    assert_string_equal(pod_text(copy), expected);
    assert_list(qty_pod_requests(out, copy, NULL, QTY_POD_USE_STATUS), "cpu=3");
}

static const char *stored(const char *template, const qty_limit_range *ranges, size_t count)
{
    qty_pod *built = pod(template);

    assert_ok(qty_pod_apply_defaults(built, ranges, count));
    return pod_text(built);
}

TEST(defaults_round_and_fill_requests_from_limits)
{
    assert_string_equal(stored("app - cpu=1", NULL, 0), "container cpu=1 cpu=1; pod");
    assert_string_equal(stored("init cpu=0 cpu=1", NULL, 0), "container cpu=0 cpu=1; pod");
    assert_string_equal(stored("app; sidecar {}", NULL, 0), "container; container {}; pod");
    assert_string_equal(stored("app cpu=100u gpu=1n; pod - - - - - cpu=1.5m", NULL, 0),
                        "container cpu=1m,gpu=1m gpu=1m; pod - - - - - cpu=2m");
}

TEST(a_limit_range_fills_what_is_still_missing)
{
    const qty_limit_range ranges[] = {
        {.min = list("a=1,b=1,c=1,d=100u"),
         .max = list("a=4,b=4,c=4"),
         .default_limits = list("a=3,b=3"),
         .default_requests = list("a=2")},
        {.default_limits = list("a=9,e=9")},
    };

    assert_string_equal(stored("init", ranges, 1), "container a=2,b=3,c=4,d=1m a=3,b=3,c=4; pod");
    assert_string_equal(stored("app b=0 a=7", ranges, 2),
                        "container a=7,b=0,c=4,d=1m,e=9 a=7,b=3,c=4,e=9; pod");
}

TEST(pod_level_limits_bring_pod_level_requests)
{
    assert_string_equal(stored("app cpu=1; app - cpu=2; pod - cpu=8,memory=1Gi", NULL, 0),
                        "container cpu=1; container cpu=2 cpu=2; "
                        "pod cpu=3,memory=1Gi cpu=8,memory=1Gi");
    assert_string_equal(stored("app cpu=1,memory=1; pod cpu=2", NULL, 0),
                        "container cpu=1,memory=1; pod cpu=2");
    assert_string_equal(stored("app - hugepages-2Mi=4Mi; pod - cpu=1", NULL, 0),
                        "container hugepages-2Mi=4Mi hugepages-2Mi=4Mi; "
                        "pod cpu=1,hugepages-2Mi=4Mi cpu=1,hugepages-2Mi=4Mi");
    assert_string_equal(stored("app - hugepages-2Mi=4Mi; pod hugepages-2Mi=8Mi", NULL, 0),
                        "container hugepages-2Mi=4Mi hugepages-2Mi=4Mi; pod hugepages-2Mi=8Mi");
}

TEST(defaults_that_fail_change_nothing)
{
    qty_pod *built = pod("app cpu=1n cpu=9e9999; app - cpu=9e9999; app - cpu=9e9999; pod - cpu=1");
    const char *before = pod_text(built);

    assert_status(qty_pod_apply_defaults(built, NULL, 0), "limit");
    assert_string_equal(pod_text(built), before);
}

TEST(a_stored_pod_needs_no_allocation)
{
    const qty_limit_range range = {.max = list("cpu=4")};
    qty_pod *running = pod("app cpu=1 cpu=2 cpu=1 cpu=1 cpu=2; init cpu=1,memory=1Gi cpu=1");

    assert_no_allocation(assert_ok(qty_pod_apply_defaults(running, &range, 1)));
}

TEST(defaults_may_come_from_the_pod_itself)
{
    qty_pod *built = pod("app - a=1n; app");
    const qty_limit_range range = {.max = qty_pod_get_container_list(built, 0, QTY_FIELD_LIMITS)};

    assert_ok(qty_pod_apply_defaults(built, &range, 1));
    assert_string_equal(pod_text(built), "container a=1m a=1m; container a=1m a=1m; pod");
}

#define FIXED " cpu=1,memory=1Gi cpu=1000m,memory=1024Mi"

TEST(classes_by_cpu_and_memory)
{
    static const char *const examples[][2] = {
        {"", "BestEffort"},
        {"app cpu=0,gpu=1 gpu=1,memory=0; pod - - - - - cpu=1", "BestEffort"},
        {"app; init memory=1", "Burstable"},
        {"app" FIXED "; init" FIXED, "Guaranteed"},
        {"app" FIXED "; init", "Burstable"},
        {"app cpu=1 cpu=1", "Burstable"},
        {"app cpu=1,memory=1 cpu=2,memory=1", "Burstable"},
        {"app cpu=1,memory=1 cpu=2,memory=1; app cpu=2,memory=1 cpu=1,memory=1", "Burstable"},
        {"app; pod" FIXED, "Guaranteed"},
        {"app" FIXED "; pod cpu=2", "Burstable"},
        {"app" FIXED "; pod {} {}", "Guaranteed"},
    };

    foreach (i, examples)
        assert_string_equal(qty_qos_text(qty_pod_qos(pod(examples[i][0]))), examples[i][1]);
    assert_string_equal(qty_qos_text(-1), "");
    assert_string_equal(qty_qos_text(QTY_QOS_GUARANTEED + 1), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(keeps_copies_of_its_lists),
        ENTRY(refuses_unknown_kinds_fields_and_indexes),
        ENTRY(takes_back_the_lists_that_it_lent),
        ENTRY(a_copy_has_everything_and_is_independent),
        ENTRY(defaults_round_and_fill_requests_from_limits),
        ENTRY(a_limit_range_fills_what_is_still_missing),
        ENTRY(pod_level_limits_bring_pod_level_requests),
        ENTRY(defaults_that_fail_change_nothing),
        ENTRY(a_stored_pod_needs_no_allocation),
        ENTRY(defaults_may_come_from_the_pod_itself),
        ENTRY(classes_by_cpu_and_memory),
    };

    return run_all(tests);
}
