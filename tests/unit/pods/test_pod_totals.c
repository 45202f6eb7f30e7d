/* A pod's requests and limits, and what set them. `pod` describes the notation. */
#include "support/support.h"

#define assert_requests(text, flags, expected)                                                     \
    assert_list(qty_pod_requests(out, pod(text), NULL, flags), expected)
#define assert_limits(text, flags, expected)                                                       \
    assert_list(qty_pod_limits(out, pod(text), flags), expected)

#define assert_requests_in(release, text, flags, expected)                                         \
    assert_list(qty_pod_requests(out, pod_in(release, text), NULL, flags), expected)

static qty_pod *pod_in(qty_release release, const char *text)
{
    qty_pod *built = pod(text);

    assert_ok(qty_pod_set_release(built, release));
    return built;
}

#define OVERHEAD "pod - - - - - "

enum { WITH_POD_STATUS = QTY_POD_USE_STATUS | QTY_POD_USE_POD_STATUS };

TEST(an_init_container_counts_the_sidecars_before_it)
{
    assert_requests("sidecar cpu=1; init cpu=2; app cpu=1", 0, "cpu=3");
    assert_requests("init cpu=2; sidecar cpu=1; app cpu=1", 0, "cpu=2");
    assert_requests("app cpu=1; init cpu=3,a=0; init cpu=2,memory=1Gi; app cpu=1,memory=1Mi", 0,
                    "a=0,cpu=3,memory=1Gi");
    assert_limits("sidecar - cpu=1; init - cpu=2; sidecar - cpu=1; app - cpu=500m", 0, "cpu=3");
    assert_requests("", 0, "");
}

TEST(the_pod_level_replaces_cpu_memory_and_huge_pages)
{
    const char *both = "app cpu=1,gpu=1,memory=1; pod cpu=4,gpu=9,hugepages-2Mi=2Mi cpu=8";

    assert_requests("app; pod cpu=250m", 0, "cpu=250m");
    assert_requests(both, 0, "cpu=4,gpu=1,hugepages-2Mi=2Mi,memory=1");
    assert_requests(both, QTY_POD_SKIP_POD_LEVEL, "cpu=1,gpu=1,memory=1");
    assert_requests(both, QTY_POD_SKIP_CONTAINERS, "cpu=4,hugepages-2Mi=2Mi");
    assert_limits("app - cpu=1,memory=1; pod - cpu=8", QTY_POD_SKIP_CONTAINERS, "cpu=8,memory=1");
    assert_limits("app - cpu=1; pod - cpu=8", QTY_POD_SKIP_POD_LEVEL, "cpu=1");
}

TEST(overhead_adds_to_requests_and_to_limits_that_are_not_zero)
{
    const char *sandboxed = "app cpu=1 a=0,cpu=2; " OVERHEAD "a=1,cpu=250m,memory=160Mi";

    assert_requests(sandboxed, 0, "a=1,cpu=1250m,memory=160Mi");
    assert_limits(sandboxed, 0, "a=0,cpu=2250m");
    assert_requests(sandboxed, QTY_POD_EXCLUDE_OVERHEAD, "cpu=1");
    assert_limits(sandboxed, QTY_POD_EXCLUDE_OVERHEAD, "a=0,cpu=2");
}

TEST(missing_requests_take_defaults)
{
    const uint32_t scoring = QTY_POD_SCHEDULER_DEFAULTS;
    qty_list *missing = list("a=1,cpu=7");

    assert_requests("app; app cpu=0,zones=1", scoring, "cpu=100m,memory=400Mi,zones=1");
    assert_requests("init; app cpu=1m,memory=1", scoring, "cpu=100m,memory=200Mi");
    assert_requests("", scoring, "");
    assert_limits("app", scoring, "");
    assert_list(qty_pod_requests(out, pod("app; app a=5"), missing, scoring),
                "a=6,cpu=14,memory=400Mi");
    assert_ok(qty_pod_requests(missing, pod("app; app b=1"), missing, 0));
    assert_string_equal(list_text(missing), "a=2,b=1,cpu=14");
}

