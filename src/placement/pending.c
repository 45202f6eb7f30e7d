/* Which pods are pending once the input is applied, and which give up their room. */
#include <stdlib.h>

#include "placement/placement.h"

/** Whether a manifest replaces a pod with one of another size. A pod that is larger than the
 * manifest may owe that to admission, so it must also be no larger than its live template. */
static bool is_resized(report *r, const qty_workload *owner, const qty_workload *pod)
{
    return qty_requests_more(r, owner->cost, pod->cost) ||
           (owner->live && qty_requests_more(r, pod->cost, owner->cost) &&
            !qty_requests_more(r, pod->cost, owner->live->cost));
}

/** Whether it replaces a pod with one of other constraints. Admission adds to a pod's own, so
    without a live template this shows only where the manifest asks for more. */
static bool is_reconstrained(const planner *work, const qty_workload *owner,
                             const qty_workload *pod)
{
    const constraints *wanted = constraints_of(owner), *had = constraints_of(pod);
    const size_t node = qty_node_of(&work->live, pod);

    if (owner->live)
        return wanted != constraints_of(owner->live);
    return !qty_selects_node(wanted, work->plan->nodes[node].facts) ||
           wanted->pod_affinity.count > had->pod_affinity.count ||
           wanted->pod_anti_affinity.count > had->pod_anti_affinity.count ||
           wanted->spread.count > had->spread.count || wanted->port_count > had->port_count;
}

/** The number at the end of a Pod's name; UNSTATED if there is none. */
static int64_t ordinal_of(const qty_workload *pod)
{
    const char *dash = strrchr(symbol_text(id_of(pod)->name), '-');
    int64_t ordinal = 0;

    return dash && qty_is_integer(dash + 1, &ordinal) ? ordinal : UNSTATED;
}

/** Whether the owner's strategy leaves the pod alone, whatever the template says. */
static bool is_held_back(const qty_workload *owner, const qty_workload *pod)
{
    const controller_spec *spec = owner->record->spec;

    if (spec->update.partition > 0)
        return ordinal_of(pod) < spec->first_ordinal + spec->update.partition;
    return spec->update.is_paused ||
           (spec->update.method == REPLACE_NONE && !id_of(owner)->rules->is_custom &&
            (role_of(owner) == ROLE_REPLICAS || role_of(owner) == ROLE_DAEMON));
}

static bool is_outdated(const planner *work, const qty_workload *owner, const qty_workload *pod)
{
    return !is_held_back(owner, pod) &&
           (is_resized(work->out, owner, pod) || is_reconstrained(work, owner, pod));
}

/** Whether a pod on a node is one of the replicas of `owner`. One that a manifest replaces, or that
 * a new version has no need of, gives up its room. Sets `*is_new_revision` for the former. */
static bool stays(planner *work, const qty_workload *owner, const qty_workload *pod, bool is_needed,
                  bool *is_new_revision)
{
    resident *there = qty_resident_of(&work->live, pod);

    if (pod->record->is_terminating)
        return false;
    if (is_live(owner) || !there)
        return true;
    if (is_outdated(work, owner, pod))
        *is_new_revision = true;
    else if (is_needed || !owner->live)
        return true;
    qty_take_off(work->live.nodes, there);
    return false;
}

static backlog empty_backlog(const qty_workload *subject)
{
    const object *id = id_of(subject);

    return (backlog){.subject = subject,
                     .names = {symbol_text(id->namespace_name),
                               symbol_text(id->name ? id->name : id->generate_name),
                               id->type->kind}};
}

/** `*last` is the row's last batch, or NULL. */
static void add_pods(planner *work, backlog *row, pod_batch **last, pod_model *model, int64_t count)
{
    row->count += count;
    if (*last && (*last)->model == model) {
        (*last)->left = (*last)->count += count;
        return;
    }

    pod_batch *added =
        qty_arena_copy(&work->live.memory, &(pod_batch){model, count, count, NULL}, sizeof *added);
    if (has_memory(work->out, added)) {
        *(*last ? &(*last)->next : &row->batches) = added;
        *last = added;
    }
}

/** Adds up to `most` of a StatefulSet's pods whose claims are there already. Such claims leave no
    gaps, so the first ordinal without a pod or a claim ends them. */
static void add_claimants(planner *work, backlog *row, pod_batch **last, const symbols *ordinals,
                          bool is_new_revision, int64_t most)
{
    const qty_workload *subject = row->subject;
    const int64_t first = subject->record->spec->first_ordinal;

    for (int64_t i = first; row->count < most && i < first + subject->replicas; i++) {
        if (qty_find_symbol(ordinals, &i, sizeof i))
            continue;
        if (!qty_has_claims(subject, i))
            return;
        add_pods(work, row, last, qty_model_of(&work->live, subject, is_new_revision, i), 1);
    }
}

