/* A pod's effective requests and limits, one resource at a time. */
#include "kube/pod.h"
#include "kube/tally.h"

enum { POD_FLAGS = 2 * QTY_POD_SCHEDULER_DEFAULTS - 1, MAX_VIEWS = 3 };

/** What a call asks of a pod, and the resource that it has come to. */
typedef struct {
    const qty_pod *pod;
    bool of_limits;
    uint32_t flags;
    const qty_list *missing;
    /** The lists to total apart, of which the largest total counts. */
    qty_pod_field views[MAX_VIEWS];
    size_t view_count;
    bool has_pod_level;
    /** The pod's own status stands in for its containers'. */
    bool has_pod_status;

    const resource_name *name;
    const qty_quantity *if_missing;
    qty_status status;
} query;

static bool has_flags(const query *q, uint32_t flags)
{
    return (q->flags & flags) == flags;
}

static qty_pod_field spec_field(const query *q)
{
    return q->of_limits ? QTY_FIELD_LIMITS : QTY_FIELD_REQUESTS;
}

static bool uses_pod_status(const query *q)
{
    return has_flags(q, QTY_POD_USE_STATUS | QTY_POD_USE_POD_STATUS);
}

/** An infeasible resize will never be applied, so its spec holds nothing. */
static bool counts_spec(const query *q)
{
    return !(has_flags(q, QTY_POD_USE_STATUS) && q->pod->resize_infeasible);
}

static void start_query(query *q, const qty_pod *pod, bool of_limits, const qty_list *missing,
                        uint32_t flags)
{
    qty_list *const *lists = pod->lists;

    *q = (query){.pod = pod, .of_limits = of_limits, .flags = flags, .missing = missing};
    q->status = flags & ~(uint32_t)POD_FLAGS ? QTY_ERROR_ARGUMENT : QTY_OK;
    if (of_limits)
        q->flags &= ~(uint32_t)(QTY_POD_SKIP_CONTAINERS | QTY_POD_SCHEDULER_DEFAULTS);
    if (counts_spec(q))
        q->views[q->view_count++] = spec_field(q);
    if (has_flags(q, QTY_POD_USE_STATUS))
        q->views[q->view_count++] =
            of_limits ? QTY_FIELD_ACTUATED_LIMITS : QTY_FIELD_ACTUATED_REQUESTS;
    if (has_flags(q, QTY_POD_USE_STATUS) && !of_limits)
        q->views[q->view_count++] = QTY_FIELD_ALLOCATED;
    q->has_pod_level = !has_flags(q, QTY_POD_SKIP_POD_LEVEL) &&
                       (is_pod_level_set(pod, QTY_FIELD_REQUESTS) ||
                        (of_limits && is_pod_level_set(pod, QTY_FIELD_LIMITS)));
    q->has_pod_status = uses_pod_status(q) && (of_limits ? lists[QTY_FIELD_ACTUATED_LIMITS] != NULL
                                                         : lists[QTY_FIELD_ACTUATED_REQUESTS] &&
                                                               lists[QTY_FIELD_ALLOCATED]);
}

static void turn_to(query *q, const resource_name *name)
{
    static const qty_quantity cpu = {100, MILLI_SCALE, QTY_DECIMAL_SI};
    static const qty_quantity memory = {200 << 20, 0, QTY_BINARY_SI};

    q->name = name;
    q->if_missing = list_find(q->missing, name);
    if (!q->if_missing && has_flags(q, QTY_POD_SCHEDULER_DEFAULTS) && is_cpu_or_memory(name))
        q->if_missing = name_is(name, NAME("cpu")) ? &cpu : &memory;
}

/** A container's amount in one view. A status that lacks a list falls back to the one before. */
static const qty_quantity *container_amount(const query *q, const container *c, qty_pod_field view)
{
    const qty_list *list = c->lists[view];

    if (!list && view == QTY_FIELD_ACTUATED_REQUESTS)
        list = c->lists[QTY_FIELD_ALLOCATED];
    if (!list && counts_spec(q))
        list = c->lists[spec_field(q)];

    const qty_quantity *amount = list_find(list, q->name);
    return amount ? amount : q->if_missing;
}

