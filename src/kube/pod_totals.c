/* A pod's effective requests and limits: for all of its names at once or, where that cannot be, for
   one name at a time. */
#include "kube/sweep.h"

/** The containers' totals, with those of claims where the view does not include them already. */
static ALWAYS_INLINE void total_view(query *q, tallies *totals, qty_pod_field view)
{
    sweep(q, totals, view);
    if (UNLIKELY(q->pod->lists[FIELD_CLAIMED_REQUESTS] || q->pod->lists[FIELD_CLAIMED_LIMITS]) &&
        view != actuated_field(q))
        qty_add_claimed(q, totals->of);
}

static void raise_to_status(query *q, tallies *totals, qty_pod_field view)
{
    if (!has_pod_status(q) && counts_spec(q) && repeats_spec(q, view))
        return;

    tallies status;
    start_tallies(q, &status);
    if (has_pod_status(q))
        for (size_t i = 0; i < q->count; i++)
            status.of[i] = qty_pod_status_total(q, view, &q->names[i].name);
    else
        total_view(q, &status, view);
    keep_larger(q, totals, &status);
}

static bool is_being_resized(const query *q)
{
    return !counts_spec(q) || !repeats_spec(q, actuated_field(q)) ||
           (!is_of_limits(q) && !repeats_spec(q, QTY_FIELD_ALLOCATED));
}

static OUT_OF_LINE void total_largest_sizes(query *q, tallies *totals)
{
    table_entry room[MAX_NAMES];

    q->largest = room;
    sweep(q, totals, LARGEST_SIZES);
    q->largest = NULL;
}

/** Either each container counts its largest size, or the largest total of a view counts. */
static ALWAYS_INLINE void total_containers(query *q, tallies *totals)
{
    const bool uses_status = has_flags(q, QTY_POD_USE_STATUS);
    const bool by_container = uses_status && pod_follows(q->pod, TOTALS_LARGEST_SIZES);

    if (by_container && is_being_resized(q))
        total_largest_sizes(q, totals);
    else if (counts_spec(q))
        total_view(q, totals, q->spec);
    if (uses_status && !by_container) {
        raise_to_status(q, totals, actuated_field(q));
        if (!is_of_limits(q))
            raise_to_status(q, totals, QTY_FIELD_ALLOCATED);
    }
}

static ALWAYS_INLINE void total_before_overhead(query *q, tallies *totals)
{
    start_tallies(q, totals);
    if (!has_flags(q, QTY_POD_SKIP_CONTAINERS))
        total_containers(q, totals);
    if (pod_follows(q->pod, OMITS_UNBOUNDED_LIMITS))
        qty_leave_out_unbounded(q, totals->of);
    if (q->pod->lists[QTY_FIELD_REQUESTS] || q->pod->lists[QTY_FIELD_LIMITS])
        qty_apply_pod_level(q, totals->of);
}

static void turn_to(query *q, const resource_name *name)
{
    static const qty_quantity cpu = {100, MILLI_SCALE, QTY_DECIMAL_SI};
    static const qty_quantity memory = {200 << 20, 0, QTY_BINARY_SI};
    const qty_quantity *if_missing = list_find(q->missing, name);

    if (!if_missing && has_flags(q, QTY_POD_SCHEDULER_DEFAULTS) && is_cpu_or_memory(name))
        if_missing = name_is(name, NAME("cpu")) ? &cpu : &memory;
    q->single = (table_entry){*name, if_missing ? *if_missing : (qty_quantity){0}};
    q->has_default = if_missing != NULL;
    q->is_from_pod_level = false;
    q->names = &q->single;
    q->count = 1;
}

tally qty_pod_total_of(query *q, const resource_name *name)
{
    tallies totals;

    turn_to(q, name);
    total_before_overhead(q, &totals);
    return totals.of[0];
}

/** Adds the overhead. Returns the status to go on with, or LEAVE_OUT. */
static ALWAYS_INLINE qty_status finish_total(query *q, const resource_name *name, tally *total)
{
    const qty_quantity *overhead = overhead_on(q, name, total);

    if (overhead)
        tally_add(total, overhead, QTY_SOURCE_POD_LEVEL, &q->status);
    return q->status == QTY_OK && !is_named(total) ? LEAVE_OUT : q->status;
}

