/* Resource lists: as a map, in arithmetic, and in comparisons. */
#include "support/support.h"

TEST(sets_gets_and_removes)
{
    qty_list *amounts = list("");

    assert_ok(qty_list_set(amounts, TEXT("memory"), q("1Gi")));
    assert_ok(qty_list_set_text(amounts, TEXT("cpu"), TEXT("12345678901234567890123")));
    assert_ok(qty_list_set_text(amounts, TEXT("cpu"), TEXT("0")));
    assert_string_equal(list_text(amounts), "cpu=0,memory=1Gi");
    assert_int_equal(qty_list_count(amounts), 2);
    assert_string_equal(quantity_text(qty_list_get(amounts, "cpus", 3)), "0");
    assert_null(qty_list_get(amounts, TEXT("cpus")));
    assert_null(qty_list_get(amounts, NULL, 0));
    assert_int_equal(qty_list_remove(amounts, TEXT("cpu")), 1);
    assert_int_equal(qty_list_remove(amounts, TEXT("cpu")), 0);
    assert_int_equal(qty_list_remove(amounts, NULL, 0), 0);
    assert_string_equal(list_text(amounts), "memory=1Gi");
    qty_list_clear(amounts);
    assert_int_equal(qty_list_count(amounts), 0);
    qty_list_free(NULL);
}

TEST(refuses_bad_names_and_amounts)
{
    const char *wide = "12345678901234567890123";

    assert_list(qty_list_set(out, NULL, 0, q(wide)), "name");
    assert_list(qty_list_set_text(out, TEXT(padded("", 'x', 65536, "")), TEXT(wide)), "limit");
    assert_list(qty_list_set_text(out, TEXT("cpu"), TEXT("1K")), "suffix");
    assert_list(qty_list_set_text(out, TEXT("new"), NULL, 0), "syntax");
    assert_ok(qty_list_set(list(""), TEXT(padded("", 'x', 65535, "")), q(wide)));
}

TEST(names_are_bytes_in_byte_order)
{
    static const struct {
        const char *text;
        size_t length;
    } rising[] = {
        {BYTES("\0")},        {BYTES("Z")},           {BYTES("a")},         {BYTES("a\0")},
        {BYTES("a\0\0")},     {BYTES("abcdefg")},     {BYTES("abcdefg\0")}, {BYTES("abcdefgh")},
        {BYTES("abcdefghi")}, {BYTES("abcdefg\xff")}, {BYTES("abcdefh")},   {BYTES("\x80")},
    };
    qty_list *amounts = list("");
    const char *name = NULL;
    size_t length = 0;

    foreach (i, rising) {
        const size_t shuffled = i * 5 % LENGTH_OF(rising), size = rising[shuffled].length;
        const char *guarded = memcpy(before_guard_page(size), rising[shuffled].text, size);

        assert_ok(qty_list_set(amounts, guarded, size, q(printed("%zu", shuffled))));
    }
    foreach (i, rising) {
        assert_int_equal(qty_cmp_int64(qty_list_at(amounts, i, &name, &length), (int64_t)i), 0);
        assert_int_equal(length, rising[i].length);
        assert_memory_equal(name, rising[i].text, length + 1);
    }
    assert_non_null(qty_list_at(amounts, 0, NULL, NULL));
    assert_null(qty_list_at(amounts, LENGTH_OF(rising), &name, &length));
}

TEST(standard_resources_read_as_zero_where_absent)
{
    static const qty_quantity *(*const accessors[])(const qty_list *) = {
        qty_list_cpu, qty_list_memory, qty_list_storage, qty_list_ephemeral_storage, qty_list_pods,
    };
    const qty_list *all = list("cpu=1,memory=2,storage=3,ephemeral-storage=4,pods=5");

    foreach (i, accessors) {
        assert_int_equal(qty_cmp_int64(accessors[i](all), (int64_t)i + 1), 0);
        assert_true(qty_is_zero(accessors[i](list("other=1"))));
    }
}

TEST(a_copy_is_independent)
{
    qty_list *original = list("cpu=12345678901234567890123,pods=0"), *copy = list("memory=1");

    assert_ok(qty_list_copy(copy, original));
    qty_list_clear(original);
    assert_string_equal(list_text(copy), "cpu=12345678901234567890123,pods=0");
}

