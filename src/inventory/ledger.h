/* What the objects of a namespace use, under the keys of quotas. It is summed once, for each set of
 * objects that no scope can tell apart, so a quota only adds up a few accounts. */
#ifndef INVENTORY_LEDGER_H
#define INVENTORY_LEDGER_H

#include "inventory/contents.h"

typedef enum {
    SUM_WHOLE,  /**< All that is in the input, for a key that the cluster has not counted. */
    SUM_CHANGE, /**< What the input adds to a live count, less what it takes away. */
    SUM_ADDED,  /**< The same, without what it takes away. */
    SUM_SURGE,  /**< More during rollouts. */
    SUM_GROWTH, /**< More at the autoscalers' maximums. */
    SUM_SPARE,  /**< What a live count holds for pods beyond their controllers' replicas. */
    SUM_KINDS
} sum_kind;

typedef struct {
    scope_facts facts;
    qty_list sums[SUM_KINDS];
    /** An object that uses more than the sums say: a new one, and a live one. */
    const object *new_doubt, *live_doubt;
} account;

/** All zeros is empty. */
typedef struct {
    VECTOR(account) accounts;
    qty_list made;            /**< The `count/` keys to which controllers will add. */
    bool lacks_storage_class; /**< A new claim will get a default that is not in the input. */
} ledger;

/** Fills one all-zero ledger for each namespace. Those without a quota stay empty. */
void qty_fill_ledgers(report *r, ledger *ledgers, const qty_inventory *all);

void qty_ledger_release(ledger *book);

#endif