/** Whether one sweep can take every name: there are few, their keys tell them apart, and a
    container counts only those that it lists. */
static inline bool can_sweep_all(const query *q)
{
    const table *names = &q->pod->names;

    if (names->count > MAX_NAMES || q->missing || has_flags(q, QTY_POD_SCHEDULER_DEFAULTS))
        return false;
    for (size_t i = 1; i < names->count; i++)
        if (names->entries[i - 1].name.key == names->entries[i].name.key)
            return false;
    return true;
}

/** Waiting for memory takes half the time. This lets the waits for all the lists overlap. */
static inline void prefetch_lists(const qty_pod *pod, qty_pod_field field)
{
    for (size_t i = 0; i < pod->count; i++)
        if (list_count(pod->containers[i].lists[field]) > 0)
            __builtin_prefetch(&pod->containers[i].lists[field]->contents.entries[1]);
}

static ALWAYS_INLINE void draft_all(qty_list *out, query *q)
{
    tallies totals;

    q->names = q->pod->names.entries;
    q->count = q->pod->names.count;
    q->has_default = false;
    total_before_overhead(q, &totals);
    for (size_t i = 0; i < q->count; i++) {
        const resource_name *name = &q->names[i].name;
        const qty_status status = finish_total(q, name, &totals.of[i]);

        q->status = list_draft(out, name, &totals.of[i].amount, status);
    }
}

static void draft_one(qty_list *out, query *q, resource_name name)
{
    tally total = qty_pod_total_of(q, &name);
    const qty_status status = finish_total(q, &name, &total);

    if (status == QTY_OK)
        q->status = qty_table_put(&out->draft, &name, total.amount);
    else
        qty_clear(&total.amount);
}

/** A name that only the defaults for missing requests bring in. */
static void draft_default(qty_list *out, query *q, resource_name name)
{
    if (q->status == QTY_OK && !table_find(&q->pod->names, &name))
        draft_one(out, q, name);
}

static OUT_OF_LINE void draft_one_by_one(qty_list *out, query *q)
{
    for (size_t i = 0; q->status == QTY_OK && i < q->pod->names.count; i++)
        draft_one(out, q, table_at(&q->pod->names, i)->name);
    for (size_t i = 0; i < list_count(q->missing); i++)
        draft_default(out, q, list_at(q->missing, i)->name);
    if (has_flags(q, QTY_POD_SCHEDULER_DEFAULTS)) {
        draft_default(out, q, NAME("cpu"));
        draft_default(out, q, NAME("memory"));
    }
}

static qty_status totals_into(qty_list *out, const qty_pod *pod, qty_pod_field spec,
                              const qty_list *missing, uint32_t flags)
{
    query q;

    start_query(&q, pod, spec, missing, flags);
    prefetch_lists(pod, spec);
    if (has_flags(&q, QTY_POD_USE_STATUS)) {
        prefetch_lists(pod, actuated_field(&q));
        prefetch_lists(pod, QTY_FIELD_ALLOCATED);
    }
    if (can_sweep_all(&q))
        draft_all(out, &q);
    else
        draft_one_by_one(out, &q);
    return list_finish(out, q.status);
}

qty_status qty_pod_requests(qty_list *out, const qty_pod *pod, const qty_list *missing,
                            uint32_t flags)
{
    return totals_into(out, pod, QTY_FIELD_REQUESTS, missing, flags);
}

qty_status qty_pod_limits(qty_list *out, const qty_pod *pod, uint32_t flags)
{
    return totals_into(out, pod, QTY_FIELD_LIMITS, NULL, flags);
}

qty_status qty_pod_demand(qty_list *out, const qty_pod *pod, int64_t *count)
{
    qty_status status = QTY_OK;

    if (pod->details.is_finished)
        qty_list_clear(out);
    else
        status = qty_pod_requests(out, pod, NULL, scheduler_flags(pod));
    if (status == QTY_OK && count)
        *count = !pod->details.is_finished;
    return status;
}
