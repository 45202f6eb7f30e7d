#include "nodes.h"

#define assert_threshold(text, capacity, expected)                                                 \
    assert_quantity(qty_eviction_threshold(out, TEXT(text), q(capacity)), expected)

#define assert_available(node, expected)                                                           \
    assert_string_equal(list_text(qty_node_available(node)), expected)

TEST(thresholds)
{
    qty_quantity *capacity = q("1000");

    assert_threshold("500Mi", "1", "500Mi");
    assert_threshold("10%", "1G", "100000001");
    assert_threshold("0%", "1G", "0");
    assert_threshold("100%", "1G", "0");
    assert_threshold("100.0%", "1Gi", "1Gi");
    assert_ok(qty_eviction_threshold(capacity, TEXT("50%"), capacity));
    assert_string_equal(quantity_text(capacity), "500");
}

TEST(refused_thresholds)
{
    assert_quantity(qty_eviction_threshold(out, NULL, 0, q("1")), "syntax");
    assert_threshold("%", "1", "syntax");
    assert_threshold("1k%", "1", "syntax");
    assert_threshold("NaN%", "1", "syntax");
    assert_threshold("1K", "1", "suffix");
    assert_threshold("0", "1", "argument");
    assert_threshold("-" WIDE, "1", "argument");
    assert_threshold("-0.1%", "1", "argument");
    assert_threshold("100.1%", "1", "argument");
    assert_threshold(WIDE "%", "1", "argument");
    assert_threshold("1%", "-1", "argument");
    assert_threshold("1%", WIDE, "overflow");
    assert_threshold("100.0%", "9223372036854775807", "overflow");
}

TEST(allocatable)
{
    qty_list *capacity = list("cpu=1,hugepages-1Gi=1Gi,hugepages-2Mi=4Mi,memory=4Gi");

    assert_list(qty_node_allocatable(out, list("ephemeral-storage=20959212Ki"),
                                     list("ephemeral-storage=1Gi"), NULL,
                                     TEXT("nodefs.available<10%"), NULL),
                "ephemeral-storage=18242267924");
    assert_list(qty_node_allocatable(out, capacity, NULL, NULL, NULL, 0, NULL),
                "cpu=1,hugepages-1Gi=1Gi,hugepages-2Mi=4Mi,memory=3068Mi");
    assert_ok(qty_node_allocatable(capacity, capacity, list("cpu=2,pid=9"), list("memory=8Mi"),
                                   TEXT("pid.available<5%, memory.available < 60Mi,"), NULL));
    assert_string_equal(list_text(capacity),
                        "cpu=0,hugepages-1Gi=1Gi,hugepages-2Mi=4Mi,memory=3000Mi");
}

static const char *refusal(const char *capacity, const char *reserved, const char *thresholds)
{
    qty_list *out = list(LIST_PLACEHOLDER);
    qty_diagnosis why;
    const qty_status status =
        qty_node_allocatable(out, list(capacity), NULL, list(reserved), TEXT(thresholds), &why);

    return printed("%s at %zu: %s", list_outcome(status, out), why.offset, why.cause);
}

TEST(refused_settings)
{
    assert_string_equal(refusal("cpu=1", NULL, ""), "cpu=1 at 0: ");
    assert_string_equal(refusal("cpu=-1", NULL, ""), "argument at 0: negative capacity");
    assert_string_equal(refusal("", "cpu=-1", ""), "argument at 0: negative reservation");
    assert_string_equal(refusal("", NULL, "memory.available=1"),
                        "syntax at 0: expected signal<threshold");
    assert_string_equal(refusal("", NULL, "memory<1"), "name at 0: unknown eviction signal");
    assert_string_equal(refusal("", NULL, "pid.available<1,pid.available<2"),
                        "name at 16: repeated eviction signal");
    assert_string_equal(refusal("", NULL, "pid.available<1K"),
                        "suffix at 14: a threshold is a quantity or a percentage");
    assert_string_equal(refusal("", NULL, "pid.available<200%"),
                        "argument at 14: a threshold is above zero, or from 0% to 100%");
    assert_string_equal(refusal("memory=" WIDE, NULL, "memory.available<1%"),
                        printed("overflow at 17: %s", qty_status_text(QTY_ERROR_OVERFLOW)));
}

