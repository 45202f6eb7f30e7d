/* Which pods a row has, before and after the input is applied. */
#include "inventory/rollouts.h"

static void add_batch(report *r, batches *out, const qty_workload *like, const pod_cost *cost,
                      int64_t count)
{
    const batch added = {like, cost, count};

    if (count > 0)
        has_memory(r, APPEND_ALL(*out, &added, 1));
}

int64_t qty_batched_pods(const batches *pods)
{
    int64_t count = 0;

    for (size_t i = 0; i < pods->count; i++)
        count += pods->items[i].count;
    return count;
}

/** The live version, which may be the workload itself; or NULL. */
static const qty_workload *in_cluster(const qty_workload *workload)
{
    return is_live(workload) ? workload : workload->live;
}

static bool is_leaving(const qty_workload *pod)
{
    return in_cluster(pod) ? in_cluster(pod)->record->is_terminating && !id_of(pod)->is_hook
                           : pod->record->is_terminating;
}

const qty_workload *qty_next_leaving(const qty_workload *row, const qty_workload *previous)
{
    const qty_workload *pod = previous ? previous->next_pod : row->first_pod;

    if (role_of(row) == ROLE_POD)
        return !previous && is_leaving(row) && !row->is_finished ? row : NULL;
    while (pod && !is_leaving(pod))
        pod = pod->next_pod;
    return is_live(row) ? pod : NULL;
}

/** Adds up to `most` of the row's Pods in the input: as they are now, or else as the input has
    them. Gives how many. */
static int64_t add_own_pods(report *r, batches *out, const qty_workload *row, bool is_now,
                            int64_t most)
{
    int64_t count = 0;

    for (const qty_workload *pod = row->first_pod; pod && count < most; pod = pod->next_pod) {
        const qty_workload *version = is_now ? in_cluster(pod) : pod;

        if (version && !is_leaving(pod)) {
            add_batch(r, out, pod, version->cost, 1);
            count++;
        }
    }
    return count;
}

/** Adds up to `most` of the pods that are there, whether or not they are in the input. */
static int64_t add_existing(report *r, batches *out, const qty_workload *row, bool is_now,
                            int64_t most)
{
    const qty_workload *live = in_cluster(row);
    const int64_t seen = add_own_pods(r, out, row, is_now, most);

    if (!live || live->is_guessed || is_leaving(live))
        return seen;

    const int64_t unseen = excess(live->running < most ? live->running : most, seen);

    add_batch(r, out, live, live->former_cost, unseen);
    return seen + unseen;
}

/** How many of the pods that are there stay as they are, at most. */
static int64_t staying_pods(const qty_workload *row)
{
    const strategy *update = &row->record->spec->update;
    const kind_rules *rules = id_of(row)->rules;

    if (is_live(row))
        return INT64_MAX;
    if (!row->live || rules->role == ROLE_POD || rules->role == ROLE_CRON_JOB ||
        id_of(row)->is_hook)
        return 0;
    if (!row->differs || update->is_paused || (update->method == REPLACE_NONE && !rules->is_custom))
        return row->replicas;
    return update->partition < row->replicas ? update->partition : row->replicas;
}

bool qty_rolls_out(const qty_workload *row)
{
    return row->differs && row->record->spec->update.method != REPLACE_NONE &&
           staying_pods(row) < row->replicas;
}

/** Adds the pods that `count` is short of the replicas. A paused Deployment makes old ones. */
static void add_missing(report *r, batches *out, const qty_workload *row, int64_t count)
{
    const qty_workload *like = row->live && row->record->spec->update.is_paused ? row->live : row;

    if (!is_leaving(row))
        add_batch(r, out, like, like->cost, row->replicas - count);
}

void qty_pods_now(report *r, batches *out, const qty_workload *row)
{
    out->count = 0;
    add_existing(r, out, row, true, INT64_MAX);
}

void qty_pods_later(report *r, batches *out, const qty_workload *row)
{
    out->count = 0;
    add_missing(r, out, row, add_existing(r, out, row, false, staying_pods(row)));
}

void qty_pods_counted(report *r, batches *out, const qty_workload *row)
{
    out->count = 0;
    if (row->differs)
        qty_pods_later(r, out, row);
    else
        add_missing(r, out, row, is_live(row) ? add_own_pods(r, out, row, false, INT64_MAX) : 0);
}

void qty_bound_rollout(rollout *out, const qty_workload *row, int64_t replicas)
{
    const strategy *update = &row->record->spec->update;
    const qty_int_or_percent weights[] = {{update->old_weight, true}, {update->new_weight, true}};
    int64_t shares[2] = {0};
    qty_rollout bounds = {0};

    out->method = update->is_paused ? REPLACE_NONE : update->method;
    if (out->method == REPLACE_ROLLING) {
        qty_rollout_bounds(&bounds, &update->max_surge, &update->max_unavailable, replicas);
    } else if (out->method == REPLACE_BY_NODE) {
        qty_percent_scale(&update->max_surge, replicas, QTY_ROUND_UP, &bounds.surge);
        qty_percent_scale(&update->max_unavailable, replicas, QTY_ROUND_UP, &bounds.unavailable);
    } else if (out->method == REPLACE_BY_WEIGHT) {
        for (size_t i = 0; i < COUNT_OF(weights); i++)
            qty_percent_scale(&weights[i], replicas, QTY_ROUND_UP, &shares[i]);
        bounds.surge = excess(shares[0] + shares[1], replicas);
    }
    out->surge = bounds.surge;
    out->unavailable = bounds.unavailable;
}

/** Splits the batches so that the first `count` pods are whole batches, and gives how many. */
static size_t split_after(report *r, batches *pods, int64_t count)
{
    size_t at = 0;

    for (; at < pods->count && count >= pods->items[at].count; at++)
        count -= pods->items[at].count;
    if (at == pods->count || count == 0 || !has_memory(r, RESERVE(*pods, 1)))
        return at;
    memmove(&pods->items[at + 1], &pods->items[at], (pods->count++ - at) * sizeof(batch));
    pods->items[at].count = count;
    pods->items[at + 1].count -= count;
    return at + 1;
}

void qty_plan_rollout(report *r, rollout *out, const qty_workload *row)
{
    const int64_t partition = row->record->spec->update.partition;

    (qty_rolls_out(row) ? qty_pods_now : qty_pods_later)(r, &out->old, row);
    qty_bound_rollout(out, row, row->replicas);

    const int64_t old = qty_batched_pods(&out->old),
                  kept = old < row->replicas ? old : row->replicas;
    const int64_t staying = out->method == REPLACE_NONE ? old : partition < kept ? partition : kept;

    out->staying = split_after(r, &out->old, staying);
    out->replicas = excess(row->replicas, staying);
    if (out->method == REPLACE_NONE)
        out->replicas = 0;
}