static void find_pending(planner *work, const qty_workload *subject)
{
    backlog row = empty_backlog(subject);
    pod_batch *last = NULL;
    symbols ordinals = {0};
    int64_t missing = subject->replicas;
    bool is_new_revision = subject->differs;

    for (const qty_workload *pod = subject->first_pod; pod; pod = pod->next_pod) {
        /* A live pod has what admission added to the template, and may be a rollout's surge. */
        const bool waits = !is_on_a_node(pod) && is_live(subject) && !pod->record->is_terminating;
        const bool is_kept =
            is_on_a_node(pod) && stays(work, subject, pod, missing > 0, &is_new_revision);

        missing -= is_kept;
        if (waits)
            add_pods(work, &row, &last, qty_model_of(&work->live, pod, false, UNSTATED), 1);
        if ((waits || is_kept) && subject->template->claims)
            qty_intern(work->out, &ordinals, &(int64_t){ordinal_of(pod)}, sizeof(int64_t));
    }
    if (last && !subject->template->claims && row.count < missing)
        add_pods(work, &row, &last, last->model, missing - row.count);
    add_claimants(work, &row, &last, &ordinals, is_new_revision, missing);
    if (row.count < missing)
        add_pods(work, &row, &last, qty_model_of(&work->live, subject, is_new_revision, UNSTATED),
                 missing - row.count);
    if (row.count > 0)
        has_memory(work->out, APPEND_ALL(work->plan->pending, &row, 1));
    qty_symbols_release(&ordinals);
}

void qty_find_pending(planner *work)
{
    for (size_t i = 0; work->out->status == QTY_OK && i < work->live.namespaces.count; i++)
        FOR_EACH_WORKLOAD (row, work->live.namespaces.items[i])
            if (row->is_row && role_of(row) != ROLE_DAEMON && !is_on_a_node(row) &&
                !row->record->is_terminating)
                find_pending(work, row);
}

/* ---- DaemonSets ---- */

static void place_daemon_pod(planner *work, backlog *row, pod_model *model, size_t node)
{
    cluster *nodes = work->live.nodes;

    row->count++;
    if (!qty_schedule_for(nodes, row, model, node))
        qty_note_hindrance(nodes, &row->why, model, node);
}

/** `has_pod` is room for a flag for each node. */
static void place_daemon(planner *work, const qty_workload *daemon, bool *has_pod)
{
    qty_placement *plan = work->plan;
    backlog row = empty_backlog(daemon);
    bool is_new_revision = daemon->differs;

    memset(has_pod, 0, plan->node_count * sizeof *has_pod);
    for (const qty_workload *pod = daemon->first_pod; pod; pod = pod->next_pod) {
        const size_t node = qty_node_of(&work->live, pod);

        if (node != ANY_NODE && stays(work, daemon, pod, true, &is_new_revision))
            has_pod[node] = true;
    }

    pod_model *model = qty_model_of(&work->live, daemon, is_new_revision, UNSTATED);
    for (size_t i = 0; i < plan->node_count; i++)
        if (!has_pod[i] && plan->nodes[i].course == NODE_STAYS &&
            qty_node_bar(plan->nodes[i].facts, constraints_of(daemon), AS_DAEMON) == BAR_NONE)
            place_daemon_pod(work, &row, model, i);
    if (row.count == 0)
        return;
    row.unweighed = qty_unweighed(work->live.nodes, model);
    if (!has_memory(work->out, APPEND_ALL(plan->daemons, &row, 1)))
        list_release(&row.why.lacking);
}

void qty_place_daemons(planner *work)
{
    bool *has_pod = calloc(work->plan->node_count + 1, sizeof *has_pod);

    has_memory(work->out, has_pod);
    for (size_t i = 0; has_pod && work->out->status == QTY_OK && i < work->live.namespaces.count;
         i++)
        FOR_EACH_WORKLOAD (row, work->live.namespaces.items[i])
            if (row->is_row && role_of(row) == ROLE_DAEMON)
                place_daemon(work, row, has_pod);
    free(has_pod);
}

/** A DaemonSet that is not in the input is known by its pods, of which the first on a node stands
    for it. */
static bool stands_for_daemon(report *r, symbols *seen, const qty_workload *pod)
{
    const reference *owner = &pod->record->owner;
    const size_t before = seen->count;

    return is_on_a_node(pod) && !pod->is_finished && owner->type &&
           owner->type->rules->role == ROLE_DAEMON &&
           qty_slot(r, seen, pod->source->home, owner->name, NULL) && seen->count > before;
}

void qty_list_daemons(planner *work, node_supply *supply)
{
    symbols seen = {0};

    for (size_t i = 0; work->out->status == QTY_OK && i < work->live.namespaces.count; i++) {
        FOR_EACH_WORKLOAD (row, work->live.namespaces.items[i]) {
            if (!row->is_row ||
                (role_of(row) != ROLE_DAEMON && !stands_for_daemon(work->out, &seen, row)))
                continue;

            const daemon_pod found = {qty_model_of(&work->live, row, false, UNSTATED),
                                      constraints_of(row)};
            has_memory(work->out, APPEND_ALL(supply->daemons, &found, 1));
        }
    }
    qty_symbols_release(&seen);
}
