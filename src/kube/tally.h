/* One resource's total while it is being worked out, with what set it. */
#ifndef KUBE_TALLY_H
#define KUBE_TALLY_H

#include <quantity/pod.h>

#include "number/storage.h"

/** All zeros is a resource that nothing names, which differs from an amount of zero. */
typedef struct {
    qty_quantity amount;
    qty_source source;
    size_t container;
} tally;

static inline bool is_named(const tally *t)
{
    return t->source != QTY_SOURCE_NONE;
}

/** NULL if nothing names the resource. */
static inline const qty_quantity *tally_amount(const tally *t)
{
    return is_named(t) ? &t->amount : NULL;
}

static inline void tally_clear(tally *t)
{
    store(&t->amount, (qty_quantity){0});
    *t = (tally){0};
}

/** Adds `amount`, unless it is NULL. The first failure stays in `*status`. */
static inline void tally_add(tally *t, const qty_quantity *amount, qty_source source,
                             qty_status *status)
{
    if (!amount || *status != QTY_OK)
        return;
    if (!is_named(t) && is_inline(amount))
        t->amount = *amount;
    else
        *status = qty_add(&t->amount, &t->amount, amount);
    t->source = source;
}

/** Leaves the larger of the two in `t`, which wins a tie, and clears `rival`. */
static inline void tally_keep_larger(tally *t, tally *rival)
{
    if (is_named(rival) && (!is_named(t) || qty_cmp(&rival->amount, &t->amount) > 0)) {
        const tally beaten = *t;

        *t = *rival;
        *rival = beaten;
    }
    tally_clear(rival);
}

#endif
