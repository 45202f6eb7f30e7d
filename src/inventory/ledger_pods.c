/* The entries of a ledger for pods and their claims. Most are only counted, for each distinct pod,
 * and turned into amounts at the end. */
#include <stdlib.h>

#include "inventory/clerk.h"
#include "inventory/rollouts.h"

typedef struct {
    const pod_cost *cost; /**< NULL until it is met. */
    const symbol *usage;
    copies count;
} tally_of_cost;

typedef struct {
    clerk *books;
    tally_of_cost *costs;
    list_store usages; /**< For a namespace without a quota, whose costs have none. */
    const qty_workload *row;
    batches now, later, counted;
    rollout plan;
} pod_clerk;

static tally_of_cost *tally_for(pod_clerk *p, const pod_cost *cost)
{
    tally_of_cost *found = &p->costs[cost->index];
    report *r = p->books->out;
    qty_pod pod = {0};

    if (found->cost)
        return found;
    found->cost = cost;
    found->usage = cost->lists[COST_USAGE];
    if (!found->usage) {
        qty_stored_pod(r, &pod, cost->model);
        if (r->status == QTY_OK && succeeds(r, qty_pod_usage(&p->books->usage, &pod)))
            found->usage = qty_share_list(r, &p->usages, &p->books->usage);
        qty_pod_release(&pod);
    }
    return found;
}

static void count_pods(pod_clerk *p, const batches *pods, ledger_base base, sum_kind which,
                       int64_t sign)
{
    for (size_t i = 0; i < pods->count; i++)
        tally_for(p, pods->items[i].cost)->count.in[base][which] += sign * pods->items[i].count;
}

/** A pod of other scopes is nothing to the account of the row's own. */
static const symbol *usage_in_scope(void *context, const pod_cost *cost)
{
    pod_clerk *p = context;

    return qty_are_alike(&cost->facts, &p->row->cost->facts) ? tally_for(p, cost)->usage : NULL;
}

static void add_usage(pod_clerk *p, qty_list *sum, const batches *pods, int64_t sign)
{
    for (size_t i = 0; i < pods->count; i++)
        qty_add_shared(p->books->out, sum, usage_in_scope(p, pods->items[i].cost),
                       sign * pods->items[i].count);
}

static bool are_same(const batches *a, const batches *b)
{
    bool is_same = a->count == b->count;

    for (size_t i = 0; is_same && i < a->count; i++)
        is_same = a->items[i].cost == b->items[i].cost && a->items[i].count == b->items[i].count;
    return is_same;
}

/** Sets the clerk's `usage` to what the row gains. */
static void find_gain(pod_clerk *p)
{
    static const qty_list nothing = {0};
    qty_list *gain = &p->books->usage;
    qty_list change = {0};

    add_usage(p, &change, &p->later, 1);
    add_usage(p, &change, &p->now, -1);
    succeeds(p->books->out, qty_list_sub_clamped(gain, &change, &nothing));
    list_release(&change);
}

/** Pods that take turns are seldom in a live count, so a smaller version frees nothing. */
static void enter_change(pod_clerk *p)
{
    const bool takes_turns = p->books->turn;

    find_gain(p);
    qty_enter_usage(
        p->books, &p->row->cost->facts,
        &(copies){{[FROM_USED] = {
                       [SUM_NEEDED] = takes_turns, [SUM_ADDED] = 1, [SUM_PASSING] = takes_turns}}});
    if (!takes_turns) {
        count_pods(p, &p->later, FROM_USED, SUM_NEEDED, 1);
        count_pods(p, &p->now, FROM_USED, SUM_NEEDED, -1);
    }
}

static void enter_jobs(pod_clerk *p)
{
    count_pods(p, &p->counted, FROM_NOTHING, SUM_PASSING, 1);
    if (!p->books->turn) {
        count_pods(p, &p->later, FROM_USED, SUM_PASSING, 1);
        return;
    }
    qty_list_clear(&p->books->usage);
    add_usage(p, &p->books->usage, &p->counted, 1);
    qty_enter_usage(p->books, &p->row->cost->facts,
                    &(copies){{[FROM_NOTHING] = {[SUM_ADDED] = 1}}});
}

/** The pods of a Job stay when they finish, and still count as objects. */
static void enter_finished_pods(pod_clerk *p)
{
    const qty_workload *job = p->row, *state = job->live && !id_of(job)->is_hook ? job->live : job;
    const int64_t more =
        excess(job->record->spec->completions, state->record->spec->succeeded + job->replicas);
    const copies count = needed_copies(more, true);

    if (more == 0 || job->replicas == 0)
        return;
    qty_list_clear(&p->books->usage);
    succeeds(p->books->out,
             qty_list_set_text(&p->books->usage, "count/pods", strlen("count/pods"), "1", 1));
    qty_enter_usage(p->books, &job->cost->facts, &count);
}

static void enter_rollout(pod_clerk *p, account *into)
{
    const batches *const ends[] = {[FROM_NOTHING] = &p->counted, [FROM_USED] = &p->later};
    const qty_workload *row = p->row;
    copies *count = &tally_for(p, row->cost)->count;
    rollout grown = {0};

    qty_plan_rollout(p->books->out, &p->plan, row);
    qty_bound_rollout(&grown, row, row->most);
    for (ledger_base base = 0; base < LEDGER_BASES; base++) {
        qty_add_surge(p->books->out, &into->sums[base][SUM_SURGE], row, &p->plan, ends[base],
                      usage_in_scope, p);
        if (row->most > row->replicas) {
            count->in[base][SUM_GROWTH] += excess(row->most, qty_batched_pods(ends[base]));
            count->in[base][SUM_GROWN_SURGE] += excess(grown.surge, p->plan.surge);
        }
    }
}

