/* cpu shares and quotas, and the values of a pod's own cgroup. */
#include <quantity/cgroups.h>

#include "kube/pod.h"
#include "node/cgroup.h"
#include "node/units.h"

enum { MILLICORES = 1000, SHARES_PER_CPU = 1024 };

/** In microseconds. */
enum { MIN_QUOTA = 1000, MIN_PERIOD = 1000, MAX_PERIOD = 1000000 };

/** Gives `cpu * per_cpu`, truncated. */
static qty_status scale_cpu(const qty_quantity *cpu, int64_t per_cpu, int64_t *result)
{
    int64_t millicores = 0, product = 0;
    const qty_status status = count_units(cpu, MILLI_SCALE, &millicores);

    if (status != QTY_OK)
        return status;
    if (__builtin_mul_overflow(millicores, per_cpu, &product))
        return QTY_ERROR_OVERFLOW;
    *result = product / MILLICORES;
    return QTY_OK;
}

qty_status qty_cgroup_cpu_shares(const qty_quantity *cpu, int64_t *shares)
{
    int64_t scaled = 0;
    const qty_status status = scale_cpu(cpu, SHARES_PER_CPU, &scaled);

    if (status == QTY_OK)
        *shares = scaled < MIN_SHARES ? MIN_SHARES : scaled > MAX_SHARES ? MAX_SHARES : scaled;
    return status;
}

qty_status qty_cgroup_cpu_quota(const qty_quantity *cpu, int64_t period, int64_t *quota)
{
    int64_t scaled = 0;

    if (period < MIN_PERIOD || period > MAX_PERIOD)
        return QTY_ERROR_ARGUMENT;

    const qty_status status = scale_cpu(cpu, period, &scaled);
    if (status == QTY_OK)
        *quota = scaled > 0 && scaled < MIN_QUOTA ? MIN_QUOTA : scaled;
    return status;
}

static bool sets_limit(qty_list *const *lists, const resource_name *name)
{
    const qty_quantity *limit = list_find(lists[QTY_FIELD_LIMITS], name);

    return limit && !qty_is_zero(limit);
}

static bool limits_every_container(const qty_pod *pod, const resource_name *name)
{
    bool is_inherited = false;

    for (size_t i = 0; i < pod->count; i++) {
        const container *c = &pod->containers[i];

        if (!sets_limit(c->lists, name) && (c->kind == QTY_CONTAINER_APP || !is_inherited))
            return false;
        is_inherited |=
            c->kind == QTY_CONTAINER_SIDECAR && pod_follows(pod, SIDECARS_LIMIT_INIT_CONTAINERS);
    }
    return true;
}

/** The total of `limits` for a resource, if the pod level or every container sets it; else 0. */
static const qty_quantity *enforced(const qty_pod *pod, const qty_list *limits, resource_name name)
{
    static const qty_quantity none = {0};
    const qty_quantity *total = list_find(limits, &name);
    const bool is_set =
        (has_pod_level(pod) && sets_limit(pod->lists, &name)) || limits_every_container(pod, &name);

    return total && is_set ? total : &none;
}

qty_status qty_cgroup_pod(const qty_pod *pod, int64_t period, int64_t *shares, int64_t *quota,
                          int64_t *memory)
{
    qty_list requests = {0}, limits = {0};
    int64_t pod_shares = 0, pod_quota = 0, pod_memory = 0;
    qty_status status = qty_pod_requests(&requests, pod, NULL, 0);

    if (status == QTY_OK)
        status = qty_pod_limits(&limits, pod, 0);
    if (status == QTY_OK && (qty_list_has_negative(&requests) || qty_list_has_negative(&limits)))
        status = QTY_ERROR_ARGUMENT;
    /* A BestEffort pod gets nothing, not even for its overhead. */
    if (qty_pod_qos(pod) == QTY_QOS_BEST_EFFORT) {
        qty_list_clear(&requests);
        qty_list_clear(&limits);
    }
    if (status == QTY_OK)
        status = qty_cgroup_cpu_shares(qty_list_cpu(&requests), &pod_shares);
    if (status == QTY_OK)
        status = qty_cgroup_cpu_quota(enforced(pod, &limits, NAME("cpu")), period, &pod_quota);
    if (status == QTY_OK)
        status = count_units(enforced(pod, &limits, NAME("memory")), 0, &pod_memory);
    list_release(&requests);
    list_release(&limits);
    if (status == QTY_OK) {
        *shares = pod_shares;
        *quota = pod_quota;
        *memory = pod_memory;
    }
    return status;
}