TEST(combines_over_the_names_of_both)
{
    const qty_list *a = list("a=1,below=-1,cpu=1,memory=1Gi");
    const qty_list *b = list("b=2,cpu=1500m,memory=512Mi,under=-2");

    assert_list(qty_list_add(out, a, b), "a=1,b=2,below=-1,cpu=2500m,memory=1536Mi,under=-2");
    assert_list(qty_list_sub(out, a, b), "a=1,b=-2,below=-1,cpu=-500m,memory=512Mi,under=2");
    assert_list(qty_list_sub_clamped(out, a, b), "a=1,b=0,below=0,cpu=0,memory=512Mi,under=0");
    assert_list(qty_list_max(out, a, b), "a=1,b=2,below=-1,cpu=1500m,memory=1Gi,under=-2");
    assert_list(qty_list_min(out, a, b), "a=1,b=2,below=-1,cpu=1,memory=512Mi,under=-2");
    assert_list(qty_list_mask(out, a, b), "cpu=1,memory=1Gi");
    assert_list(qty_list_add(out, list(""), list("")), "");
}

TEST(transforms_each_amount)
{
    const qty_list *amounts = list("a=-100u,cpu=0.30000000000000004,memory=1Gi,pods=0");

    assert_list(qty_list_mul_int64(out, amounts, 3), "a=-300u,cpu=900000003n,memory=3Gi,pods=0");
    assert_list(qty_list_remove_zeros(out, amounts), "a=-100u,cpu=300000001n,memory=1Gi");
    assert_list(qty_list_negatives(out, amounts), "a=-100u");
    assert_list(qty_list_round_as_stored(out, amounts), "a=-1m,cpu=301m,memory=1Gi,pods=0");
}

TEST(a_failure_at_the_last_name_changes_nothing)
{
    const qty_list *huge = list("a=12345678901234567890123,z=9e9999");
    qty_list *total = list("b=1,z=9e9999");

    assert_list(qty_list_add(out, huge, huge), "limit");
    assert_list(qty_list_mul_int64(out, huge, 2), "limit");
    assert_list(qty_list_round_as_stored(out, list(padded("a=1,z=", '9', 10009, "n"))), "limit");
    assert_list(qty_list_diff(out, list("z=-1e9999"), huge), "limit");
    assert_status(qty_list_add(total, total, huge), "limit");
    assert_string_equal(list_text(total), "b=1,z=9e9999");
}

TEST(a_diff_is_by_stored_value)
{
    assert_list(qty_list_diff(out, list("cpu=0.5,memory=1024Mi"), list("cpu=500m,memory=1Gi")), "");
    assert_list(qty_list_diff(out, list("cpu=301m"), list("cpu=0.30000000000000004")), "");
    assert_list(qty_list_diff(out, list("cpu=1,gone=2"), list("cpu=750m,new=1Gi")),
                "cpu=-250m,gone=-2,new=1Gi");
    assert_list(qty_list_diff(out, list("a=0"), list("b=0")), "a=0,b=0");
}

TEST(answers_questions)
{
    assert_int_equal(qty_list_equal(list("cpu=0.5,m=1Ki"), list("m=1024,cpu=500m")), 1);
    assert_int_equal(qty_list_equal(list("cpu=0"), list("")), 0);
    assert_int_equal(qty_list_equal(list("cpu=1"), list("gpu=1")), 0);
    assert_int_equal(qty_list_equal(list("cpu=1n"), list("cpu=1m")), 0);
    assert_int_equal(qty_list_is_zero(list("")), 1);
    assert_int_equal(qty_list_is_zero(list("a=0,b=0Gi")), 1);
    assert_int_equal(qty_list_is_zero(list("a=0,b=-1n")), 0);
    assert_int_equal(qty_list_has_negative(list("a=0,b=1")), 0);
    assert_int_equal(qty_list_has_negative(list("a=1,b=-1n")), 1);
}

