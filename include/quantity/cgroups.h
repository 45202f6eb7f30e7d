/* The numbers that the kubelet and the container runtime derive from a pod. The rules at the top
 * of quantity.h apply. A pod must have its defaults, so give a template to
 * qty_pod_apply_defaults first. A negative amount is QTY_ERROR_ARGUMENT, and a call fails with
 * QTY_ERROR_OVERFLOW where Kubernetes' int64 would wrap around.
 */
#ifndef QUANTITY_CGROUPS_H
#define QUANTITY_CGROUPS_H

#include <quantity/pod.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Gives cgroup v1's `cpu.shares` for a cpu request: from 2 to 262,144. @since 1.1 */
QTY_API qty_status qty_cgroup_cpu_shares(const qty_quantity *cpu, int64_t *shares);

/** Gives the microseconds that a cpu limit may use in each `period`: at least 1,000, or 0 for no
    limit. The period is from 1,000 to 1,000,000 microseconds, and usually 100,000. @since 1.1 */
QTY_API qty_status qty_cgroup_cpu_quota(const qty_quantity *cpu, int64_t period, int64_t *quota);

enum {
    /** The formula of older runtimes, and of the kubelet for a pod's own cgroup, on which 1,024
        shares are 39. @since 1.1 */
    QTY_CGROUP_LINEAR_WEIGHT = 1
};

/** Gives cgroup v2's `cpu.weight`: from 1 to 10,000, or 0 (not set) for 0 shares. Without a flag it
    follows the curve of opencontainers/cgroups, on which 1,024 shares are 100. @since 1.1 */
QTY_API qty_status qty_cgroup_cpu_weight(int64_t shares, uint32_t flags, int64_t *weight);

/** Gives the values of the pod's own cgroup. `*quota` is as from qty_cgroup_cpu_quota, and
   `*memory` in bytes; each is 0 where the pod has no such limit. @since 1.1 */
QTY_API qty_status qty_cgroup_pod(const qty_pod *pod, int64_t period, int64_t *shares,
                                  int64_t *quota, int64_t *memory);

enum {
    /** The pod's priority class is system-node-critical. @since 1.1 */
    QTY_OOM_NODE_CRITICAL = 1
};

/** Gives `oom_score_adj` for the container at `index`, on a node whose memory `capacity` is above
    zero: from -997, which is killed last, to 1,000. @since 1.1 */
QTY_API qty_status qty_oom_score_adjustment(const qty_pod *pod, size_t index,
                                            const qty_quantity *capacity, uint32_t flags,
                                            int64_t *adjustment);

/**
 * Gives what a `resourceFieldRef` shows the container at `index`: the amount divided by `divisor`,
 * rounded up. A divisor that is NULL or zero is 1. `field` is `requests.` or `limits.`, and then
 * cpu, memory, ephemeral-storage or hugepages-*; any other is QTY_ERROR_NAME.
 *
 * A missing limit, except one for hugepages, is replaced by the pod-level limit, or else by the
 * node's `allocatable` amount. Where `allocatable` is NULL or lacks the resource, the value is 0.
 * @since 1.1
 */
QTY_API qty_status qty_downward_value(const qty_pod *pod, size_t index, const char *field,
                                      size_t field_length, const qty_quantity *divisor,
                                      const qty_list *allocatable, int64_t *value);

#ifdef __cplusplus
}
#endif

#endif
