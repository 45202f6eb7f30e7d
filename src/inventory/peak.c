/* The largest total along a rollout, as if there were room for each step. The total is linear in
 * the number of old pods, except where a batch ends, or where new pods start or stop coming; so
 * those are the only steps to look at. */
#include <stdlib.h>

#include "inventory/rollouts.h"
#include "inventory/shared_lists.h"

/** The most new pods that there are beside so many old ones that are to go. */
static int64_t new_pods_beside(const rollout *plan, int64_t old)
{
    const int64_t room = excess(plan->replicas + plan->surge, old);

    if (plan->method == REPLACE_AT_ONCE && old > 0)
        return 0;
    return room < plan->replicas ? room : plan->replicas;
}

int64_t qty_pods_to_go(const rollout *plan)
{
    int64_t count = 0;

    for (size_t i = plan->staying; i < plan->old.count; i++)
        count += plan->old.items[i].count;
    return count;
}

static int64_t most_pods(const rollout *plan)
{
    const int64_t going = qty_pods_to_go(plan), first = going + new_pods_beside(plan, going);

    return qty_batched_pods(&plan->old) - going + (first > plan->replicas ? first : plan->replicas);
}

int64_t qty_peak_pods(report *r, const qty_workload *row)
{
    rollout plan = {0};

    if (role_of(row) == ROLE_POD)
        return row->replicas;
    qty_plan_rollout(r, &plan, row);

    int64_t peak = most_pods(&plan);

    for (const qty_workload *pod = NULL; (pod = qty_next_leaving(row, pod));)
        peak++;
    free(plan.old.items);
    return peak;
}

typedef struct {
    report *out;
    const rollout *plan;
    const symbol *fresh; /**< The list of a new pod. */
    int64_t old, young;  /**< The pods in `total`, but for those that stay. */
    qty_list total, peak;
} walk;

/** Takes pods with this list away until `old` are left, and lets new ones come. */
static void step_to(walk *w, const symbol *list, int64_t old)
{
    const int64_t young = new_pods_beside(w->plan, old);

    qty_add_shared(w->out, &w->total, list, old - w->old);
    qty_add_shared(w->out, &w->total, w->fresh, young - w->young);
    succeeds(w->out, qty_list_max(&w->peak, &w->peak, &w->total));
    w->old = old;
    w->young = young;
}

static bool are_all(const batches *pods, const symbol *list, list_chooser *list_of, void *context)
{
    for (size_t i = 0; i < pods->count; i++)
        if (list_of(context, pods->items[i].cost) != list)
            return false;
    return true;
}

static void add_batches(report *r, qty_list *sum, const batches *pods, int64_t sign,
                        list_chooser *list_of, void *context)
{
    for (size_t i = 0; i < pods->count; i++)
        qty_add_shared(r, sum, list_of(context, pods->items[i].cost), sign * pods->items[i].count);
}

void qty_add_surge(report *r, qty_list *sum, const qty_workload *row, const rollout *plan,
                   const batches *counted, list_chooser *list_of, void *context)
{
    const int64_t turns[] = {plan->replicas + plan->surge, plan->surge};
    walk w = {r, plan, list_of(context, row->cost), .old = qty_pods_to_go(plan)};

    if (are_all(&plan->old, w.fresh, list_of, context) &&
        are_all(counted, w.fresh, list_of, context)) {
        qty_add_shared(r, sum, w.fresh, excess(most_pods(plan), qty_batched_pods(counted)));
        return;
    }
    add_batches(r, &w.peak, counted, 1, list_of, context);
    add_batches(r, &w.total, &plan->old, 1, list_of, context);
    step_to(&w, NULL, w.old);
    for (size_t i = plan->old.count; i-- > plan->staying;) {
        const symbol *list = list_of(context, plan->old.items[i].cost);
        const int64_t end = w.old - plan->old.items[i].count;

        for (size_t j = 0; j < COUNT_OF(turns); j++)
            if (turns[j] > end && turns[j] < w.old)
                step_to(&w, list, turns[j]);
        step_to(&w, list, end);
    }
    add_batches(r, &w.peak, counted, -1, list_of, context);
    for (size_t i = 0; i < list_count(&w.peak); i++)
        if (qty_sign(&list_at(&w.peak, i)->amount) > 0)
            qty_add_amount(r, sum, &list_at(&w.peak, i)->name, &list_at(&w.peak, i)->amount, 1);
    list_release(&w.total);
    list_release(&w.peak);
}
