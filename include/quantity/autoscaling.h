/* The replicas that a HorizontalPodAutoscaler wants. Its stabilization windows and rate policies
 * need a clock, and are left out. The rules at the top of quantity.h apply. Amounts count in
 * thousandths, and a call fails with QTY_ERROR_OVERFLOW where Kubernetes' integers would wrap
 * around.
 */
#ifndef QUANTITY_AUTOSCALING_H
#define QUANTITY_AUTOSCALING_H

#include <quantity/quantity.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The kind of a metric's target. @since 1.1 */
typedef int32_t qty_target_kind;
enum {
    /** `averageUtilization`: the pods' usage, as a whole percentage of their requests. */
    QTY_TARGET_UTILIZATION = 0,
    /** `averageValue` of a Resource or Pods metric: the mean of the pods' usage. */
    QTY_TARGET_AVERAGE_VALUE = 1,
    /** `value` of an Object or External metric. */
    QTY_TARGET_VALUE = 2,
    /** `averageValue` of an Object or External metric: its value divided by the replicas. */
    QTY_TARGET_VALUE_PER_REPLICA = 3
};

/** One metric of an autoscaler, and the pods of one reading of it. With several metrics, the
    largest answer counts. @since 1.1 */
typedef struct qty_autoscaler qty_autoscaler;

/** Makes an autoscaler without pods, to be released with qty_autoscaler_free. `target` is above
    zero. For a utilization it is a whole number, such as 80 for 80%. `max_replicas` is from 1 to
    INT32_MAX, and `min_replicas` from 0 to `max_replicas`. @since 1.1 */
QTY_API qty_status qty_autoscaler_new(qty_autoscaler **out, qty_target_kind kind,
                                      const qty_quantity *target, int64_t min_replicas,
                                      int64_t max_replicas);

/** Releases an autoscaler. NULL is allowed. @since 1.1 */
QTY_API void qty_autoscaler_free(qty_autoscaler *autoscaler);

/** Sets how far the metric may lie below and above its target, as a fraction of it, before the
    replicas change. Neither is negative; NULL is the default, 0.1. @since 1.1 */
QTY_API qty_status qty_autoscaler_set_tolerances(qty_autoscaler *autoscaler,
                                                 const qty_quantity *down, const qty_quantity *up);

enum {
    /** Set this if the pod is Pending. For cpu, also set it if the pod has a usage but is still
        starting. For QTY_TARGET_VALUE, also set it if the pod is not Ready. @since 1.1 */
    QTY_AUTOSCALER_UNREADY = 1
};

/**
 * Counts one pod; leave out those that have failed or are being deleted. `usage` is NULL where the
 * pod's metric is missing, and for an Object or External metric. `request` is that of the pod's
 * containers and sidecars together. Only QTY_TARGET_UTILIZATION reads it, and fails with
 * QTY_ERROR_ARGUMENT if it is NULL or negative. @since 1.1
 */
QTY_API qty_status qty_autoscaler_add_pod(qty_autoscaler *autoscaler, const qty_quantity *usage,
                                          const qty_quantity *request, uint32_t flags);

/**
 * Gives the replicas wanted in place of the `current` ones. `value` is the reading of an Object or
 * External metric, and otherwise NULL. If `current` is 0 the answer is 0, unless the minimum is 0
 * and there is a `value`. Where the autoscaler could not decide, as when no ready pod has a usage,
 * the status is QTY_ERROR_ARGUMENT. Fills `diagnosis` unless it is NULL. @since 1.1
 */
QTY_API qty_status qty_autoscaler_replicas(const qty_autoscaler *autoscaler, int64_t current,
                                           const qty_quantity *value, int64_t *replicas,
                                           qty_diagnosis *diagnosis);

#ifdef __cplusplus
}
#endif

#endif