TEST(a_resize_counts_the_largest_sizes_or_from_1_37_the_largest_total)
{
    const char *swapping = "app cpu=1 - cpu=2 cpu=2; app cpu=2 - cpu=1 cpu=1";
    const char *shrinking = "app cpu=1 cpu=2 cpu=3 cpu=4 cpu=5";

    assert_requests(swapping, QTY_POD_USE_STATUS, "cpu=4");
    assert_requests_in(36, swapping, QTY_POD_USE_STATUS, "cpu=4");
    assert_requests_in(37, swapping, QTY_POD_USE_STATUS, "cpu=3");
    assert_requests(shrinking, 0, "cpu=1");
    assert_requests(shrinking, QTY_POD_USE_POD_STATUS, "cpu=1");
    assert_requests(shrinking, QTY_POD_USE_STATUS, "cpu=4");
    assert_limits(shrinking, QTY_POD_USE_STATUS, "cpu=5");
}

TEST(until_1_37_only_some_statuses_count)
{
    assert_requests("app cpu=1 - cpu=3", QTY_POD_USE_STATUS, "cpu=1");
    assert_requests("app cpu=1 - cpu=3 {}", QTY_POD_USE_STATUS, "cpu=3");
    assert_requests("app; init cpu=1 - cpu=3 cpu=3", QTY_POD_USE_STATUS, "cpu=1");
    assert_requests("app; sidecar cpu=1 - cpu=3 cpu=3", QTY_POD_USE_STATUS, "cpu=3");
    assert_requests_in(37, "app cpu=1 - cpu=3", QTY_POD_USE_STATUS, "cpu=3");
    assert_requests_in(37, "app; init cpu=1 - cpu=3 cpu=3", QTY_POD_USE_STATUS, "cpu=3");
    assert_requests("app; app - - - cpu=1", QTY_POD_USE_STATUS | QTY_POD_SCHEDULER_DEFAULTS,
                    "cpu=1100m,memory=400Mi");
}

TEST(from_1_37_a_status_that_is_absent_differs_from_an_empty_one)
{
    const char *empty = "app cpu=1 - {} {}; app cpu=1 - cpu=3 cpu=3";

    assert_requests_in(37, "app cpu=1; app cpu=1 - cpu=3 cpu=3", QTY_POD_USE_STATUS, "cpu=4");
    assert_requests_in(37, empty, QTY_POD_USE_STATUS, "cpu=3");
    assert_requests(empty, QTY_POD_USE_STATUS, "cpu=4");
}

TEST(from_1_36_the_demand_on_a_node_includes_the_pod_status)
{
    const char *shrinking = "app; pod cpu=1 - cpu=3 cpu=3";
    int64_t count = -1;

    assert_list(qty_pod_demand(out, pod("app cpu=1 - cpu=2 cpu=2"), &count), "cpu=2");
    assert_int_equal(count, 1);
    assert_list(qty_pod_demand(out, pod_in(35, shrinking), NULL), "cpu=1");
    assert_list(qty_pod_demand(out, pod_in(36, shrinking), NULL), "cpu=3");
}

TEST(an_infeasible_resize_leaves_the_spec_out)
{
    qty_pod *growing = pod("app cpu=100 cpu=200 cpu=1 cpu=1 cpu=2");

    qty_pod_set_resize_infeasible(growing, 2);
    assert_list(qty_pod_requests(out, growing, NULL, QTY_POD_USE_STATUS), "cpu=1");
    assert_list(qty_pod_limits(out, growing, QTY_POD_USE_STATUS), "cpu=2");
    assert_list(qty_pod_requests(out, growing, NULL, 0), "cpu=100");
    qty_pod_set_resize_infeasible(growing, 0);
    assert_list(qty_pod_requests(out, growing, NULL, QTY_POD_USE_STATUS), "cpu=100");
}

