#include "placement/queue.h"

#include <stdlib.h>

#include "inventory/workload.h"

#define AS_TEXT(number) #number
#define TEXT_OF(macro) AS_TEXT(macro)

typedef struct {
    pod_rank rank;
    size_t index;
    backlog pods;
} ranked_backlog;

/** The greatest share that a pod takes of any resource. */
static double size_of(const symbol *requests, const qty_list *node)
{
    double size = 0, share = 0;
    size_t count;
    const shared_amount *amounts = amounts_in(requests, &count);

    for (size_t i = 0; i < count; i++) {
        const resource_name name = name_in(&amounts[i]);
        const qty_quantity *whole = list_find(node, &name);

        if (whole && qty_ratio_to_double(&amounts[i].amount, whole, &share) == QTY_OK &&
            share > size)
            size = share;
    }
    return size;
}

pod_rank qty_rank(cluster *nodes, pod_model *model, const qty_list *largest_node)
{
    const pod_facts *pod = qty_facts_of(model);

    return (pod_rank){pod, size_of(pod->requests, largest_node), qty_eligible_nodes(nodes, model)};
}

int qty_compare_ranks(const pod_rank *a, const pod_rank *b)
{
    if (a->pod->priority != b->pod->priority)
        return a->pod->priority > b->pod->priority ? -1 : 1;
    if (a->size != b->size)
        return a->size > b->size ? -1 : 1;
    if (a->eligible != b->eligible)
        return a->eligible < b->eligible ? -1 : 1;
    return qty_compare_shared(b->pod->requests, a->pod->requests);
}

