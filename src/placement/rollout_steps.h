/* The steps of rollouts, as their controllers take them, against whatever bounds the room. Every
 * pod that finds room is taken to become ready. */
#ifndef PLACEMENT_ROLLOUT_STEPS_H
#define PLACEMENT_ROLLOUT_STEPS_H

#include "inventory/rollouts.h"
#include "inventory/settled.h"

/** Past so many pods, old and new, a rollout is not stepped; nor are any past ten times that. */
enum { MOST_ROLLOUT_PODS = 100000, MOST_ROLLOUT_STEPS = 10 * MOST_ROLLOUT_PODS };

typedef enum { ROLLOUT_STUCK, ROLLOUT_SLOWED, ROLLOUT_FREE, ROLLOUT_UNCHECKED } rollout_outcome;

/** How far a rollout has come. Old pods go from the last. */
typedef struct {
    int64_t young, gone;
    size_t batches_gone;
    int64_t gone_of_batch; /**< Of the next batch to go. */
} progress;

/** A rollout that the input starts. */
typedef struct {
    const qty_workload *row;
    rollout plan;
    rollout_outcome outcome;
    progress done;
    void *pods; /**< For the user. */
} attempt;

typedef VECTOR(attempt) attempts;

typedef struct rollout_room rollout_room;

/** The first member of what its callbacks need. */
struct rollout_room {
    report *out;
    int64_t steps; /**< Those taken so far. */
    /** Adds the pod with this index among all of the row's, and tells whether there was room. With
        `is_last_chance`, no other step is left. */
    bool (*add)(rollout_room *self, const attempt *subject, int64_t index, bool is_last_chance);
    /** Takes away the old pod with this index, which is one of `pods`. */
    void (*remove)(rollout_room *self, const attempt *subject, int64_t index, const batch *pods);
    /** Steps a DaemonSet, always from its start. If it is NULL, that is done as for a Deployment.
     */
    rollout_outcome (*step_by_node)(rollout_room *self, attempt *subject);
    /** Notes the state, and goes back to the one that was noted. */
    void (*mark)(rollout_room *self);
    void (*undo)(rollout_room *self);
};

/** Whether the steps of a row's rollouts are known. */
static inline bool has_known_steps(const qty_workload *row)
{
    return row->is_row && !id_of(row)->rules->is_custom && !row->is_guessed && row->replicas > 0;
}

/** Whether a row that replaces itself at this size needs room for one more pod to begin. */
bool qty_needs_spare_room(const qty_workload *row, int64_t replicas);

/** Appends the rollouts that the input starts in a namespace. */
void qty_list_attempts(report *r, attempts *out, const settlement *state);

void qty_attempts_release(attempts *all);

/** Takes the steps that are left of one, and leaves the room as they leave it. */
rollout_outcome qty_step_rollout(rollout_room *room, attempt *subject);

/** Sets each outcome. One is stuck only if it still is once all that can finish have finished. */
void qty_step_rollouts(rollout_room *room, attempts *all);

/** The setting that would free a stuck rollout, or NULL. It leaves the room as it was. */
const char *qty_freeing_setting(rollout_room *room, const attempt *subject);

/** The setting that lets a pod of the row go before its successor comes. */
const char *qty_unavailable_setting(const qty_workload *row);

/** Reports the rollouts that quotas would stop, and adds the keys on which to `stuck`, which has a
    list for each quota. */
void qty_check_quota_rollouts(report *r, const settlement *state, qty_list *stuck);

/** Reports the rollouts that the input starts, and that the nodes would stop or slow. With
    `looks_ahead`, also warns of workloads whose next rollout they would stop. */
void qty_check_node_rollouts(report *r, const qty_inventory *all, bool looks_ahead);

#endif