TEST(the_pod_status_counts_only_on_request)
{
    const char *shrinking = "app; pod cpu=1 cpu=2 cpu=4 cpu=3 cpu=5";
    const char *status_only = "app cpu=1 cpu=1; pod - - cpu=4 cpu=3 cpu=5";

    assert_requests(shrinking, QTY_POD_USE_STATUS, "cpu=1");
    assert_requests(shrinking, WITH_POD_STATUS, "cpu=4");
    assert_limits(shrinking, WITH_POD_STATUS, "cpu=5");
    assert_requests(status_only, WITH_POD_STATUS, "cpu=1");
    assert_requests_in(37, status_only, WITH_POD_STATUS, "cpu=4");
    assert_list(qty_pod_limits(out, pod_in(37, status_only), WITH_POD_STATUS), "cpu=5");
}

TEST(totals_are_exact_up_to_the_limit)
{
    assert_requests("app memory=7Ei; sidecar memory=7Ei; init memory=1n", 0,
                    "memory=16140901064495857664");
    assert_requests("app a=1,z=9e9999; app z=9e9999", 0, "limit");
    assert_limits("app - z=9e9999; " OVERHEAD "z=9e9999", 0, "limit");
    assert_requests("app cpu=1", QTY_POD_SCHEDULER_DEFAULTS * 2, "argument");
    assert_limits("", UINT32_C(1) << 31, "argument");
}

static const char *explanation_text(qty_status status, const qty_explanation *e)
{
    static const char *const sources[] = {"none", "steady", "init", "pod"};

    if (status != QTY_OK) {
        assert_int_equal(e->source, -1);
        return status_word(status);
    }
    return printed("%s%s%s%s%s", sources[e->source],
                   e->source == QTY_SOURCE_INIT_CONTAINER ? printed(" %zu", e->container) : "",
                   e->overhead ? " + " : "", e->overhead ? quantity_text(e->overhead) : "",
                   e->is_bound ? ", bound" : "");
}

static const char *why_request(const char *text, uint32_t flags)
{
    qty_explanation e = {.source = -1};

    return explanation_text(qty_pod_explain_request(&e, pod(text), TEXT("cpu"), NULL, flags), &e);
}

static const char *why_limit(const char *text, const char *name, uint32_t flags)
{
    qty_explanation e = {.source = -1};

    return explanation_text(
        qty_pod_explain_limit(&e, pod_in(QTY_KUBERNETES_1_37, text), TEXT(name), flags), &e);
}

TEST(explains_a_request)
{
    qty_explanation e;

    assert_string_equal(why_request("app memory=1", 0), "none");
    assert_string_equal(why_request("init cpu=2; sidecar cpu=1; app cpu=1", 0), "steady");
    assert_string_equal(why_request("app cpu=1; sidecar cpu=1; init cpu=1; init cpu=2", 0),
                        "init 3");
    assert_string_equal(why_request("sidecar cpu=1; init", 0), "steady");
    assert_string_equal(why_request("app cpu=1; pod cpu=1 cpu=1", 0), "pod");
    assert_string_equal(why_request("app; " OVERHEAD "cpu=250m", 0), "none + 250m");
    assert_string_equal(why_request("app; " OVERHEAD "cpu=1", QTY_POD_EXCLUDE_OVERHEAD), "none");
    assert_string_equal(why_request("app", QTY_POD_SCHEDULER_DEFAULTS), "steady");
    assert_string_equal(why_request("app", UINT32_C(1) << 31), "argument");
    assert_string_equal(why_request("app cpu=9e9999; app cpu=9e9999", 0), "limit");
    assert_ok(qty_pod_explain_request(&e, pod("app a=1; init"), TEXT("a"), list("a=2"), 0));
    assert_string_equal(explanation_text(QTY_OK, &e), "init 1");
}

TEST(one_container_without_a_limit_leaves_the_pod_unbounded)
{
    assert_string_equal(why_limit("app - cpu=1; init - cpu=2", "cpu", 0), "init 1, bound");
    assert_string_equal(why_limit("app - cpu=1; app", "cpu", 0), "steady");
    assert_string_equal(why_limit("app - memory=1; init", "memory", 0), "steady");
    assert_string_equal(why_limit("app - cpu=1; sidecar - cpu=0", "cpu", 0), "steady");
    assert_string_equal(why_limit("app - ephemeral-storage=1; app", "ephemeral-storage", 0),
                        "steady");
    assert_string_equal(why_limit("app; " OVERHEAD "cpu=1", "cpu", 0), "none");
    assert_string_equal(why_limit("app; pod - cpu=1 - - - cpu=2", "cpu", 0), "pod + 2, bound");
    assert_string_equal(why_limit("app; pod - cpu=1", "cpu", QTY_POD_SKIP_POD_LEVEL), "none");
    assert_string_equal(why_limit("app - gpu=1; app", "gpu", 0), "steady, bound");
    assert_string_equal(why_limit("app - cpu=1 - - {}", "cpu", QTY_POD_USE_STATUS), "steady");
    assert_string_equal(why_limit("app - cpu=1; pod - - - - cpu=2", "cpu", WITH_POD_STATUS),
                        "pod, bound");
}