static int by_rank(const void *left, const void *right)
{
    const ranked_backlog *a = left, *b = right;
    int order = qty_compare_ranks(&a->rank, &b->rank);

    for (size_t i = 0; order == 0 && i < sizeof a->pods.names / sizeof *a->pods.names; i++)
        order = strcmp(a->pods.names[i], b->pods.names[i]);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

void qty_sort_queue(pod_queue *queue, const qty_list *largest_node)
{
    ranked_backlog *ranks = queue->out->status ? NULL : calloc(queue->count + 1, sizeof *ranks);

    if (!has_memory(queue->out, ranks))
        return;
    for (size_t i = 0; i < queue->count; i++)
        ranks[i] =
            (ranked_backlog){qty_rank(queue->nodes, queue->items[i].batches->model, largest_node),
                             i, queue->items[i]};
    qsort(ranks, queue->count, sizeof *ranks, by_rank);
    for (size_t i = 0; i < queue->count; i++)
        queue->items[i] = ranks[i].pods;
    free(ranks);
}

/** Places some pods of a batch without preemption; on new nodes too if there is a supply. */
static int64_t place_some(pod_queue *queue, pod_batch *pods, node_supply *supply, int64_t most)
{
    const int64_t placed = supply ? qty_schedule_on_new_nodes(supply, pods->model, most)
                                  : qty_schedule_many(queue->nodes, pods->model, most);

    pods->left -= placed;
    return placed;
}

/** How many more pods may be placed one at a time, if each may need a node. */
static int64_t steps_allowed(const pod_queue *queue, const node_supply *supply)
{
    const int64_t steps = MOST_STEPS - queue->steps;
    const int64_t nodes = MOST_STEPPED_NODES - queue->stepped_nodes;

    return supply && nodes < steps ? nodes : steps;
}

/** Places pods one at a time, and tells whether it was a limit that ended that. */
static bool meets_limit(pod_queue *queue, pod_batch *pods, node_supply *supply)
{
    while (pods->left > 0) {
        const int64_t allowed = steps_allowed(queue, supply), nodes = supply ? supply->added : 0;

        if (allowed <= 0)
            return true;

        const int64_t placed =
            place_some(queue, pods, supply, pods->left < allowed ? pods->left : allowed);

        queue->steps += placed;
        queue->stepped_nodes += supply ? supply->added - nodes : 0;
        if (placed < allowed)
            break;
    }
    return false;
}

/** Places as many pods of a batch as fit, and tells how many. */
static int64_t place_batch(pod_queue *queue, backlog *row, pod_batch *pods, node_supply *supply)
{
    const int64_t before = pods->left;

    if (qty_is_placed_singly(queue->nodes, pods->model)) {
        pod_facts alone = *qty_facts_of(pods->model);

        if (!meets_limit(queue, pods, supply))
            return before - pods->left;
        alone.ignores_pods = true;
        pods->model = qty_model(queue->nodes, &alone);
        row->unweighed =
            queue->steps < MOST_STEPS
                ? "the constraints between pods, after " TEXT_OF(MOST_STEPPED_NODES) " new nodes"
                : "the constraints between pods, after " TEXT_OF(MOST_STEPS) " pods";
    }
    place_some(queue, pods, supply, pods->left);
    return before - pods->left;
}

bool qty_schedule_for(cluster *nodes, backlog *row, pod_model *model, size_t node)
{
    size_t victims;

    if (!qty_schedule(nodes, model, node))
        return false;
    qty_victims(nodes, &victims);
    row->preempting += victims > 0;
    row->victims += (int64_t)victims;
    row->placed++;
    return true;
}

/** Tells whether it placed any. */
static bool place_row(pod_queue *queue, backlog *row)
{
    const int64_t before = row->placed;

    for (pod_batch *pods = row->batches; pods; pods = pods->next) {
        row->placed += place_batch(queue, row, pods, NULL);
        while (pods->left > 0 && qty_schedule_for(queue->nodes, row, pods->model, ANY_NODE)) {
            pods->left--;
            row->placed += place_batch(queue, row, pods, NULL);
        }
        if (!row->unweighed)
            row->unweighed = qty_unweighed(queue->nodes, pods->model);
    }
    return row->placed > before;
}

/** Notes why the first of the pods that are left finds no node. */
static void explain(pod_queue *queue, backlog *row)
{
    static const hindrance none = {0};
    const pod_batch *stuck = row->batches;

    while (stuck && stuck->left == 0)
        stuck = stuck->next;

    const hindrance *why = stuck ? qty_hindrance(queue->nodes, stuck->model, ANY_NODE) : &none;
    memcpy(row->why.barred, why->barred, sizeof why->barred);
    succeeds(queue->out, qty_list_copy(&row->why.lacking, &why->lacking));
}

/** Whether pods that come later may open a node for those of the row that are left. */
static bool waits_for_others(const backlog *row)
{
    return row->why.barred[BAR_AFFINITY] > 0 || row->why.barred[BAR_SPREAD] > 0;
}

/** Hooks run one after another. The first in the queue holds its room, and the others borrow it. */
typedef struct {
    const backlog *holder; /**< NULL where they take no turns. */
    size_t first, last;    /**< The moments between which it was placed. */
} hook_turns;

static bool borrows_room(const hook_turns *turns, const backlog *row)
{
    return turns->holder && row != turns->holder && is_passing_hook(row->subject);
}

/** Places all but those that borrow their room. */
static void place_rows(pod_queue *queue, hook_turns *turns)
{
    VECTOR(backlog *) waiting = {0};

    for (size_t i = 0; queue->out->status == QTY_OK && i < queue->count; i++) {
        backlog *row = &queue->items[i];
        const size_t before = qty_moment(queue->nodes);

        if (borrows_room(turns, row))
            continue;
        place_row(queue, row);
        if (row == turns->holder)
            *turns = (hook_turns){row, before, qty_moment(queue->nodes)};
        explain(queue, row);
        if (waits_for_others(row))
            (void)PUSH(queue->out, waiting, row);
    }
    for (bool has_moved = true; has_moved;) {
        has_moved = false;
        for (size_t i = 0; i < waiting.count; i++)
            has_moved |= place_row(queue, waiting.items[i]);
    }
    for (size_t i = 0; i < waiting.count; i++)
        explain(queue, waiting.items[i]);
    free(waiting.items);
}

static bool fit_in_turns(pod_queue *queue, const backlog *first_hook)
{
    hook_turns turns = {.holder = first_hook};

    place_rows(queue, &turns);
    for (backlog *row = queue->items; row < queue->items + queue->count; row++) {
        if (borrows_room(&turns, row)) {
            const size_t before = qty_moment(queue->nodes);

            qty_take_off_between(queue->nodes, turns.first, turns.last);
            place_row(queue, row);
            qty_undo(queue->nodes, before);
        }
        if (row->placed < row->count)
            return false;
    }
    return true;
}

/** What was not weighed stays noted, since a batch may have lost its constraints. */
static void start_again(pod_queue *queue, size_t moment)
{
    qty_undo(queue->nodes, moment);
    queue->steps = 0;
    for (backlog *row = queue->items; row < queue->items + queue->count; row++) {
        row->placed = row->preempting = row->victims = 0;
        for (pod_batch *pods = row->batches; pods; pods = pods->next)
            pods->left = pods->count;
    }
}

/* Turns put hooks out of their order, so they stand only if every pod is then placed. */
void qty_place_queue(pod_queue *queue)
{
    const size_t start = qty_moment(queue->nodes);
    const backlog *first_hook = NULL;
    size_t hooks = 0;

    for (size_t i = 0; queue->out->status == QTY_OK && i < queue->count; i++)
        if (is_passing_hook(queue->items[i].subject) && hooks++ == 0)
            first_hook = &queue->items[i];
    if (hooks > 1) {
        if (fit_in_turns(queue, first_hook))
            return;
        start_again(queue, start);
    }
    place_rows(queue, &(hook_turns){0});
}

/** Tells whether it placed any. */
static bool add_for_row(pod_queue *queue, backlog *row, node_supply *supply, bool labelled_only)
{
    const int64_t before = row->added;

    for (pod_batch *pods = row->batches; pods; pods = pods->next) {
        if (pods->left == 0 || (labelled_only && !qty_needs_labels(supply, pods->model)))
            continue;
        row->added += place_batch(queue, row, pods, supply);
        if (row->added > before && !row->unweighed &&
            qty_needs_unknown_topology(supply, pods->model))
            row->unweighed = "the topology of new nodes";
        if (!row->unweighed)
            row->unweighed = qty_unweighed(queue->nodes, pods->model);
    }
    return row->added > before;
}

/* A node with more labels still takes the pods that need none, so those come last. */
void qty_place_rest(pod_queue *queue, node_supply *supply)
{
    bool has_moved = true;

    for (size_t i = 0; queue->out->status == QTY_OK && i < queue->count; i++)
        for (const pod_batch *pods = queue->items[i].batches; pods; pods = pods->next)
            if (pods->left > 0)
                qty_wish_for_labels(supply, pods->model);
    for (bool is_first = true; has_moved; is_first = false) {
        has_moved = is_first;
        for (size_t i = 0; queue->out->status == QTY_OK && i < queue->count; i++)
            has_moved |= add_for_row(queue, &queue->items[i], supply, is_first);
    }
}
