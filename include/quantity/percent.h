/* Integer-or-percent values, and the disruption budgets and rollouts that use them. The rules at
 * the top of quantity.h apply. */
#ifndef QUANTITY_PERCENT_H
#define QUANTITY_PERCENT_H

#include <quantity/quantity.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A count (`{3, 0}`), or a whole percentage of some total (`{25, 1}`). It owns nothing. */
typedef struct qty_int_or_percent {
    int32_t value;
    int32_t is_percent;
} qty_int_or_percent;

enum {
    /** Also reads a bare integer, as typed on a command line. In an API object the string "1" is
        an error. */
    QTY_PERCENT_ALLOW_INTEGER = 0x1000
};

/** Parses an optional sign, digits and `%`. Fails with QTY_ERROR_SYNTAX, or with
    QTY_ERROR_OVERFLOW past an int32. */
QTY_API qty_status qty_percent_parse(qty_int_or_percent *out, const char *text, size_t length,
                                     uint32_t flags);

/** Gives a count as it is, and a percentage of `total` rounded to an integer. On
    QTY_ERROR_OVERFLOW, `*count` is INT64_MIN or INT64_MAX. */
QTY_API qty_status qty_percent_scale(const qty_int_or_percent *value, int64_t total,
                                     qty_rounding rounding, int64_t *count);

/** The field that a PodDisruptionBudget sets. */
typedef int32_t qty_budget_field;
enum { QTY_BUDGET_MIN_AVAILABLE = 0, QTY_BUDGET_MAX_UNAVAILABLE = 1 };

/** The status of a PodDisruptionBudget. */
typedef struct qty_budget {
    int64_t desired_healthy;     /**< Pods that must stay healthy. */
    int64_t disruptions_allowed; /**< Pods that may be evicted now. */
    int32_t blocks_drain;  /**< 1 if there are pods, and none may go even if all are healthy. */
    int32_t allows_outage; /**< 1 if there are pods, and all may go at once. */
} qty_budget;

/** Computes a budget over `expected` pods, of which `healthy` are ready. A negative argument, or
    more than 100%, is QTY_ERROR_ARGUMENT. */
QTY_API qty_status qty_budget_status(qty_budget *out, qty_budget_field field,
                                     const qty_int_or_percent *value, int64_t expected,
                                     int64_t healthy);

/** The bounds of a Deployment's rolling update, in pods. */
typedef struct qty_rollout {
    int64_t surge;       /**< Pods above the replicas. */
    int64_t unavailable; /**< Replicas that may be down. */
    int64_t peak;        /**< The most that exist at once. */
    int64_t floor;       /**< The fewest that are available. */
} qty_rollout;

/** Computes a rollout; a NULL value is the default, 25%. A negative argument, or more than 100%
    unavailable, is QTY_ERROR_ARGUMENT. Fails with QTY_ERROR_OVERFLOW. */
QTY_API qty_status qty_rollout_bounds(qty_rollout *out, const qty_int_or_percent *max_surge,
                                      const qty_int_or_percent *max_unavailable, int64_t replicas);

#ifdef __cplusplus
}
#endif

#endif
