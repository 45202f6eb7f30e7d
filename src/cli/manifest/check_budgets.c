#include "manifest/check.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

bool requirement_holds(const requirement *wanted, const char *value)
{
    bool is_listed = false;

    if (wanted->match == MATCH_EXISTS || wanted->match == MATCH_DOES_NOT_EXIST)
        return (value != NULL) == (wanted->match == MATCH_EXISTS);
    for (size_t i = 0; value && i < wanted->value_count; i++)
        is_listed |= strcmp(wanted->values[i], value) == 0;
    return is_listed == (wanted->match == MATCH_IN);
}

static bool selects(selector wanted, pairs labels)
{
    for (size_t i = 0; i < wanted.count; i++)
        if (!requirement_holds(&wanted.items[i], pairs_get(labels, wanted.items[i].key)))
            return false;
    return true;
}

typedef struct {
    int64_t pods;
    size_t workload_count;
    const workload *first;
} selection;

/** Jobs come and go, so a hook that shares its labels with a service hides no fault of a budget. */
static selection select_pods(const disruption_budget *budget)
{
    selection lasting = {0}, passing = {0};

    for (const workload *subject = budget->id.home->first_counted; subject;
         subject = subject->next_counted) {
        const object_kind kind = subject->id.kind;
        selection *group = kind == KIND_JOB || kind == KIND_CRON_JOB ? &passing : &lasting;

        if (subject->replicas == 0 || !selects(budget->pods, subject->pod.labels))
            continue;
        group->pods += subject->replicas;
        if (group->workload_count++ == 0)
            group->first = subject;
    }
    return lasting.first ? lasting : passing;
}

static void check_budget(inventory *all, const disruption_budget *budget)
{
    const selection selected = select_pods(budget);
    char others[48] = "";
    qty_budget status;

    if (!selected.first)
        return;
    must(qty_budget_status(&status, budget->field, &budget->value, selected.pods, selected.pods));
    if (!status.blocks_drain && !status.allows_outage)
        return;
    if (selected.workload_count > 1)
        snprintf(others, sizeof others, " and %zu more", selected.workload_count - 1);
    add_note(all, NOTE_FINDING, (place){budget->id.where.file, budget->value_at},
             "%s %s of %s%s: %s %d%s lets %" PRId64 " of %" PRId64 " pod%s go",
             describe(&budget->id).text,
             status.blocks_drain ? "blocks every drain" : "allows a full outage",
             describe(&selected.first->id).text, others,
             budget->field == QTY_BUDGET_MIN_AVAILABLE ? "minAvailable" : "maxUnavailable",
             (int)budget->value.value, budget->value.is_percent ? "%" : "",
             status.disruptions_allowed, selected.pods, selected.pods == 1 ? "" : "s");
}

void check_budgets(inventory *all)
{
    for (size_t i = 0; i < all->budgets.count; i++)
        check_budget(all, &all->budgets.items[i]);
}