/** The steady state, or the most that is needed while an init container runs. */
static tally containers_total(query *q, qty_pod_field view)
{
    tally steady = {0}, sidecars = {0}, peak = {0};

    for (size_t i = 0; i < q->pod->count; i++) {
        const container *c = &q->pod->containers[i];
        const qty_quantity *amount = container_amount(q, c, view);
        tally starting = {.container = i};

        if (c->kind == QTY_CONTAINER_APP) {
            tally_add(&steady, amount, QTY_SOURCE_STEADY_STATE, &q->status);
            continue;
        }
        tally_add(c->kind == QTY_CONTAINER_SIDECAR ? &sidecars : &starting, amount,
                  QTY_SOURCE_INIT_CONTAINER, &q->status);
        tally_add(&starting, tally_amount(&sidecars), QTY_SOURCE_INIT_CONTAINER, &q->status);
        tally_keep_larger(&peak, &starting);
    }
    tally_add(&steady, tally_amount(&sidecars), QTY_SOURCE_STEADY_STATE, &q->status);
    tally_clear(&sidecars);
    tally_keep_larger(&steady, &peak);
    return steady;
}

static tally pod_list_total(query *q, qty_pod_field view)
{
    tally total = {0};

    tally_add(&total, list_find(q->pod->lists[view], q->name), QTY_SOURCE_POD_LEVEL, &q->status);
    return total;
}

static bool is_pod_status_view(const query *q, qty_pod_field view)
{
    return q->has_pod_status && view != spec_field(q);
}

/** What the pod level puts in the place of the containers' total, if anything. */
static tally pod_level_total(query *q)
{
    qty_list *const *lists = q->pod->lists;
    tally total = {0};

    if (!q->has_pod_level || !is_pod_level_name(q->name))
        return total;
    if (!uses_pod_status(q) ||
        !(lists[QTY_FIELD_ACTUATED_REQUESTS] || lists[QTY_FIELD_ACTUATED_LIMITS]))
        return pod_list_total(q, spec_field(q));
    for (size_t i = 0; i < q->view_count; i++) {
        tally view = pod_list_total(q, q->views[i]);

        tally_keep_larger(&total, &view);
    }
    return total;
}

static tally total_before_overhead(query *q)
{
    tally total = pod_level_total(q);

    if (is_named(&total) || has_flags(q, QTY_POD_SKIP_CONTAINERS))
        return total;
    for (size_t i = 0; i < q->view_count; i++) {
        tally view = is_pod_status_view(q, q->views[i]) ? pod_list_total(q, q->views[i])
                                                        : containers_total(q, q->views[i]);

        tally_keep_larger(&total, &view);
    }
    return total;
}

/** NULL if there is none. A limit of zero is no limit, and overhead must not turn it into one. */
static const qty_quantity *overhead_on(const query *q, const tally *total)
{
    if (has_flags(q, QTY_POD_EXCLUDE_OVERHEAD) || (q->of_limits && qty_is_zero(&total->amount)))
        return NULL;
    return list_find(q->pod->lists[QTY_FIELD_OVERHEAD], q->name);
}

/** Sets `*amount`, which is zero, to the total of a name. It may return LEAVE_OUT. */
static qty_status total_of(qty_quantity *amount, query *q, const resource_name *name)
{
    turn_to(q, name);

    tally total = total_before_overhead(q);
    tally_add(&total, overhead_on(q, &total), QTY_SOURCE_POD_LEVEL, &q->status);
    *amount = total.amount;
    return q->status == QTY_OK && !is_named(&total) ? LEAVE_OUT : q->status;
}

/** Drafts the total of a name that only the defaults for missing requests bring in. */
static qty_status draft_default(qty_list *out, query *q, resource_name name)
{
    qty_quantity amount = {0};

    if (table_find(&q->pod->names, &name))
        return QTY_OK;

    const qty_status status = total_of(&amount, q, &name);
    if (status == QTY_OK)
        return qty_table_put(&out->draft, &name, amount);
    qty_clear(&amount);
    return status == LEAVE_OUT ? QTY_OK : status;
}

