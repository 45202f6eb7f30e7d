/* What one pod of each workload costs. Equal pods in one namespace are measured once. */
#include "inventory/contents.h"

/** As the scheduler and quotas count: while a pod is resized, the larger of its sizes. */
static uint32_t cost_flags(const qty_pod *pod)
{
    return QTY_POD_USE_STATUS | (is_from(pod, QTY_KUBERNETES_1_38) ? QTY_POD_USE_POD_STATUS : 0);
}

void qty_written_pod(report *r, qty_pod *out, const qty_workload *workload)
{
    const pod_template *source = &workload->template;

    qty_unpack_pod(r, out, source->pod);
    out->release = workload->id.home->policy.release;
    has_memory(r, APPEND_ALL(out->details.nodes, source->nodes, source->node_count));
}

void qty_stored_pod(report *r, qty_pod *out, const qty_workload *workload)
{
    const qty_policy *policy = &workload->id.home->policy;

    qty_written_pod(r, out, workload);
    if (r->status != QTY_OK)
        return;
    if (!workload->is_admitted) {
        succeeds(r, qty_policy_apply_defaults(out, policy));
        return;
    }

    /* A live pod may be older than the release, so it gets only what every release has done. */
    out->release = QTY_KUBERNETES_1_34;
    succeeds(r, qty_pod_apply_defaults(out, NULL, 0));
    out->release = policy->release;
}

static uint32_t unbounded_limits(report *r, const qty_pod *pod, const qty_list *limits)
{
    static const char *const names[] = {"cpu", "memory", "ephemeral-storage"};
    uint32_t marks = 0;

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        qty_explanation why = {0};

        if (qty_list_get(limits, names[i], strlen(names[i])))
            succeeds(r,
                     qty_pod_explain_limit(&why, pod, names[i], strlen(names[i]), cost_flags(pod)));
        marks |= why.is_bound ? 0 : (uint32_t)QTY_TOTAL_UNBOUNDED_CPU << i;
    }
    return marks;
}

static pod_cost *measure(report *r, qty_inventory *all, const qty_workload *subject,
                         qty_list *scratch)
{
    pod_cost cost = {.index = all->cost_count++};
    qty_pod pod = {0};

    qty_stored_pod(r, &pod, subject);
    if (r->status == QTY_OK) {
        succeeds(r, qty_pod_requests(scratch, &pod, NULL, cost_flags(&pod)));
        cost.requests = qty_pack_list(r, &all->store, scratch);
        succeeds(r, qty_pod_limits(scratch, &pod, cost_flags(&pod)));
        cost.limits = qty_pack_list(r, &all->store, scratch);
        cost.unbounded = unbounded_limits(r, &pod, scratch);
        cost.qos = qty_pod_qos(&pod);
    }
    if (r->status == QTY_OK && subject->id.home->quotas.count > 0) {
        succeeds(r, qty_pod_usage(scratch, &pod));
        succeeds(r, qty_list_mask(scratch, scratch, &subject->id.home->quota_keys));
        cost.usage = qty_pack_list(r, &all->store, scratch);
        cost.facts = qty_pod_facts(&pod);
        cost.facts.class_name = symbol_text(qty_pack_text(
            r, &all->store, (slice){cost.facts.class_name, strlen(cost.facts.class_name)}));
    }
    qty_pod_release(&pod);
    return qty_hold(r, all, &cost, sizeof cost);
}

bool qty_requests_more(report *r, const pod_cost *first, const pod_cost *second)
{
    qty_list asked = {0}, counted = {0};
    int fits = 1;

    if (first->requests == second->requests)
        return false;
    qty_unpack_list(r, &asked, first->requests);
    qty_unpack_list(r, &counted, second->requests);
    succeeds(r, qty_list_fits(NULL, &asked, &counted, QTY_ABSENT_ZERO, &fits));
    list_release(&asked);
    list_release(&counted);
    return !fits;
}

/** An injected sidecar, a resize, or a LimitRange that is not in the input makes a pod differ from
    the template that is counted for it. */
static void compare_with_template(report *r, const qty_workload *owner)
{
    const uint32_t shown = QTY_TOTAL_UNBOUNDED_CPU | QTY_TOTAL_UNBOUNDED_MEMORY;
    const pod_cost *compared = owner->cost;

    for (const qty_workload *pod = owner->first_pod; pod; pod = pod->next_pod) {
        if (pod->cost == compared)
            continue;
        compared = pod->cost;

        const bool is_larger = qty_requests_more(r, pod->cost, owner->cost);
        const bool is_limited = owner->cost->unbounded & ~pod->cost->unbounded & shown;

        if (is_larger || is_limited) {
            r->waived = has_code(pod->id.waived, SLIP_OUTGROWN) ? pod->id.waived : owner->id.waived;
            qty_report(r, SLIP_OUTGROWN, (place){.node = pod->id.origin},
                       "%s %s%s%s the template of %s, which is what is counted; for the live "
                       "total, give the pods alone",
                       qty_object_phrase(&pod->id).text, is_larger ? "requests more than" : "",
                       is_larger && is_limited ? ", and " : "",
                       is_limited ? "has limits that are missing from" : "",
                       qty_object_phrase(&owner->id).text);
            return;
        }
    }
}

/** A packed pod's `value` is the first workload that had it. Only where a later one is in other
    circumstances does the pod take a slot in `others`. */
static const pod_cost *find_cost(report *r, qty_inventory *all, qty_workload *subject,
                                 symbols *others, qty_list *scratch)
{
    symbol *slot = subject->template.pod;
    const qty_workload *first = slot->value;

    if (first &&
        (first->id.home != subject->id.home || first->is_admitted != subject->is_admitted)) {
        slot = qty_slot(r, others, subject->id.home, slot, subject->is_admitted ? all : NULL);
        if (!slot)
            return NULL;
        first = slot->value;
    }
    if (first)
        return first->cost;
    slot->value = subject;
    return measure(r, all, subject, scratch);
}

void qty_measure_workloads(report *r, qty_inventory *all)
{
    symbols costs = {0};
    qty_list scratch = {0};

    for (size_t i = 0; r->status == QTY_OK && i < all->workloads.count; i++)
        all->workloads.items[i]->cost =
            find_cost(r, all, all->workloads.items[i], &costs, &scratch);
    for (size_t i = 0; r->status == QTY_OK && i < all->rows.count; i++)
        if (!all->rows.items[i]->id.live_version && !all->rows.items[i]->is_lower_bound)
            compare_with_template(r, all->rows.items[i]);
    list_release(&scratch);
    qty_symbols_release(&costs);
}
