/* One resource's total while it is being worked out, with what set it. */
#ifndef KUBE_TALLY_H
#define KUBE_TALLY_H

#include <quantity/pod.h>

#include "number/storage.h"

/** All zeros is a resource that nothing names, which differs from an amount of zero. */
typedef struct {
    qty_quantity amount;
    qty_source source;
    uint32_t container;
} tally;

static inline bool is_named(const tally *t)
{
    return t->source != QTY_SOURCE_NONE;
}

static inline void tally_clear(tally *t)
{
    store(&t->amount, (qty_quantity){0});
    *t = (tally){0};
}

/** The first failure stays in `*status`. */
static inline void keep_failure(qty_status *status, qty_status latest)
{
    if (*status == QTY_OK)
        *status = latest;
}

/** A tally that starts at `amount`. */
static ALWAYS_INLINE tally tally_of(const qty_quantity *amount, qty_source source,
                                    qty_status *status)
{
    qty_quantity copy = {0};

    if (UNLIKELY(!is_inline(amount))) {
        keep_failure(status, qty_copy(&copy, amount));
        return (tally){copy, source, 0};
    }
    return (tally){*amount, source, 0};
}

/** As qty_add, without the cost of a call, or a branch on whether the tally is still zero. */
static ALWAYS_INLINE void tally_add(tally *t, const qty_quantity *amount, qty_source source,
                                    qty_status *status)
{
    const int64_amount so_far = amount_of(&t->amount);
    const uint64_t format = choose(so_far.value == 0, (uint32_t)inline_format_of(amount),
                                   (uint32_t)inline_format_of(&t->amount));
    int64_amount sum;

    t->source = source;
    if (UNLIKELY(!both_inline(&t->amount, amount) || so_far.scale > MAX_SAFE_SCALE ||
                 !int64_amount_add(&sum, so_far, amount_of(amount), false)))
        keep_failure(status, qty_add(&t->amount, &t->amount, amount));
    else
        t->amount = inline_quantity(sum, (qty_format)format);
}

static ALWAYS_INLINE bool is_larger(const qty_quantity *a, const qty_quantity *b)
{
    return (UNLIKELY(!both_inline(a, b)) ? qty_cmp(a, b)
                                         : int64_amount_cmp(amount_of(a), amount_of(b))) > 0;
}

/** Leaves the larger of the two in `t`, which wins a tie. `rival` is used up. */
static ALWAYS_INLINE void tally_keep_larger(tally *t, tally *rival)
{
    if (is_named(rival) && (!is_named(t) || is_larger(&rival->amount, &t->amount))) {
        tally_clear(t);
        *t = *rival;
    } else {
        tally_clear(rival);
    }
}

#endif
