/* Named statistics over many lists. */
#include "support/support.h"

static qty_sample sample_named(const char *name)
{
    return (qty_sample){.name = name, .name_length = strlen(name)};
}

static const char *answer(const qty_metrics *set, const char *name)
{
    const size_t length = strlen(name);
    qty_sample sample = {.name = memcpy(before_guard_page(length), name, length),
                         .name_length = length};

    assert_ok(qty_metrics_read(set, &sample, 1));
    const char *text = sample_text(&sample);
    qty_samples_clear(&sample, 1);
    return text;
}

#define USAGE "cpu=300m,memory=1Gi cpu=100m,nvidia.com/gpu=2 cpu=2,memory=0.1Gi cpu=250m"

TEST(answers_each_statistic_in_its_unit)
{
    static const char *const examples[][2] = {
        {"/count/cpu", "integer 4"},
        {"/count/memory:Mi", "integer 2"},
        {"/count/nvidia.com/gpu", "integer 1"},
        {"/sum/cpu:m", "integer 2650"},
        {"/sum/cpu", "double 2.65"},
        {"/sum/memory:Mi", "double 1126.4"},
        {"/min/cpu:m", "integer 100"},
        {"/max/cpu", "integer 2"},
        {"/mean/cpu:m", "double 662.5"},
        {"/mean/cpu:u", "integer 662500"},
        {"/p95/memory:Mi", "integer 1024"},
        {"/histogram/cpu:m",
         "buckets (64,128]=1 (128,256]=1 (256,512]=1 (512,1024]=0 (1024,2048]=1"},
    };
    const qty_metrics *set = metrics(USAGE);

    foreach (i, examples)
        assert_string_equal(answer(set, examples[i][0]), examples[i][1]);
}

TEST(percentiles_go_by_nearest_rank)
{
    static const char *const examples[][2] = {
        {"/p0/a", "integer 1"},  {"/p25/a", "integer 1"},   {"/p25.000000001/a", "integer 2"},
        {"/p50/a", "integer 2"}, {"/p99.9/a", "integer 4"}, {"/p100/a", "integer 4"},
    };
    const qty_metrics *set = metrics("a=4 a=1 a=3 a=2");

    foreach (i, examples)
        assert_string_equal(answer(set, examples[i][0]), examples[i][1]);
}

TEST(an_unknown_name_is_a_bad_sample)
{
    static const char *const names[] = {
        "",         "/",        "/sum",     "/sum/",     "sum/cpu",     "//cpu",
        "/avg/cpu", "/Sum/cpu", "/sum/:m",  "/p/cpu",    "/p101/cpu",   "/p-1/cpu",
        "/p.5/cpu", "/p5./cpu", "/p5m/cpu", "/p1e1/cpu", "/p1.2.3/cpu", "/sum/cpu:MB",
    };
    const qty_metrics *set = metrics(USAGE);
    qty_sample unnamed = {0};

    foreach (i, names)
        assert_string_equal(answer(set, names[i]), "bad");
    assert_ok(qty_metrics_read(set, &unnamed, 1));
    assert_int_equal(unnamed.kind, QTY_SAMPLE_BAD);
    assert_ok(qty_metrics_read(set, NULL, 0));
    qty_samples_clear(NULL, 0);
    qty_metrics_free(NULL);
}

TEST(a_resource_without_amounts_has_no_mean)
{
    const qty_metrics *sets[] = {metrics(""), metrics(USAGE)};

    foreach (i, sets) {
        assert_string_equal(answer(sets[i], "/count/pods"), "integer 0");
        assert_string_equal(answer(sets[i], "/sum/pods"), "integer 0");
        assert_string_equal(answer(sets[i], "/mean/pods"), "double nan");
        assert_string_equal(answer(sets[i], "/min/pods"), "double nan");
        assert_string_equal(answer(sets[i], "/p50/pods"), "double nan");
        assert_string_equal(answer(sets[i], "/histogram/pods"), "buckets");
    }
}

TEST(buckets_include_their_upper_end)
{
    assert_string_equal(answer(metrics("a=-5 a=0 a=1n a=1 a=2 a=2000000001n"), "/histogram/a"),
                        "buckets (-inf,0]=2 (0,1]=2 (1,2]=1 (2,4]=1");
    assert_string_equal(answer(metrics("a=8e307 a=9e9999"), "/histogram/a"),
                        "buckets (4.49423e+307,8.98847e+307]=1 (8.98847e+307,inf]=1");
}

