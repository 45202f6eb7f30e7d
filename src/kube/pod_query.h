/* What a call asks of a pod's totals. pod_totals.c holds the rule, and pod_explain.c uses it too.
 */
#ifndef KUBE_POD_QUERY_H
#define KUBE_POD_QUERY_H

#include "kube/pod.h"
#include "kube/tally.h"

enum { POD_FLAGS = 2 * QTY_POD_SCHEDULER_DEFAULTS - 1 };

/** In place of a qty_pod_field: the view in which each container has its largest size. */
enum { LARGEST_SIZES = -1 };

typedef struct {
    const qty_pod *pod;
    qty_pod_field spec; /**< QTY_FIELD_REQUESTS or QTY_FIELD_LIMITS. */
    uint32_t flags;
    const qty_list *missing;
    size_t containers; /**< With the removed ones, where they count. */
    qty_status status;

    /** The resources being totalled: all of the pod's, or `single`. Their keys differ. */
    const table_entry *names;
    size_t count;
    /** With `has_default`, its amount is what a container without it counts, and is borrowed. */
    table_entry single;
    bool has_default;
    table_entry *largest;   /**< Room for one container's LARGEST_SIZES, which are borrowed. */
    bool is_from_pod_level; /**< The pod level has replaced the containers' total of `single`. */
} query;

static inline bool has_flags(const query *q, uint32_t flags)
{
    return (q->flags & flags) == flags;
}

static inline bool is_of_limits(const query *q)
{
    return q->spec == QTY_FIELD_LIMITS;
}

static inline qty_pod_field actuated_field(const query *q)
{
    return is_of_limits(q) ? QTY_FIELD_ACTUATED_LIMITS : QTY_FIELD_ACTUATED_REQUESTS;
}

static inline void start_query(query *q, const qty_pod *pod, qty_pod_field spec,
                               const qty_list *missing, uint32_t flags)
{
    const uint32_t for_requests = QTY_POD_SKIP_CONTAINERS | QTY_POD_SCHEDULER_DEFAULTS;

    q->pod = pod;
    q->spec = spec;
    q->flags = is_of_limits(q) ? flags & ~for_requests : flags;
    q->missing = missing;
    q->containers = pod->count + (pod_follows(pod, COUNTS_EXTRA_STATUS) ? pod->removed : 0);
    q->status = flags & ~(uint32_t)POD_FLAGS ? QTY_ERROR_ARGUMENT : QTY_OK;
}

/** An infeasible resize will never be applied, so its spec holds nothing. */
static inline bool counts_spec(const query *q)
{
    return !(UNLIKELY(q->pod->resize_infeasible) && has_flags(q, QTY_POD_USE_STATUS));
}

/** A container's list in one view. A status that lacks a list falls back to the one before. */
static inline const qty_list *container_list(const query *q, const container *c, qty_pod_field view)
{
    const qty_list *list = c->lists[view];

    if (!list && view == QTY_FIELD_ACTUATED_REQUESTS)
        list = c->lists[QTY_FIELD_ALLOCATED];
    return !list && counts_spec(q) ? c->lists[q->spec] : list;
}

/** Whether a container's status can add to its largest size. */
static inline bool has_sizes(const container *c)
{
    return c->kind != QTY_CONTAINER_INIT &&
           (c->traits & HAS_STATUS_RESOURCES || c->lists[QTY_FIELD_ACTUATED_REQUESTS] ||
            c->lists[QTY_FIELD_ACTUATED_LIMITS]);
}

/** Whether the pod's own status stands in for its containers'. */
static inline bool has_pod_status(const query *q)
{
    qty_list *const *lists = q->pod->lists;

    return has_flags(q, QTY_POD_USE_STATUS | QTY_POD_USE_POD_STATUS) &&
           !pod_follows(q->pod, TOTALS_LARGEST_SIZES) &&
           (is_of_limits(q) ? lists[QTY_FIELD_ACTUATED_LIMITS] != NULL
                            : lists[QTY_FIELD_ACTUATED_REQUESTS] && lists[QTY_FIELD_ALLOCATED]);
}

/** NULL if there is none. A limit of zero is no limit, and overhead must not turn it into one. */
static inline const qty_quantity *overhead_on(const query *q, const resource_name *name,
                                              const tally *total)
{
    const qty_quantity *overhead = list_find(q->pod->lists[QTY_FIELD_OVERHEAD], name);

    if (!overhead || has_flags(q, QTY_POD_EXCLUDE_OVERHEAD) || is_limit_only(q->pod, name))
        return NULL;
    return is_of_limits(q) && qty_is_zero(&total->amount) ? NULL : overhead;
}

/** One resource's total before overhead. */
tally qty_pod_total_of(query *q, const resource_name *name);

/** One resource in a list of the pod's own status. */
tally qty_pod_status_total(query *q, qty_pod_field view, const resource_name *name);

/* Each of these steps changes `totals`, which has a tally for each name of the query. */
void qty_add_claimed(query *q, tally *totals);
void qty_leave_out_unbounded(query *q, tally *totals);
void qty_apply_pod_level(query *q, tally *totals);

#endif
