/* Disruption budgets, as the disruption controller and the eviction call treat them. */
#include "inventory/settled.h"

/** All zeros where the controller cannot work it out. */
static qty_budget status_over(const budget_record *rules, const selection *pods, int64_t present,
                              int64_t healthy)
{
    qty_budget status = {0};

    if (rules->has_value && !needs_a_scale(rules, pods))
        qty_budget_status(&status, rules->field, &rules->value,
                          counts_pods(rules) ? present : pods->scaled, healthy);
    return status;
}

int64_t qty_most_allowed(const budget_record *rules, const selection *pods)
{
    return status_over(rules, pods, pods->pods, pods->pods).disruptions_allowed;
}

static void set_status(budget *subject)
{
    const selection *pods = &subject->selected;
    const int64_t allowed = qty_most_allowed(subject->rules, pods);
    const bool matters = pods->workloads > 0;

    subject->status = status_over(subject->rules, pods, pods->present, pods->healthy);
    subject->status.blocks_drain = matters && (allowed == 0 || subject->is_overlapped);
    subject->status.allows_outage = matters && allowed == pods->pods && !subject->is_overlapped;
}

void qty_settle_budgets(report *r, settlement *state)
{
    qty_select_for_budgets(r, state);
    for (size_t i = 0; i < state->budgets.count; i++)
        set_status(&state->budgets.items[i]);
}

bool qty_lets_go(const qty_workload *pod, int64_t healthy)
{
    const workload_record *state = (pod->live ? pod->live : pod)->record;
    const budget *guard = pod->guard;

    if (!guard || pod->is_finished || state->is_pending || state->is_terminating)
        return true;
    if (pod->has_two_guards)
        return false;

    const qty_budget now =
        status_over(guard->rules, &guard->selected, guard->selected.present, healthy);

    /* A pod that is not ready costs nothing while enough others are. */
    if (state->is_unready && (guard->rules->lets_unready_go ||
                              (now.desired_healthy > 0 && healthy >= now.desired_healthy)))
        return true;
    return now.disruptions_allowed > 0;
}

static bool may_go_now(const qty_workload *pod)
{
    return qty_lets_go(pod, pod->guard ? pod->guard->selected.healthy : 0);
}

int qty_workload_is_evictable(const qty_workload *workload)
{
    for (const qty_workload *pod = workload->first_pod; pod; pod = pod->next_pod)
        if (!pod->record->is_terminating && may_go_now(pod))
            return true;
    return !workload->first_pod && may_go_now(workload);
}
