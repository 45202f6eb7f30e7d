/* What the downward API tells a container of its resources. */
#include <quantity/cgroups.h>

#include "kube/pod.h"
#include "node/units.h"

/** Whether `field` is `prefix` and more; if so, gives the rest. */
static bool has_prefix(const char *field, size_t length, const char *prefix, resource_name *rest)
{
    const size_t skipped = strlen(prefix);

    if (length <= skipped || memcmp(field, prefix, skipped) != 0)
        return false;
    *rest = name_of(field + skipped, length - skipped);
    return true;
}

static bool is_set(const qty_quantity *amount)
{
    return amount && !qty_is_zero(amount);
}

/** What bounds a container that has no limit of its own, or NULL. */
static const qty_quantity *outer_limit(const qty_pod *pod, const resource_name *name,
                                       const qty_list *allocatable)
{
    const qty_quantity *of_node = list_find(allocatable, name);
    const qty_quantity *of_pod = list_find(pod->lists[QTY_FIELD_LIMITS], name);

    return of_node && is_cpu_or_memory(name) && is_set(of_pod) ? of_pod : of_node;
}

qty_status qty_downward_value(const qty_pod *pod, size_t index, const char *field,
                              size_t field_length, const qty_quantity *divisor,
                              const qty_list *allocatable, int64_t *value)
{
    static const qty_quantity one = {.private_value = 1};
    resource_name name;
    int64_t units = 0, step = 0;
    const bool is_limit = has_prefix(field, field_length, "limits.", &name);

    if (index >= pod->count)
        return QTY_ERROR_ARGUMENT;
    if (!is_limit && !has_prefix(field, field_length, "requests.", &name))
        return QTY_ERROR_NAME;
    if (!is_pod_level_name(&name) && !name_is(&name, NAME("ephemeral-storage")))
        return QTY_ERROR_NAME;

    const qty_pod_field list = is_limit ? QTY_FIELD_LIMITS : QTY_FIELD_REQUESTS;
    const qty_quantity *amount = list_find(pod->containers[index].lists[list], &name);
    if (is_limit && !is_set(amount) && !is_hugepages(&name))
        amount = outer_limit(pod, &name, allocatable);

    qty_status status = count_units(amount, counting_scale(&name), &units);
    if (status == QTY_OK)
        status = count_units(is_set(divisor) ? divisor : &one, counting_scale(&name), &step);
    /* The kubelet divides doubles, which shows past 2^53. */
    return status == QTY_OK ? ceiling_of((double)units / (double)step, value) : status;
}