TEST(names_what_does_not_fit)
{
    const qty_list *node = list("cpu=2,memory=1Gi");
    int fits = -1;

    assert_list(qty_list_fits(out, node, node, 2, &fits), "argument");
    assert_int_equal(fits, -1);
    assert_list(qty_list_fits(out, list("cpu=2,gpu=1"), node, QTY_ABSENT_UNLIMITED, &fits), "");
    assert_int_equal(fits, 1);
    assert_list(qty_list_fits(out, list("cpu=2.5,gpu=1,pods=0"), node, QTY_ABSENT_ZERO, &fits),
                "cpu=500m,gpu=1");
    assert_int_equal(fits, 0);
    assert_ok(qty_list_fits(NULL, list("memory=1G"), node, QTY_ABSENT_ZERO, &fits));
    assert_int_equal(fits, 1);
}

TEST(counts_how_many_fit)
{
    const qty_list *node = list("cpu=4,memory=10Gi,vast=1e30");
    const char *unbounded = "9223372036854775807";

    assert_int64(qty_list_fit_count(list("cpu=300m,memory=1Gi"), node, QTY_ABSENT_ZERO, out), "10");
    assert_int64(qty_list_fit_count(list("cpu=1,gpu=1"), node, QTY_ABSENT_ZERO, out), "0");
    assert_int64(qty_list_fit_count(list("cpu=1,gpu=1"), node, QTY_ABSENT_UNLIMITED, out), "4");
    assert_int64(qty_list_fit_count(list("cpu=1,vast=1"), node, QTY_ABSENT_ZERO, out), "4");
    assert_int64(qty_list_fit_count(list("gpu=0,vast=1"), node, QTY_ABSENT_ZERO, out), unbounded);
    assert_int64(qty_list_fit_count(list(""), node, QTY_ABSENT_ZERO, out), unbounded);
    assert_int64(qty_list_fit_count(list("gpu=-1"), node, QTY_ABSENT_UNLIMITED, out), "argument");
    assert_int64(qty_list_fit_count(node, node, -1, out), "argument");
}

TEST(scaling_to_a_step_for_each_resource)
{
    const qty_list *requests = list("cpu=333m,memory=1Gi,nvidia.com/gpu=1,x=-1");
    const qty_list *steps = list("cpu=1m,memory=1Mi,nvidia.com/gpu=1,unused=0");

    assert_list(qty_list_mul_ratio(out, requests, 80, 100, steps, QTY_ROUND_FLOOR),
                "cpu=266m,memory=819Mi,nvidia.com/gpu=0,x=-800m");
    assert_list(qty_list_mul_ratio(out, requests, 4, 3, steps, QTY_ROUND_UP),
                "cpu=444m,memory=1366Mi,nvidia.com/gpu=2,x=-1333333334n");
    assert_list(qty_list_mul_ratio(out, list("cpu=1"), 1, 8, NULL, QTY_ROUND_EXACT), "cpu=125m");
    assert_list(qty_list_mul_ratio(out, requests, 1, 3, steps, QTY_ROUND_EXACT), "inexact");
    assert_list(qty_list_mul_ratio(out, requests, 1, 1, list("x=0"), QTY_ROUND_UP), "argument");
    assert_list(qty_list_mul_ratio(out, list(""), 1, 0, NULL, QTY_ROUND_UP), "division by zero");
    assert_list(qty_list_mul_ratio(out, list(""), 1, 1, NULL, -1), "argument");

    qty_list *both = list("cpu=300m,memory=1Gi");
    assert_ok(qty_list_mul_ratio(both, both, 3, 2, both, QTY_ROUND_UP));
    assert_string_equal(list_text(both), "cpu=600m,memory=2Gi");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(scaling_to_a_step_for_each_resource),
        ENTRY(sets_gets_and_removes),
        ENTRY(refuses_bad_names_and_amounts),
        ENTRY(names_are_bytes_in_byte_order),
        ENTRY(standard_resources_read_as_zero_where_absent),
        ENTRY(a_copy_is_independent),
        ENTRY(combines_over_the_names_of_both),
        ENTRY(transforms_each_amount),
        ENTRY(a_failure_at_the_last_name_changes_nothing),
        ENTRY(a_diff_is_by_stored_value),
        ENTRY(answers_questions),
        ENTRY(names_what_does_not_fit),
        ENTRY(counts_how_many_fit),
    };

    return run_in_both_forms(tests);
}
