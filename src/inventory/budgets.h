/* PodDisruptionBudgets, once it is known which pods they select. */
#ifndef INVENTORY_BUDGETS_H
#define INVENTORY_BUDGETS_H

#include "inventory/workload.h"

/** The pods that a budget selects. */
typedef struct {
    /* As their workloads want them: */
    int64_t pods;
    int64_t scaled;   /**< Those whose controller has a scale. */
    int64_t jobs;     /**< Those of Jobs, which have none. */
    int64_t daemons;  /**< Those of DaemonSets and nodes, which have none, and stay in a drain. */
    int64_t guessed;  /**< Those of `daemons` whose number is not known. */
    int64_t elastic;  /**< Those of `scaled` that autoscalers may take away. */
    size_t workloads; /**< Those whose pods a drain evicts. */
    const qty_workload *first; /**< Of those workloads, by name; Jobs come last. */
    bool first_is_job;

    size_t templates; /**< The workloads whose pods it would select, even if they have none. */

    /* As they are now. A workload without Pods in the input is taken to have all, and ready. */
    int64_t present, healthy;
    int64_t observed;      /**< Those that are live Pods of the input. */
    int64_t finished_jobs; /**< Finished Pods whose controller has no scale. */
} selection;

typedef struct budget {
    entry *source;
    const budget_record *rules;
    selection selected;
    qty_budget status;
    bool is_overlapped;
    const struct budget *overlaps; /**< An earlier one that selects the pods of `shared` too. */
    const qty_workload *shared;
} budget;

/** Whether a budget expects the pods that it selects, and not the scales of their controllers. */
static inline bool counts_pods(const budget_record *rules)
{
    return rules->field == QTY_BUDGET_MIN_AVAILABLE && !rules->value.is_percent;
}

static inline bool needs_a_scale(const budget_record *rules, const selection *pods)
{
    return !counts_pods(rules) && pods->jobs + pods->daemons + pods->finished_jobs > 0;
}

/** All the pods of a row as it wants them, and as they are if none is in the input. */
selection qty_pods_of(const qty_workload *row);

/** One Pod as it is now. */
selection qty_pod_now(const qty_workload *pod);

void qty_add_selection(selection *total, const selection *more);

/** Sets what each budget has `selected`, and the guards of each row and of each Pod. */
void qty_select_for_budgets(report *r, struct settlement *state);

/** How many of these pods may go when all are healthy. */
int64_t qty_most_allowed(const budget_record *rules, const selection *pods);

/** Whether the eviction call lets a pod go, while `healthy` of its guard's pods are ready. */
bool qty_lets_go(const qty_workload *pod, int64_t healthy);

#endif
