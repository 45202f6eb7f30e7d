/* Disruption budgets, as the disruption controller and the eviction call treat them. */
#include "inventory/contents.h"

/** Whether a budget expects the pods that it selects, and not the scales of their controllers. */
static bool counts_pods(const budget *subject)
{
    return subject->field == QTY_BUDGET_MIN_AVAILABLE && !subject->value.is_percent;
}

static bool lacks_a_scale(const budget *subject, const selection *pods)
{
    return !counts_pods(subject) && pods->jobs + pods->daemons > 0;
}

/** All zeros where the controller cannot work it out. */
static qty_budget status_over(const budget *subject, const selection *pods, int64_t healthy)
{
    qty_budget status = {0};

    if (subject->has_value && !lacks_a_scale(subject, pods))
        qty_budget_status(&status, subject->field, &subject->value,
                          counts_pods(subject) ? pods->pods : pods->scaled, healthy);
    return status;
}

/** How many of these pods may go when all are healthy. */
static int64_t most_allowed(const budget *subject, const selection *pods)
{
    return status_over(subject, pods, pods->pods).disruptions_allowed;
}

static void set_status(budget *subject)
{
    const selection *pods = &subject->selected;
    const int64_t allowed = most_allowed(subject, pods);
    const bool matters = pods->workloads > 0;

    subject->status = status_over(subject, pods, pods->healthy);
    subject->status.blocks_drain = matters && (allowed == 0 || subject->is_overlapped);
    subject->status.allows_outage = matters && allowed == pods->pods && !subject->is_overlapped;
}

void qty_settle_budgets(report *r, qty_inventory *all)
{
    if (all->budgets.count > 0)
        qty_select_for_budgets(r, all);
    for (size_t i = 0; i < all->budgets.count; i++)
        set_status(all->budgets.items[i]);
}

int qty_workload_is_evictable(const qty_workload *workload)
{
    const qty_workload *row = workload;

    while (row->owner && !row->guard)
        row = row->owner;

    const budget *guard = row->guard;

    if (!guard || workload->is_pending || workload->is_terminating)
        return true;
    if (row->has_two_guards)
        return false;

    /* A pod that is not ready costs nothing while enough others are. */
    if (workload->is_unready &&
        (guard->lets_unready_go || (guard->status.desired_healthy > 0 &&
                                    guard->selected.healthy >= guard->status.desired_healthy)))
        return true;
    return guard->status.disruptions_allowed > 0;
}

/* ---- Findings ---- */

static const char *field_name(const budget *subject)
{
    return subject->field == QTY_BUDGET_MIN_AVAILABLE ? "minAvailable" : "maxUnavailable";
}

static phrase reason(const budget *subject, const selection *pods)
{
    const phrase value =
        qty_phrase("%s %lld%s", field_name(subject), (long long)subject->value.value,
                   subject->value.is_percent ? "%" : "");

    if (!subject->has_value)
        return qty_phrase("it sets neither minAvailable nor maxUnavailable");
    if (lacks_a_scale(subject, pods))
        return qty_phrase("%s needs a scale, and it selects pods of a %s, which has none",
                          value.text, pods->jobs > 0 ? "Job" : "DaemonSet");
    if (!counts_pods(subject) && pods->scaled == 0)
        return qty_phrase("%s needs a scale, and its pods have no controller", value.text);
    return qty_phrase("%s lets %lld of %lld pod%s go", value.text,
                      (long long)most_allowed(subject, pods), (long long)pods->pods,
                      pods->pods == 1 ? "" : "s");
}

static void tell(report *r, const qty_inventory *all, const budget *subject, finding_code code,
                 const char *verb, const char *when, const selection *pods)
{
    const size_t others = subject->selected.workloads - 1;
    const place where = {subject->value_origin,
                         qty_phrase("spec%s%s", subject->has_value ? "." : "",
                                    subject->has_value ? field_name(subject) : "")};

    qty_report(r, code, where, "%s %s of %s%s%s: %s", qty_object_phrase(&subject->id).text, verb,
               qty_object_phrase(&all->rows.items[pods->first]->id).text,
               others ? qty_phrase(" and %zu more", others).text : "", when,
               reason(subject, pods).text);
}

static void check_budget(report *r, const qty_inventory *all, const budget *subject)
{
    const char *const blocks = "blocks every drain";
    const selection *pods = &subject->selected;
    selection scaled_down = *pods, lasting = *pods;

    scaled_down.pods -= pods->elastic;
    scaled_down.scaled -= pods->elastic;
    lasting.pods -= pods->jobs;
    r->waived = subject->id.waived;
    if (subject->overlaps)
        REPORT_ON(r, &subject->id, BUDGET_BLOCKS_DRAIN,
                  "%s %s of %s: %s selects it too, and a pod with two budgets cannot be evicted",
                  qty_object_phrase(&subject->id).text, blocks,
                  qty_object_phrase(&subject->shared->id).text,
                  qty_object_phrase(&subject->overlaps->id).text);
    if (most_allowed(subject, pods) == 0 && pods->guessed > 0 && counts_pods(subject))
        tell(r, all, subject, BUDGET_UNCHECKED, "may block drains",
             ", depending on the number of nodes", pods);
    else if (most_allowed(subject, pods) == 0)
        tell(r, all, subject, BUDGET_BLOCKS_DRAIN, blocks, "", pods);
    else if (subject->status.allows_outage)
        tell(r, all, subject, BUDGET_ALLOWS_OUTAGE, "allows a full outage", "", pods);
    else if (pods->guessed > 0)
        return;
    else if (most_allowed(subject, &scaled_down) == 0)
        tell(r, all, subject, BUDGET_AUTOSCALER, blocks, " at the autoscaler's minimum",
             &scaled_down);
    else if (lasting.pods > pods->daemons && most_allowed(subject, &lasting) == 0)
        tell(r, all, subject, BUDGET_JOB, blocks, " once its Jobs have finished", &lasting);
}

void qty_check_budgets(report *r, const qty_inventory *all)
{
    for (size_t i = 0; i < all->budgets.count; i++)
        if (all->budgets.items[i]->selected.workloads > 0)
            check_budget(r, all, all->budgets.items[i]);
}
