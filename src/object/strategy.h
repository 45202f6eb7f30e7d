/* How a workload replaces its pods. */
#ifndef OBJECT_STRATEGY_H
#define OBJECT_STRATEGY_H

#include "object/kinds.h"

typedef enum {
    REPLACE_NONE,     /**< Pods that are there stay as they are. */
    REPLACE_ROLLING,  /**< Within `max_surge` and `max_unavailable`. */
    REPLACE_AT_ONCE,  /**< All old pods go before the new ones come. */
    REPLACE_IN_ORDER, /**< Each pod from `partition` up goes before its successor comes. */
    REPLACE_BY_NODE,  /**< On each node, the new pod comes first if there is a `max_surge`. */
    REPLACE_BY_WEIGHT /**< Each version has the pods for its share of the traffic. */
} replacement;

typedef struct {
    replacement method;
    qty_int_or_percent max_surge, max_unavailable;
    int32_t partition;
    /** In the largest jump in traffic, the percentages that both versions must be ready for. */
    uint8_t old_weight, new_weight;
    bool is_paused;
} strategy;

/** Reads and validates that of a workload of this kind. */
strategy qty_read_strategy(const kind_rules *rules, const field *root);

#endif
