#include "placement/rollout_steps.h"

#include <stdlib.h>

bool qty_needs_spare_room(const qty_workload *row, int64_t replicas)
{
    rollout bounds = {0};

    qty_bound_rollout(&bounds, row, replicas);
    return bounds.surge > 0 && bounds.unavailable == 0;
}

void qty_list_attempts(report *r, attempts *out, const settlement *state)
{
    FOR_EACH_WORKLOAD (row, state) {
        if (has_known_steps(row) && qty_rolls_out(row) && has_memory(r, RESERVE(*out, 1))) {
            out->items[out->count] = (attempt){.row = row};
            qty_plan_rollout(r, &out->items[out->count++].plan, row);
        }
    }
}

void qty_attempts_release(attempts *all)
{
    for (size_t i = 0; i < all->count; i++)
        free(all->items[i].plan.old.items);
    free(all->items);
}

/** Takes away the old pod with this index, which is the last that is left. */
static void remove_next(rollout_room *room, attempt *subject, int64_t index)
{
    progress *done = &subject->done;
    const batch *pods = &subject->plan.old.items[subject->plan.old.count - 1 - done->batches_gone];

    room->remove(room, subject, index, pods);
    done->gone++;
    if (++done->gone_of_batch == pods->count) {
        done->batches_gone++;
        done->gone_of_batch = 0;
    }
}

/* A StatefulSet is a Deployment that has no surge, and lets one pod be unavailable. Its new pods
   first fill the numbers that are free, and then each takes that of the pod which has just gone. */
static rollout_outcome step_pods(rollout_room *room, attempt *subject)
{
    const rollout *plan = &subject->plan;
    const int64_t unavailable = plan->method == REPLACE_IN_ORDER ? 1 : plan->unavailable;
    const int64_t going = qty_pods_to_go(plan), staying = qty_batched_pods(&plan->old) - going;
    rollout_outcome outcome = ROLLOUT_FREE;

    while (room->out->status == QTY_OK) {
        const int64_t young = subject->done.young, old = going - subject->done.gone;
        const bool waits = plan->method == REPLACE_AT_ONCE && old > 0;
        const bool may_add =
            !waits && young < plan->replicas && old + young < plan->replicas + plan->surge;
        const bool may_remove = waits || (old > 0 && old + young > plan->replicas - unavailable);
        const int64_t index = going + young < plan->replicas ? going + young : old;

        if (may_add && room->add(room, subject, staying + index, !may_remove)) {
            subject->done.young++;
        } else if (may_remove) {
            outcome = may_add ? ROLLOUT_SLOWED : outcome;
            remove_next(room, subject, staying + old - 1);
        } else {
            return may_add ? ROLLOUT_STUCK : outcome;
        }
    }
    return ROLLOUT_FREE;
}

static bool goes_by_node(const rollout_room *room, const attempt *subject)
{
    return subject->plan.method == REPLACE_BY_NODE && room->step_by_node;
}

rollout_outcome qty_step_rollout(rollout_room *room, attempt *subject)
{
    const int64_t pods = qty_batched_pods(&subject->plan.old) + subject->plan.replicas;

    if (pods > MOST_ROLLOUT_PODS || room->steps > MOST_ROLLOUT_STEPS)
        return ROLLOUT_UNCHECKED;
    room->steps += pods;
    return goes_by_node(room, subject) ? room->step_by_node(room, subject)
                                       : step_pods(room, subject);
}

/** Tries each that is stuck so far, and tells whether any moved. One that stays stuck gives back
    its steps, unless `keeps_steps`. */
static bool take_turns(rollout_room *room, attempts *all, bool is_first, bool keeps_steps)
{
    bool has_moved = false;

    for (size_t i = 0; room->out->status == QTY_OK && i < all->count; i++) {
        attempt *each = &all->items[i];
        const progress before = each->done;

        if (each->outcome != ROLLOUT_STUCK)
            continue;
        room->mark(room);
        each->outcome = qty_step_rollout(room, each);
        if (each->outcome == ROLLOUT_STUCK && (!keeps_steps || goes_by_node(room, each))) {
            room->undo(room);
            each->done = before;
        } else if (each->outcome == ROLLOUT_FREE && !is_first) {
            each->outcome = ROLLOUT_SLOWED;
        }
        has_moved |= each->outcome != ROLLOUT_STUCK || each->done.young != before.young ||
                     each->done.gone != before.gone;
    }
    return has_moved;
}

/* Those that can finish alone go first, so that none is stuck for losing a race. Then the rest go
   as far as they can, since even a part of one may free the room for another. */
void qty_step_rollouts(rollout_room *room, attempts *all)
{
    bool has_unchecked = false;

    for (bool is_first = true; take_turns(room, all, is_first, false);)
        is_first = false;
    while (take_turns(room, all, false, true))
        continue;
    for (size_t i = 0; i < all->count; i++)
        has_unchecked |= all->items[i].outcome == ROLLOUT_UNCHECKED;

    /* One that was not stepped may free the room that the others lack. */
    for (size_t i = 0; has_unchecked && i < all->count; i++)
        if (all->items[i].outcome == ROLLOUT_STUCK)
            all->items[i].outcome = ROLLOUT_UNCHECKED;
}

const char *qty_unavailable_setting(const qty_workload *row)
{
    return role_of(row) == ROLE_DAEMON ? "maxUnavailable: 1 with maxSurge: 0" : "maxUnavailable: 1";
}

const char *qty_freeing_setting(rollout_room *room, const attempt *subject)
{
    attempt changed = *subject;

    if (subject->plan.surge == 0 || subject->plan.unavailable > 0)
        return NULL;
    changed.plan.unavailable = 1;
    if (subject->plan.method == REPLACE_BY_NODE)
        changed.plan.surge = 0;
    room->mark(room);

    const rollout_outcome outcome = qty_step_rollout(room, &changed);

    room->undo(room);
    return outcome == ROLLOUT_FREE || outcome == ROLLOUT_SLOWED
               ? qty_unavailable_setting(subject->row)
               : NULL;
}