TEST(amounts_are_exact)
{
    qty_sample samples[] = {sample_named("/sum/a:n"), sample_named("/mean/b"),
                            sample_named("/sum/c:m")};

    assert_ok(qty_metrics_read(metrics("a=7Ei,b=2n,c=0.1 a=7Ei,b=3n,c=0.2 a=1n"), samples, 3));
    assert_int_equal(samples[0].kind, QTY_SAMPLE_DOUBLE);
    assert_string_equal(quantity_text(&samples[0].amount), "16140901064495857664000000001n");
    assert_string_equal(quantity_text(&samples[1].amount), "2n");
    assert_string_equal(quantity_text(&samples[2].amount), "300m");
    assert_true(samples[2].integer == 300 && samples[2].real == 300);
    qty_samples_clear(samples, LENGTH_OF(samples));
    assert_string_equal(samples[0].name, "/sum/a:n");
    assert_int_equal(samples[0].name_length, strlen("/sum/a:n"));
    assert_int_equal(samples[0].kind, QTY_SAMPLE_BAD);
}

TEST(a_second_read_replaces_the_answers_unless_it_fails)
{
    qty_sample samples[] = {sample_named("/histogram/a"), sample_named("/sum/a")};
    qty_metrics *set = metrics("a=12345678901234567890123");

    assert_ok(qty_metrics_read(set, samples, 2));
    assert_ok(qty_metrics_add(set, list("a=-12345678901234567890120")));
    assert_ok(qty_metrics_read(set, samples, 2));
    assert_string_equal(sample_text(&samples[1]), "integer 3");
    assert_status(qty_metrics_read(metrics("a=9e9999 a=9e9999"), samples, 2), "limit");
    assert_string_equal(sample_text(&samples[1]), "integer 3");
    assert_int_equal(samples[0].bucket_count, 76);
    qty_samples_clear(samples, 2);
}

/** The bytes of the largest allocation that reading these two samples makes. */
static size_t largest_allocation(const qty_metrics *set, const char *first, const char *second)
{
    qty_sample samples[] = {sample_named(first), sample_named(second)};

    take_largest_allocation();
    assert_ok(qty_metrics_read(set, samples, 2));
    qty_samples_clear(samples, 2);
    return take_largest_allocation();
}

static size_t allocations_for(const qty_metrics *set, const char *name, size_t count)
{
    qty_sample samples[] = {sample_named(name), sample_named(name)};
    const size_t before = allocation_count();

    assert_ok(qty_metrics_read(set, samples, count));
    qty_samples_clear(samples, count);
    return allocation_count() - before;
}

/** How many more allocations the first sample of a name makes than a second one. */
static size_t allocations_shared(const qty_metrics *set, const char *name)
{
    const size_t none = allocations_for(set, name, 0), one = allocations_for(set, name, 1);

    return (one - none) - (allocations_for(set, name, 2) - one);
}

/* Sorting shows as a copy of the amounts, and a sum past an int64 as allocations. */
TEST(an_aggregate_is_computed_once_and_only_if_needed)
{
    enum { COUNT = 1000 };
    qty_metrics *set = metrics("");
    const size_t copy_size = COUNT * sizeof(qty_quantity);

    for (int i = 0; i < COUNT; i++)
        assert_ok(qty_metrics_add(set, list("a=12345678901234567890123")));
    assert_in_range(largest_allocation(set, "/sum/a", "/max/a"), 0, copy_size - 1);
    assert_in_range(largest_allocation(set, "/sum/a", "/p50/a"), copy_size, SIZE_MAX);
    assert_int_equal(allocations_shared(set, "/p50/a"), 1);
    assert_in_range(allocations_shared(set, "/mean/a"), 1, 2 * COUNT);
    assert_int_equal(allocations_shared(set, "/count/a"), 0);
}

TEST(every_listed_statistic_can_be_read)
{
    const qty_metrics *set = metrics(USAGE);
    const char *name, *description = NULL, *all = "";

    for (size_t i = 0; (name = qty_metrics_statistic(i, &description)); i++) {
        assert_string_equal(qty_metrics_statistic(i, NULL), name);
        assert_int_equal(description[strlen(description) - 1], '.');
        assert_string_not_equal(answer(set, printed("/%s/cpu:m", name)), "bad");
        all = printed("%s %s", all, name);
    }
    assert_string_equal(all, " count sum min max mean p50 histogram");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(answers_each_statistic_in_its_unit),
        ENTRY(percentiles_go_by_nearest_rank),
        ENTRY(an_unknown_name_is_a_bad_sample),
        ENTRY(a_resource_without_amounts_has_no_mean),
        ENTRY(buckets_include_their_upper_end),
        ENTRY(amounts_are_exact),
        ENTRY(a_second_read_replaces_the_answers_unless_it_fails),
        ENTRY(an_aggregate_is_computed_once_and_only_if_needed),
        ENTRY(every_listed_statistic_can_be_read),
    };

    return run_all(tests);
}