TEST(pods_come_and_go)
{
    qty_node *node = node_of("cpu=2,memory=1Ki,pods=3");
    const qty_list *requests = list("a.b/c=1,cpu=100u,d=0,memory=1500m,pods=7");

    assert_ok(qty_node_add_pods(node, requests, 0));
    assert_available(node, "cpu=2,memory=1Ki,pods=3");
    assert_ok(qty_node_add_pods(node, requests, 4));
    assert_available(node, "a.b/c=-4,cpu=1996m,memory=1016,pods=-1");

    assert_status(qty_node_remove_pods(node, requests, 5), "argument");
    assert_status(qty_node_remove_pods(node, list("cpu=1"), 1), "argument");
    assert_status(qty_node_remove_pods(node, requests, -1), "argument");
    assert_status(qty_node_add_pods(node, list("cpu=-1"), 1), "argument");
    assert_available(node, "a.b/c=-4,cpu=1996m,memory=1016,pods=-1");

    assert_ok(qty_node_remove_pods(node, requests, 4));
    assert_available(node, "cpu=2,memory=1Ki,pods=3");
    assert_ok(qty_node_add_pods(node, qty_node_available(node), 1));
    assert_available(node, "cpu=0,memory=0,pods=2");
}

TEST(fitting)
{
    qty_node *node = node_of("cpu=1930m,memory=1Gi,pods=110"), *unmade = NULL;
    int fits = -1;

    assert_list(qty_node_fits(out, node, list("a.b/c=1,cpu=3,memory=1Gi"), &fits),
                "a.b/c=1,cpu=1070m");
    assert_int_equal(fits, 0);
    assert_list(qty_node_fits(out, node_of("cpu=1"), list("cpu=1"), &fits), "pods=1");
    assert_list(qty_node_fits(out, node, list("cpu=5,memory=-1"), &fits), "argument");
    assert_status(qty_node_new(&unmade, list("cpu=-1")), "argument");

    /* A node that is over its cpu still takes a pod that asks for none. */
    assert_ok(qty_node_add_pods(node, list("cpu=3"), 1));
    assert_list(qty_node_fits(out, node, list("cpu=0,memory=1Mi,pods=500"), &fits), "");
    assert_int_equal(fits, 1);
}

TEST(counting)
{
    const qty_node *node = node_of("cpu=10m,memory=10,pods=110");

    assert_int64(qty_node_fit_count(node, list(""), out), "110");
    assert_int64(qty_node_fit_count(node, list("cpu=1n"), out), "10");
    assert_int64(qty_node_fit_count(node, list("memory=2500m"), out), "3");
    assert_int64(qty_node_fit_count(node, list("cpu=-1"), out), "argument");
    assert_int64(qty_node_fit_count(node_of("pods=" WIDE), list(""), out), "9223372036854775807");
}

TEST(amounts_past_an_int64_stay_exact)
{
    qty_node *node = node_of("memory=1Gi,pods=9");
    int fits = -1;

    assert_ok(qty_node_add_pods(node, list("memory=4Ei"), 4));
    assert_list(qty_node_fits(out, node, list("memory=1Gi"), &fits), "memory=18446744073709551616");
}

TEST(fitting_allocates_nothing)
{
    const qty_node *node = node_of("cpu=4,memory=16Gi,nvidia.com/gpu=1,pods=110");
    const qty_list *requests = list("cpu=250m,memory=0.1Gi,nvidia.com/gpu=1");
    int fits = 0;

    assert_no_allocation(qty_node_fits(NULL, node, requests, &fits));
    assert_int_equal(fits, 1);
}

TEST(failing_allocations)
{
    const qty_list *huge = list("cpu=" WIDE ".0001,memory=" WIDE ",z=1");
    const char *thresholds = "memory.available<" WIDE ",nodefs.available<1.5%";
    qty_list *out = NULL;
    qty_node *node = NULL;
    int64_t count = -1;
    int fits = -1;

    assert_survives_failures(out = list("a=1"),
                             qty_node_allocatable(out, huge, huge, NULL, TEXT(thresholds), NULL),
                             list_text(out));
    assert_survives_failures(node = NULL, qty_node_new(&node, huge), node ? "made" : "");
    qty_node_free(node);
    assert_survives_failures(node = node_of("cpu=1"), qty_node_add_pods(node, huge, 2),
                             list_text(qty_node_available(node)));
    assert_survives_failures(out = list("a=1"), qty_node_fits(out, node, huge, &fits),
                             printed("%s %d", list_text(out), fits));
    assert_survives_failures(count = -1, qty_node_fit_count(node, huge, &count),
                             printed("%d", (int)count));
    assert_survives_failures(qty_node_add_pods(node = node_of("cpu=1"), huge, 2),
                             qty_node_remove_pods(node, huge, 1),
                             list_text(qty_node_available(node)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(thresholds),
        ENTRY(refused_thresholds),
        ENTRY(allocatable),
        ENTRY(refused_settings),
        ENTRY(pods_come_and_go),
        ENTRY(fitting),
        ENTRY(counting),
        ENTRY(amounts_past_an_int64_stay_exact),
        ENTRY(fitting_allocates_nothing),
        ENTRY(failing_allocations),
    };

    return run_all(tests);
}
