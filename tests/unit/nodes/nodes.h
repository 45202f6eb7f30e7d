/* What the tests of nodes, cgroups and autoscaling share. */
#ifndef NODES_NODES_H
#define NODES_NODES_H

#include <quantity/autoscaling.h>
#include <quantity/cgroups.h>
#include <quantity/nodes.h>

#include "support/support.h"

#define WIDE "12345678901234567890123"

/** Runs `setup` and then `call`, with each of the call's allocations failing in turn. A failure
   must be reported, and leave the text `state` as it was. */
#define assert_survives_failures(setup, call, state)                                               \
    for (size_t nth = 1;; nth++) {                                                                 \
        setup;                                                                                     \
        const char *before = (state);                                                              \
        fail_allocation(nth);                                                                      \
        const qty_status outcome = (call);                                                         \
        if (!stop_failing()) {                                                                     \
            assert_true(nth > 1 && outcome == QTY_OK);                                             \
            break;                                                                                 \
        }                                                                                          \
        assert_status(outcome, "memory");                                                          \
        assert_string_equal(state, before);                                                        \
    }

static inline void release_node(void *node)
{
    qty_node_free(node);
}

static inline qty_node *node_of(const char *allocatable)
{
    qty_node *node = NULL;

    assert_ok(qty_node_new(&node, list(allocatable)));
    return own(node, release_node);
}

/** NULL for `-`. */
static inline const qty_quantity *optional(const char *text)
{
    return strcmp(text, "-") == 0 ? NULL : q(text);
}

/** Ends `*text` at its next `separator`, and returns the part before that. */
static inline char *next_part(char **text, char separator)
{
    char *part = *text, *end = strchr(part, separator);

    *text = end ? end + 1 : part + strlen(part);
    if (end)
        *end = '\0';
    return part;
}

static inline void release_autoscaler(void *autoscaler)
{
    qty_autoscaler_free(autoscaler);
}

/** `pods` are parted by spaces, each as `usage/request/flags`. */
static inline qty_autoscaler *autoscaler_of(qty_target_kind kind, const char *target, int64_t min,
                                            int64_t max, const char *pods)
{
    qty_autoscaler *autoscaler = NULL;

    assert_ok(qty_autoscaler_new(&autoscaler, kind, q(target), min, max));
    own(autoscaler, release_autoscaler);
    for (char *rest = (char *)printed("%s", pods); *rest;) {
        const qty_quantity *usage = optional(next_part(&rest, '/'));
        const qty_quantity *request = optional(next_part(&rest, '/'));

        assert_ok(
            qty_autoscaler_add_pod(autoscaler, usage, request, *next_part(&rest, ' ') == '1'));
    }
    return autoscaler;
}

/** Shares, quota and memory, or the word for the failure. */
static inline const char *cgroup_text(const qty_pod *stored, int64_t period)
{
    int64_t shares = -1, quota = -1, memory = -1;
    const qty_status status = qty_cgroup_pod(stored, period, &shares, &quota, &memory);

    if (status == QTY_OK)
        return printed("%lld %lld %lld", (long long)shares, (long long)quota, (long long)memory);
    assert_true(shares == -1 && quota == -1 && memory == -1);
    return status_word(status);
}

#endif