static qty_status totals(qty_list *out, query *q)
{
    qty_status status = q->status;

    for (size_t i = 0; status == QTY_OK && i < q->pod->names.count; i++) {
        const resource_name *name = &table_at(&q->pod->names, i)->name;
        qty_quantity amount = {0};

        status = list_draft(out, name, &amount, total_of(&amount, q, name));
    }
    for (size_t i = 0; status == QTY_OK && i < list_count(q->missing); i++)
        status = draft_default(out, q, list_at(q->missing, i)->name);
    if (status == QTY_OK && has_flags(q, QTY_POD_SCHEDULER_DEFAULTS))
        status = draft_default(out, q, NAME("cpu"));
    if (status == QTY_OK && has_flags(q, QTY_POD_SCHEDULER_DEFAULTS))
        status = draft_default(out, q, NAME("memory"));
    return list_finish(out, status);
}

qty_status qty_pod_requests(qty_list *out, const qty_pod *pod, const qty_list *missing,
                            uint32_t flags)
{
    const qty_status status =
        missing ? UNUSUAL : qty_pod_sweep(out, pod, QTY_FIELD_REQUESTS, flags);
    query q;

    if (status != UNUSUAL)
        return status;
    start_query(&q, pod, false, missing, flags);
    return totals(out, &q);
}

qty_status qty_pod_limits(qty_list *out, const qty_pod *pod, uint32_t flags)
{
    const qty_status status = qty_pod_sweep(out, pod, QTY_FIELD_LIMITS, flags);
    query q;

    if (status != UNUSUAL)
        return status;
    start_query(&q, pod, true, NULL, flags);
    return totals(out, &q);
}

static bool is_limit(const qty_quantity *amount)
{
    return amount && qty_sign(amount) > 0;
}

static bool limits_every_container(const query *q, qty_pod_field view)
{
    if (is_pod_status_view(q, view))
        return is_limit(list_find(q->pod->lists[view], q->name));
    for (size_t i = 0; i < q->pod->count; i++)
        if (!is_limit(container_amount(q, &q->pod->containers[i], view)))
            return false;
    return true;
}

static bool is_bound(query *q, const tally *total)
{
    /* Of any other resource a container gets only what it names. */
    if (!is_cpu_or_memory(q->name) && !name_is(q->name, NAME("ephemeral-storage")))
        return true;

    tally pod_level = pod_level_total(q);
    bool bound = is_limit(tally_amount(total));
    for (size_t i = 0; !is_named(&pod_level) && i < q->view_count; i++)
        bound = bound && limits_every_container(q, q->views[i]);
    tally_clear(&pod_level);
    return bound;
}

static qty_status explain(qty_explanation *out, query *q, const resource_name *name)
{
    turn_to(q, name);

    tally total = total_before_overhead(q);
    const qty_explanation explanation = {
        .source = total.source,
        .is_bound = q->of_limits && is_bound(q, &total),
        .container = total.container,
        .overhead = overhead_on(q, &total),
    };

    tally_clear(&total);
    if (q->status == QTY_OK)
        *out = explanation;
    return q->status;
}

qty_status qty_pod_explain_request(qty_explanation *out, const qty_pod *pod, const char *name,
                                   size_t name_length, const qty_list *missing, uint32_t flags)
{
    const resource_name wanted = name_of(name, name_length);
    query q;

    start_query(&q, pod, false, missing, flags);
    return explain(out, &q, &wanted);
}

qty_status qty_pod_explain_limit(qty_explanation *out, const qty_pod *pod, const char *name,
                                 size_t name_length, uint32_t flags)
{
    const resource_name wanted = name_of(name, name_length);
    query q;

    start_query(&q, pod, true, NULL, flags);
    return explain(out, &q, &wanted);
}
