/* Long lists. The cost of building one is held to n log n by the depth of its tree, not by time. */
#include "list/list.h"
#include "support/support.h"

enum { COUNT = 100000, NAME_SIZE = 32 };

typedef size_t order(size_t step);

static size_t rising(size_t step)
{
    return step;
}

static size_t falling(size_t step)
{
    return COUNT - 1 - step;
}

static size_t inward(size_t step)
{
    return step % 2 ? falling(step / 2) : step / 2;
}

static size_t scattered(size_t step)
{
    return (size_t)(step * UINT64_C(61803) % COUNT);
}

static const char *name_for(size_t number)
{
    static char name[NAME_SIZE];

    snprintf(name, sizeof name, "example.com/%06zu", number);
    return name;
}

static void set_number(qty_list *amounts, size_t number)
{
    const char *name = name_for(number);

    assert_ok(qty_list_set_text(amounts, TEXT(name), TEXT(strchr(name, '/') + 1)));
}

static int remove_number(qty_list *amounts, size_t number)
{
    const char *name = name_for(number);

    return qty_list_remove(amounts, TEXT(name));
}

static size_t depth_below(const table *t, size_t node)
{
    if (node >= t->count)
        return 0;

    const size_t left = depth_below(t, table_nodes(t)[node].children[0]);
    const size_t right = depth_below(t, table_nodes(t)[node].children[1]);
    return 1 + (left > right ? left : right);
}

static void assert_shallow(const qty_list *amounts)
{
    const table *t = &amounts->contents;
    size_t bits = 0;

    while (t->count >> bits)
        bits++;
    if (t->is_tree)
        assert_in_range(depth_below(t, t->root), 0, bits * 5 / 2);
}

/** Asserts that the list has every `stride`th name, in order, each with `factor` times its number.
 */
static void assert_numbered(const qty_list *amounts, size_t stride, int64_t factor)
{
    assert_int_equal(qty_list_count(amounts), COUNT / stride);
    assert_shallow(amounts);
    for (size_t number = 0; number < COUNT; number += stride) {
        const char *name = NULL;
        const qty_quantity *amount = qty_list_at(amounts, number / stride, &name, NULL);

        assert_string_equal(name, name_for(number));
        assert_ptr_equal(qty_list_get(amounts, TEXT(name)), amount);
        assert_int_equal(qty_cmp_int64(amount, factor * (int64_t)number), 0);
    }
}

TEST(builds_and_thins_in_any_order)
{
    static order *const orders[] = {rising, falling, inward, scattered};

    foreach (i, orders) {
        qty_list *amounts = list("");

        for (size_t step = 0; step < COUNT; step++)
            set_number(amounts, orders[i](step));
        assert_int_equal(amounts->contents.is_tree, orders[i] != rising);
        assert_numbered(amounts, 1, 1);
        for (size_t step = 0; step < COUNT; step++)
            if (orders[i](step) % 10 != 0)
                assert_true(remove_number(amounts, orders[i](step)));
        assert_numbered(amounts, 10, 1);
        release_objects();
    }
}

TEST(merges_long_lists_and_many_short_ones)
{
    qty_list *total = list(""), *part = list(""), *sum = list("");

    for (size_t step = 0; step < COUNT; step++) {
        qty_list_clear(part);
        set_number(part, scattered(step));
        assert_ok(qty_list_add(total, total, part));
    }
    assert_ok(qty_list_add(sum, total, total));
    assert_ok(qty_list_add(total, total, sum));
    assert_numbered(total, 1, 3);
}

TEST(parses_a_long_list)
{
    char *text = scratch((size_t)COUNT * NAME_SIZE), *end = text;

    for (size_t step = 0; step < COUNT; step++)
        end += sprintf(end, ",%s=%zu", name_for(falling(step)), falling(step));
    assert_numbered(list(text + 1), 1, 1);
}

TEST(agrees_with_an_array_under_seeded_changes)
{
    enum { NAMES = 200 };
    bool present[NAMES] = {false};
    qty_list *amounts = list("");
    uint64_t seed = 1;

    for (size_t round = 0; round < 120; round++) {
        const size_t share_removed = random_below(&seed, 5);
        size_t index = 0;

        for (size_t change = random_below(&seed, (size_t)4 * NAMES); change > 0; change--) {
            const size_t number = random_below(&seed, NAMES);
            const bool keep = random_below(&seed, 4) >= share_removed;

            if (keep)
                set_number(amounts, number);
            else
                assert_int_equal(remove_number(amounts, number), present[number]);
            present[number] = keep;
        }
        for (int64_t number = 0; number < NAMES; number++)
            if (present[number])
                assert_int_equal(qty_cmp_int64(qty_list_at(amounts, index++, NULL, NULL), number),
                                 0);
        assert_int_equal(qty_list_count(amounts), index);
        assert_shallow(amounts);
        if (round % 3 == 0)
            assert_ok(qty_list_copy(amounts, amounts));
    }
}

TEST(the_memory_of_removed_names_is_used_again)
{
    qty_list *amounts = list("cpu=1");

    take_largest_allocation();
    for (size_t number = 0; number < 10000; number++) {
        set_number(amounts, number);
        assert_true(remove_number(amounts, number));
    }
    assert_in_range(take_largest_allocation(), 0, 1024);
}

/* A walk over the whole total would fill its draft. */
TEST(a_running_total_visits_only_the_part_on_either_side)
{
    static qty_status (*const operations[])(qty_list *, const qty_list *, const qty_list *) = {
        qty_list_add, qty_list_max, qty_list_min};
    const qty_list *part = list("example.com/000007=1Ki,new=1");

    foreach (i, operations) {
        qty_list *total = list(""), *expected = list("");

        for (size_t number = 0; number < 1000; number++)
            set_number(total, number);
        assert_ok(operations[i](expected, part, total));
        assert_ok(operations[i](total, part, total));
        assert_string_equal(list_text(total), list_text(expected));
        assert_ok(operations[i](total, total, part));
        assert_in_range(total->draft.capacity, 0, 4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(builds_and_thins_in_any_order),
        ENTRY(merges_long_lists_and_many_short_ones),
        ENTRY(parses_a_long_list),
        ENTRY(agrees_with_an_array_under_seeded_changes),
        ENTRY(the_memory_of_removed_names_is_used_again),
        ENTRY(a_running_total_visits_only_the_part_on_either_side),
    };

    return run_all(tests);
}