/** An operator expands the claims that it has made, when its object asks for more. */
static void enter_expansion(clerk *c, const claim *before, const claim *after, int64_t claims)
{
    const copies count = needed_copies(claims, true);
    qty_list former = {0};

    qty_count_claim_in(c, before, false);
    list_swap(&former, &c->usage);

    const scope_facts facts = qty_count_claim_in(c, after, false);

    succeeds(c->out, qty_list_sub_clamped(&c->usage, &c->usage, &former));
    qty_enter_usage(c, &facts, &count);
    list_release(&former);
}

/** Claims that exist are objects of their own, and are counted as such. */
static void enter_claims(clerk *c, const qty_workload *row, int64_t existing)
{
    for (const claim_template *each = row->template->claims; each; each = each->next) {
        const claim_template *former = qty_former_claim(row, each);
        const bool is_new_volume = each->description && row->live && !former;
        const int64_t holders = qty_claim_holders(row, each);
        const int64_t added =
            qty_missing_claims(&c->claims, row, each, is_new_volume ? 0 : existing, holders);
        const int64_t growth = qty_missing_claims(&c->claims, row, each, row->replicas, row->most);
        const scope_facts facts = qty_count_claim_in(c, &each->contents, added + growth > 0);
        const int64_t surge = each->is_ephemeral ? row->peak - row->replicas : 0;
        copies count = needed_copies(added, true);

        count.in[FROM_NOTHING][SUM_GROWTH] = count.in[FROM_USED][SUM_GROWTH] = growth;
        count.in[FROM_NOTHING][SUM_SURGE] = surge;
        count.in[FROM_USED][SUM_SURGE] = excess(surge, excess(existing, row->replicas));
        count.in[FROM_NOTHING][SUM_GROWN_SURGE] = surge > 0 ? growth : 0;
        qty_enter_usage(c, &facts, &count);
        if (former)
            enter_expansion(c, &former->contents, &each->contents, holders - added);
    }
}

static hook_time turn_of(const qty_workload *row)
{
    if (role_of(row) == ROLE_CRON_JOB)
        return row->owned_replicas == 0 ? HOOK_AFTER_ALL : HOOK_NEVER;
    return is_passing_hook(row) ? id_of(row)->runs : HOOK_NEVER;
}

static void enter_row(pod_clerk *p, const qty_workload *row)
{
    report *r = p->books->out;
    account *into = qty_account_for(p->books, &row->cost->facts);

    if (!into)
        return;
    p->row = row;
    p->books->turn = turn_of(row);
    qty_pods_now(r, &p->now, row);
    qty_pods_later(r, &p->later, row);
    qty_pods_counted(r, &p->counted, row);
    count_pods(p, &p->counted, FROM_NOTHING, SUM_NEEDED, 1);
    for (const qty_workload *pod = NULL; (pod = qty_next_leaving(row, pod));)
        tally_for(p, pod->cost)->count.in[FROM_NOTHING][SUM_NEEDED]++;
    if (!are_same(&p->now, &p->later))
        enter_change(p);

    /* A key that is exceeded refuses each new pod, even one that replaces a larger. */
    if (qty_rolls_out(row))
        tally_for(p, row->cost)->count.in[FROM_USED][SUM_ADDED]++;
    if (role_of(row) == ROLE_JOB || role_of(row) == ROLE_CRON_JOB || p->books->turn)
        enter_jobs(p);
    else if (role_of(row) != ROLE_POD)
        enter_rollout(p, into);
    if (role_of(row) == ROLE_JOB)
        enter_finished_pods(p);
    enter_claims(p->books, row, qty_batched_pods(&p->now));
    p->books->turn = HOOK_NEVER;
}

void qty_enter_workloads(clerk *c)
{
    pod_clerk p = {.books = c, .costs = calloc(c->state->cost_count + 1, sizeof *p.costs)};

    if (!has_memory(c->out, p.costs))
        return;
    FOR_EACH_WORKLOAD (each, c->state) {
        if (each->is_row && (each->is_guessed || each->record->is_lower_bound))
            qty_doubt(c, &each->cost->facts, each->source);

        /* A finished Pod is no replica, but is still an object. */
        if (each->is_finished && counts(each->source))
            tally_for(&p, each->cost)->count.in[FROM_NOTHING][SUM_NEEDED]++;
        else if (each->is_row && !each->is_guessed && c->out->status == QTY_OK)
            enter_row(&p, each);
    }
    for (size_t i = 0; c->out->status == QTY_OK && i < c->state->cost_count; i++) {
        if (p.costs[i].cost) {
            qty_unpack_list(c->out, &c->usage, p.costs[i].usage);
            qty_enter_usage(c, &p.costs[i].cost->facts, &p.costs[i].count);
        }
    }
    qty_list_store_release(&p.usages);
    free(p.costs);
    free(p.now.items);
    free(p.later.items);
    free(p.counted.items);
    free(p.plan.old.items);
}
