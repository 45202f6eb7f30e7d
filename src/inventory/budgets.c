/* Disruption budgets, as the disruption controller and the eviction call treat them. */
#include "inventory/settled.h"

/** Whether a budget expects the pods that it selects, and not the scales of their controllers. */
static bool counts_pods(const budget_record *rules)
{
    return rules->field == QTY_BUDGET_MIN_AVAILABLE && !rules->value.is_percent;
}

static bool lacks_a_scale(const budget_record *rules, const selection *pods)
{
    return !counts_pods(rules) && pods->jobs + pods->daemons + pods->finished_jobs > 0;
}

/** All zeros where the controller cannot work it out. */
static qty_budget status_over(const budget_record *rules, const selection *pods, int64_t present,
                              int64_t healthy)
{
    qty_budget status = {0};

    if (rules->has_value && !lacks_a_scale(rules, pods))
        qty_budget_status(&status, rules->field, &rules->value,
                          counts_pods(rules) ? present : pods->scaled, healthy);
    return status;
}

/** How many of these pods may go when all are healthy. */
static int64_t most_allowed(const budget_record *rules, const selection *pods)
{
    return status_over(rules, pods, pods->pods, pods->pods).disruptions_allowed;
}

static void set_status(budget *subject)
{
    const selection *pods = &subject->selected;
    const int64_t allowed = most_allowed(subject->rules, pods);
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

/* ---- Findings ---- */

static const char *field_name(const budget_record *rules)
{
    return rules->field == QTY_BUDGET_MIN_AVAILABLE ? "minAvailable" : "maxUnavailable";
}

static phrase value_phrase(const budget_record *rules)
{
    return qty_phrase("%s %lld%s", field_name(rules), (long long)rules->value.value,
                      rules->value.is_percent ? "%" : "");
}

static phrase reason(const budget_record *rules, const selection *pods)
{
    const phrase value = value_phrase(rules);

    if (!rules->has_value)
        return qty_phrase("it sets neither minAvailable nor maxUnavailable");
    if (lacks_a_scale(rules, pods))
        return qty_phrase("%s needs a scale, and it selects %s, which has none", value.text,
                          pods->jobs > 0      ? "pods of a Job"
                          : pods->daemons > 0 ? "pods of a DaemonSet"
                                              : "a finished pod of a Job");
    if (!counts_pods(rules) && pods->scaled == 0)
        return qty_phrase("%s needs a scale, and its pods have no controller", value.text);
    return qty_phrase("%s lets %lld of %lld pod%s go", value.text,
                      (long long)most_allowed(rules, pods), (long long)pods->pods,
                      pods->pods == 1 ? "" : "s");
}

static void tell(report *r, const budget *subject, finding_code code, const char *verb,
                 const char *when, phrase why)
{
    const budget_record *rules = subject->rules;
    const size_t others = subject->selected.workloads - 1;
    const place where = {rules->value_origin,
                         qty_phrase("spec%s%s", rules->has_value ? "." : "",
                                    rules->has_value ? field_name(rules) : "")};

    qty_report(r, code, where, "%s %s of %s%s%s: %s", qty_object_phrase(&rules->id).text, verb,
               qty_object_phrase(id_of(subject->selected.first)).text,
               others ? qty_phrase(" and %zu more", others).text : "", when, why.text);
}

static void warn_of_lesser_blocks(report *r, const budget *subject)
{
    const char *const blocks = "blocks every drain";
    const budget_record *rules = subject->rules;
    const selection *pods = &subject->selected;
    selection scaled_down = *pods, lasting = *pods;

    scaled_down.pods -= pods->elastic;
    scaled_down.scaled -= pods->elastic;
    lasting.pods -= pods->jobs;
    if (most_allowed(rules, &scaled_down) == 0)
        tell(r, subject, BUDGET_AUTOSCALER, blocks, " at the autoscaler's minimum",
             reason(rules, &scaled_down));
    else if (lasting.pods > pods->daemons && most_allowed(rules, &lasting) == 0)
        tell(r, subject, BUDGET_JOB, blocks, " once its Jobs have finished",
             reason(rules, &lasting));
    else if ((subject->source->is_live || live_version(subject->source)) && pods->observed > 0 &&
             subject->status.disruptions_allowed == 0)
        tell(r, subject, BUDGET_BLOCKS_NOW, "lets no pod go", " now",
             qty_phrase("%s wants %lld healthy, and has %lld", value_phrase(rules).text,
                        (long long)subject->status.desired_healthy, (long long)pods->healthy));
}

static void check_budget(report *r, const budget *subject)
{
    const budget_record *rules = subject->rules;
    const selection *pods = &subject->selected;
    const bool blocks = most_allowed(rules, pods) == 0;

    turn_to(r, &rules->id);
    if (rules->is_operated) {
        if (subject->status.blocks_drain)
            tell(r, subject, BUDGET_UNCHECKED, "may block drains", "",
                 qty_phrase("its operator decides when they may go"));
        return;
    }
    if (subject->overlaps)
        REPORT_ON(r, &rules->id,
                  subject->overlaps->rules->is_operated ? BUDGET_UNCHECKED : BUDGET_BLOCKS_DRAIN,
                  "%s blocks every drain of %s: %s selects it too, and a pod with two budgets "
                  "cannot be evicted",
                  qty_object_phrase(&rules->id).text,
                  qty_object_phrase(id_of(subject->shared)).text,
                  qty_object_phrase(&subject->overlaps->rules->id).text);
    if (blocks && pods->guessed > 0 && counts_pods(rules))
        tell(r, subject, BUDGET_UNCHECKED, "may block drains", ", depending on the number of nodes",
             reason(rules, pods));
    else if (blocks)
        tell(r, subject, BUDGET_BLOCKS_DRAIN, "blocks every drain", "", reason(rules, pods));
    else if (subject->status.allows_outage)
        tell(r, subject, BUDGET_ALLOWS_OUTAGE, "allows a full outage", "", reason(rules, pods));
    else if (pods->guessed == 0)
        warn_of_lesser_blocks(r, subject);
}

void qty_check_budgets(report *r, const settlement *state)
{
    for (size_t i = 0; i < state->budgets.count; i++)
        if (state->budgets.items[i].selected.workloads > 0)
            check_budget(r, &state->budgets.items[i]);
}
