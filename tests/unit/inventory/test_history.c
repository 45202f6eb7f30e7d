/* However an inventory came to hold its objects, it answers as a new one that is given them. */
#include "inventory/history.h"
#include "support/support.h"

static uint64_t state_of_draws;
static size_t failures;

static uint8_t draw(void)
{
    state_of_draws = state_of_draws * UINT64_C(6364136223846793005) + 1;
    return (uint8_t)(state_of_draws >> 56);
}

static size_t run_seeds(uint64_t count, size_t size, disturber *disturb)
{
    uint8_t bytes[2048];
    size_t comparisons = 0;

    for (uint64_t seed = 1; seed <= count; seed++) {
        state_of_draws = seed;
        for (size_t i = 0; i < size; i++)
            bytes[i] = draw();
        comparisons += live_through_history((choices){bytes, size}, disturb);
    }
    return comparisons;
}

TEST(changes_and_their_order_leave_no_trace)
{
    assert_true(run_seeds(25, 2048, NULL) > 250);
}

static void fail_some_allocation(bool is_before)
{
    if (is_before)
        fail_allocation(1 + draw() % (draw() % 4 ? 30 : 255));
    else
        failures += stop_failing();
}

TEST(a_failed_allocation_leaves_no_trace)
{
    run_seeds(12, 600, fail_some_allocation);
    assert_true(failures > 300);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENTRY(changes_and_their_order_leave_no_trace),
        ENTRY(a_failed_allocation_leaves_no_trace),
    };

    return run_all(tests);
}
