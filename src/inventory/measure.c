/* What one pod of each workload costs. A run of equal pods, such as replicas are in the order of
 * their names, is measured once. */
#include "inventory/rollouts.h"
#include "inventory/settled.h"

#include "kube/pod_places.h"

typedef struct {
    report *out;
    settlement *state;
    qty_pod pod;
    qty_list scratch;
} measurer;

static void unpack(report *r, qty_pod *out, const qty_workload *workload)
{
    qty_unpack_pod(r, out, workload->template->pod);
    out->release = settlement_of(workload)->policy.release;
}

/* The object's own node stands in where the host has kept none of the spec, and for an edited
   export, which was read as a live Pod. */
static void add_origins(report *r, qty_pod *out, const qty_workload *workload)
{
    const size_t whole = pod_part(0, WHOLE_HOLDER);

    qty_unpack_origins(r, out, workload->template);

    origin *spec = qty_find_origin(&out->details.nodes, whole, NULL);

    if (spec && !spec->node)
        spec->node = id_of(workload)->origin;
    else if (!workload->template->origins && !is_live(workload))
        has_memory(r, qty_origins_add(&out->details.nodes, whole, NULL, id_of(workload)->origin));
}

void qty_written_pod(report *r, qty_pod *out, const qty_workload *workload)
{
    unpack(r, out, workload);
    add_origins(r, out, workload);
}

/** Only a resized pod has its origins. */
static void store_pod(report *r, qty_pod *out, const qty_workload *workload,
                      const qty_policy *policy)
{
    if (is_resize(workload)) {
        report quiet = {0};
        qty_pod resized = {0};

        qty_resized_pod(&quiet, &resized, workload);
        succeeds(r, qty_pod_finish(out, &resized, quiet.status));
        return;
    }
    unpack(r, out, workload);
    if (r->status != QTY_OK)
        return;
    if (!is_admitted(workload)) {
        succeeds(r, qty_policy_apply_defaults(out, policy));
        return;
    }

    /* A live pod may be older than the release, so it gets only what every release has done. */
    out->release = QTY_KUBERNETES_1_34;
    succeeds(r, qty_pod_apply_defaults(out, NULL, 0));
    out->release = policy->release;
}

void qty_stored_pod(report *r, qty_pod *out, const qty_workload *workload)
{
    store_pod(r, out, workload, &settlement_of(workload)->policy);
    if (!is_resize(workload))
        add_origins(r, out, workload);
}

/** A pod that was read without a status has none to compare with its spec. */
static uint32_t flags_for(const qty_pod *pod)
{
    return pod->details.has_status ? scheduler_flags(pod) : 0;
}

static uint32_t unbounded_limits(report *r, const qty_pod *pod, const qty_list *limits)
{
    const resource_name names[] = {NAME("cpu"), NAME("memory"), NAME("ephemeral-storage")};
    uint32_t marks = 0;

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        qty_explanation why = {0};

        if (list_find(limits, &names[i]))
            succeeds(r, qty_pod_explain_limit(&why, pod, names[i].text, names[i].length,
                                              flags_for(pod)));
        marks |= why.is_bound ? 0 : (uint32_t)QTY_TOTAL_UNBOUNDED_CPU << i;
    }
    return marks;
}

static const char *lasting_name(report *r, list_store *lists, const char *name)
{
    return *name ? symbol_text(qty_intern(r, &lists->known, name, strlen(name))) : "";
}

static pod_cost *measure(measurer *m, const qty_workload *subject, const qty_policy *policy)
{
    report *r = m->out;
    list_store *lists = &m->state->lists;
    arena *pool = &m->state->memory;
    pod_cost *cost = qty_arena_allocate(pool, sizeof *cost);
    qty_pod *pod = &m->pod;

    if (!has_memory(r, cost))
        return NULL;
    *cost = (pod_cost){.index = m->state->cost_count++, .model = subject};
    store_pod(r, pod, subject, policy);
    if (r->status == QTY_OK) {
        succeeds(r, qty_pod_requests(&m->scratch, pod, NULL, flags_for(pod)));
        cost->lists[COST_REQUESTS] = qty_keep_list(r, lists, pool, &m->scratch);
        succeeds(r, qty_pod_limits(&m->scratch, pod, flags_for(pod)));
        cost->lists[COST_LIMITS] = qty_keep_list(r, lists, pool, &m->scratch);
        cost->unbounded = unbounded_limits(r, pod, &m->scratch);
        cost->qos = qty_pod_qos(pod);
        cost->facts = qty_pod_facts(pod);
        cost->facts.class_name = lasting_name(r, lists, cost->facts.class_name);
    }
    if (r->status == QTY_OK && m->state->quotas.count > 0) {
        succeeds(r, qty_pod_usage(&m->scratch, pod));
        cost->lists[COST_USAGE] = qty_keep_list(r, lists, pool, &m->scratch);
    }
    qty_pod_clear(pod);
    return cost;
}

/** `other` may be NULL. */
static bool costs_the_same(const qty_workload *subject, const qty_workload *other)
{
    return other && is_admitted(subject) == is_admitted(other) && !is_resize(subject) &&
           !is_resize(other) && is_same_pod(subject->template->pod, other->template->pod);
}

static void set_costs(measurer *m, qty_workload *subject, const qty_workload *previous)
{
    const settlement *state = m->state;
    const qty_workload *like = costs_the_same(subject, subject->live) ? subject->live
                               : costs_the_same(subject, previous)    ? previous
                                                                      : NULL;

    subject->cost = subject->former_cost = like ? like->cost : measure(m, subject, &state->policy);
    if (state->has_former_policy && is_live(subject) && !is_admitted(subject))
        subject->former_cost = measure(m, subject, &state->former_policy);
}

bool qty_requests_more(report *r, const pod_cost *first, const pod_cost *second)
{
    qty_list asked = {0}, counted = {0};
    int fits = 1;

    if (same_bytes(first->lists[COST_REQUESTS], second->lists[COST_REQUESTS]))
        return false;
    qty_unpack_list(r, &asked, first->lists[COST_REQUESTS]);
    qty_unpack_list(r, &counted, second->lists[COST_REQUESTS]);
    succeeds(r, qty_list_fits(NULL, &asked, &counted, QTY_ABSENT_ZERO, &fits));
    list_release(&asked);
    list_release(&counted);
    return !fits;
}

void qty_measure_workloads(report *r, settlement *state)
{
    measurer m = {.out = r, .state = state};

    for (size_t i = 0; r->status == QTY_OK && i < state->workloads.count; i++) {
        qty_workload *each = &state->workloads.items[i];

        set_costs(&m, each, i > 0 ? each - 1 : NULL);
        each->differs = each->live && qty_template_differs(r, each, each->live);
    }
    qty_pod_release(&m.pod);
    list_release(&m.scratch);
}