static const char *random_list(uint64_t *seed)
{
    static const char *const names[] = {"cpu", "ephemeral-storage", "hugepages-2Mi", "memory"};
    static const char *const amounts[] = {"1",  "1000m", "1e0", "250m", "1Ki", "1024", "1Ki",
                                          "2k", "2e3",   "5P",  "1",    "2",   "250m", "1.5Gi"};
    static const char *const unusual[] = {"0", "0Ki", "-1", "1u", "1E", "1e30"};
    const char *text = "";

    foreach (i, names) {
        const char *amount = random_below(seed, 30)
                                 ? amounts[random_below(seed, LENGTH_OF(amounts))]
                                 : unusual[random_below(seed, LENGTH_OF(unusual))];

        if (random_below(seed, 2))
            text = printed("%s%s%s=%s", text, *text ? "," : "", names[i], amount);
    }
    return *text ? text : "-";
}

/* An empty list of defaults changes no total, but has the names taken one at a time. */
TEST(all_names_at_once_agree_with_one_at_a_time)
{
    static const char *const kinds[] = {"app", "init", "sidecar"};
    uint64_t seed = 1;

    for (int round = 0; round < 3000; round++) {
        const uint32_t flags = (uint32_t)random_below(&seed, QTY_POD_SCHEDULER_DEFAULTS);
        qty_list *one_by_one = list("");
        const char *text = "";

        for (size_t left = random_below(&seed, 6); left > 0; left--) {
            const char *requests = random_list(&seed);
            const char *allocated = random_below(&seed, 4) ? requests : random_list(&seed);
            const char *actuated = random_below(&seed, 4) ? allocated : random_list(&seed);

            text = printed("%s%s %s - %s %s;", text, kinds[random_below(&seed, 3)], requests,
                           allocated, actuated);
        }
        assert_ok(qty_pod_requests(one_by_one, pod(text), list(""), flags));
        assert_requests(text, flags, list_text(one_by_one));
        release_objects();
    }
    assert_requests("app hugepages-1Gi=1Gi; app hugepages-2Mi=2Mi", 0,
                    "hugepages-1Gi=1Gi,hugepages-2Mi=2Mi");
    assert_requests("app a=1,b=1,c=1,d=1,e=1; app e=1,f=1,g=1,h=1,i=1", 0,
                    "a=1,b=1,c=1,d=1,e=2,f=1,g=1,h=1,i=1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(an_init_container_counts_the_sidecars_before_it),
        ENTRY(the_pod_level_replaces_cpu_memory_and_huge_pages),
        ENTRY(overhead_adds_to_requests_and_to_limits_that_are_not_zero),
        ENTRY(missing_requests_take_defaults),
        ENTRY(a_resize_counts_the_largest_sizes_or_from_1_37_the_largest_total),
        ENTRY(until_1_37_only_some_statuses_count),
        ENTRY(from_1_36_the_demand_on_a_node_includes_the_pod_status),
        ENTRY(from_1_37_a_status_that_is_absent_differs_from_an_empty_one),
        ENTRY(an_infeasible_resize_leaves_the_spec_out),
        ENTRY(the_pod_status_counts_only_on_request),
        ENTRY(totals_are_exact_up_to_the_limit),
        ENTRY(explains_a_request),
        ENTRY(one_container_without_a_limit_leaves_the_pod_unbounded),
        ENTRY(all_names_at_once_agree_with_one_at_a_time),
    };

    return run_all(tests);
}
