/* Making a placement: the pods that are on nodes, those that are not, and the packing of these. */
#include "placement/placement.h"

#include <stdlib.h>

static int compare_with_bin(const void *name, const void *each)
{
    return strcmp(name, ((const bin *)each)->subject->name);
}

/** The node that a pod is on; NULL if that is none of the inventory's. */
static bin *node_of(const qty_placement *plan, const qty_workload *pod)
{
    if (!pod->template.node_name || plan->nodes.count == 0)
        return NULL;
    return bsearch(pod->template.node_name->text, plan->nodes.items, plan->nodes.count, sizeof(bin),
                   compare_with_bin);
}

static void load_nodes(report *r, qty_placement *plan, const qty_inventory *all)
{
    const qty_workload *stray = NULL;
    qty_list requests = {0};
    size_t strays = 0;

    for (size_t i = 0; r->status == QTY_OK && i < plan->nodes.count; i++)
        succeeds(r, qty_total_new(&plan->loads[i].pods));
    for (size_t i = 0; r->status == QTY_OK && i < all->workloads.count; i++) {
        const qty_workload *pod = all->workloads.items[i];

        if (!is_on_a_node(pod) || pod->is_finished || pod->id.is_replaced)
            continue;

        const bin *node = node_of(plan, pod);
        if (!node) {
            stray = strays++ == 0 ? pod : stray;
            continue;
        }
        qty_unpack_list(r, &requests, pod->cost->requests);
        succeeds(r, qty_node_add_pods(node->account, &requests, 1));
        succeeds(r, qty_total_add(plan->loads[node - plan->nodes.items].pods, pod, 1));
    }
    for (size_t i = 0; r->status == QTY_OK && i < plan->nodes.count; i++)
        succeeds(r, qty_list_clone(&plan->loads[i].free,
                                   qty_node_available(plan->nodes.items[i].account)));
    list_release(&requests);
    if (stray)
        REPORT_ON(r, &stray->id, NODE_MISSING,
                  "%s is on the node %s, which is not in the input; pods left out for that: %zu",
                  qty_object_phrase(&stray->id).text,
                  qty_name_phrase(stray->template.node_name->text).text, strays);
}

/** Whether a manifest replaces a pod with one of another size. A pod that is larger than the
 * manifest may owe that to admission, so it must also be no larger than its live template. */
static bool is_resized(report *r, const qty_workload *owner, const qty_workload *pod)
{
    const qty_workload *live = as_workload(owner->id.live_version);

    return qty_requests_more(r, owner->cost, pod->cost) ||
           (live && live->cost && qty_requests_more(r, pod->cost, owner->cost) &&
            !qty_requests_more(r, pod->cost, live->cost));
}

/** Whether a pod on a node is one of the replicas of `owner`. One that a manifest replaces, or that
 * a new version has no need of, gives up its room. */
static bool stays(report *r, qty_placement *plan, const qty_workload *owner,
                  const qty_workload *pod, bool is_needed)
{
    const bin *node = node_of(plan, pod);
    const bool is_surplus = !is_needed && owner->id.live_version;
    qty_list requests = {0};

    if (pod->is_terminating)
        return false;
    if (owner->id.uid || !node || !(is_surplus || is_resized(r, owner, pod)))
        return true;
    qty_unpack_list(r, &requests, pod->cost->requests);
    if (r->status == QTY_OK)
        succeeds(r, qty_node_remove_pods(node->account, &requests, 1));
    list_release(&requests);
    return false;
}

/** Adds `count` pods like those of `model` to the pending ones. NULL after a failure. */
static parcel *add_pending(report *r, qty_placement *plan, const qty_workload *subject,
                           const qty_workload *model, int64_t count)
{
    qty_list *requests = NULL;

    if (!has_memory(r, RESERVE(plan->pending, 1)) || !succeeds(r, qty_list_new(&requests)))
        return NULL;
    qty_unpack_list(r, requests, model->cost->requests);
    plan->pending.items[plan->pending.count] =
        (backlog){{.requests = requests, .rules = constraints_of(model), .count = count}, subject};
    return &plan->pending.items[plan->pending.count++].pods;
}

static void find_pending(report *r, qty_placement *plan, const qty_workload *subject)
{
    const qty_workload *model = subject;
    int64_t missing = subject->replicas, waiting = 0;

    if (is_on_a_node(subject) || subject->is_terminating)
        return;
    for (const qty_workload *pod = subject->first_pod; pod; pod = pod->next_pod) {
        if (is_on_a_node(pod)) {
            missing -= stays(r, plan, subject, pod, missing > 0);
        } else if (subject->id.uid && !pod->is_terminating) {
            /* A live pod has what admission added to the template, and may be a rollout's surge. */
            model = waiting++ == 0 ? pod : model;
        }
    }
    if (missing > 0 || waiting > 0)
        add_pending(r, plan, subject, model, missing > waiting ? missing : waiting);
}

/** Puts a pod on each node that should have one and has none. `has_pod` is room for a flag a node.
 */
static void pack_daemon(report *r, qty_placement *plan, const qty_workload *daemon, bool *has_pod)
{
    parcel *pods = NULL;

    memset(has_pod, 0, plan->nodes.count * sizeof *has_pod);
    for (const qty_workload *pod = daemon->first_pod; pod; pod = pod->next_pod) {
        const bin *node = node_of(plan, pod);

        if (node && stays(r, plan, daemon, pod, true))
            has_pod[node - plan->nodes.items] = true;
    }
    for (size_t i = 0; r->status == QTY_OK && i < plan->nodes.count; i++) {
        const bin *node = &plan->nodes.items[i];
        int fits = 0;

        if (has_pod[i] ||
            qty_node_bar(node->subject, constraints_of(daemon), AS_DAEMON) != BAR_NONE)
            continue;
        if (!pods && !(pods = add_pending(r, plan, daemon, daemon, 0)))
            return;
        pods->count++;
        if (succeeds(r, qty_try_node(node->account, pods, &fits)) && fits)
            pods->placed += succeeds(r, qty_node_add_pods(node->account, pods->requests, 1));
    }
}

static void pack_daemons(report *r, qty_placement *plan, const qty_inventory *all)
{
    bool *has_pod = calloc(plan->nodes.count + 1, sizeof *has_pod);

    for (size_t i = 0; has_memory(r, has_pod) && i < all->rows.count; i++)
        if (role_of(all->rows.items[i]) == ROLE_DAEMON)
            pack_daemon(r, plan, all->rows.items[i], has_pod);
    free(has_pod);
}

static void pack_the_rest(report *r, qty_placement *plan, const qty_list *new_node)
{
    const size_t count = plan->pending.count - plan->daemons;
    qty_list largest = {0};

    if (new_node)
        succeeds(r, qty_list_copy(&largest, new_node));
    for (size_t i = 0; i < plan->nodes.count; i++)
        succeeds(r, qty_list_max(&largest, &largest, plan->nodes.items[i].subject->allocatable));
    if (r->status == QTY_OK &&
        succeeds(r, qty_sort_parcels(plan->order + plan->daemons, count, &largest)))
        succeeds(r, qty_pack(&plan->nodes, plan->order + plan->daemons, count));
    list_release(&largest);
}

/** Of a run of Pods with one controller, only the first draws a warning. */
static void warn_of_unweighed(report *r, const backlog *each, const backlog *previous)
{
    const qty_workload *subject = each->subject;
    const constraints *rules = each->pods.rules;
    const char *words = rules->unweighed;

    if (previous && subject->controller.name && subject->id.home == previous->subject->id.home &&
        subject->controller.name == previous->subject->controller.name)
        return;
    if (!words && subject->template.claims)
        words = "volume claims";
    if (subject->is_lower_bound)
        words = "whatever its operator adds";
    if (words)
        REPORT_ON(r, &subject->id, NODE_UNWEIGHED, "%s has constraints that are not weighed: %s",
                  qty_object_phrase(&subject->id).text, words);
    if (each->pods.added > 0 && (rules->has_affinity || rules->node_selector.count > 0))
        REPORT_ON(r, &subject->id, NODE_UNWEIGHED,
                  "%s selects nodes by their labels, which new nodes are taken to have",
                  qty_object_phrase(&subject->id).text);
}

static void place_all(report *r, qty_placement *plan, const qty_inventory *all,
                      const qty_list *new_node)
{
    plan->loads = calloc(all->nodes.count + 1, sizeof *plan->loads);
    if (!has_memory(r, plan->loads))
        return;
    qty_empty_nodes(r, &plan->nodes, all);
    load_nodes(r, plan, all);
    if (r->status == QTY_OK)
        pack_daemons(r, plan, all);
    plan->daemons = plan->pending.count;
    for (size_t i = 0; r->status == QTY_OK && i < all->rows.count; i++)
        if (role_of(all->rows.items[i]) != ROLE_DAEMON)
            find_pending(r, plan, all->rows.items[i]);

    plan->order = calloc(plan->pending.count + 1, sizeof(void *));
    if (!has_memory(r, plan->order) || r->status != QTY_OK)
        return;
    for (size_t i = 0; i < plan->pending.count; i++)
        plan->order[i] = &plan->pending.items[i].pods;
    pack_the_rest(r, plan, new_node);
    if (new_node && r->status == QTY_OK)
        qty_add_nodes(r, plan, all, new_node);
    for (size_t i = 0; r->status == QTY_OK && i < plan->pending.count; i++)
        warn_of_unweighed(r, &plan->pending.items[i], i > 0 ? &plan->pending.items[i - 1] : NULL);
}

qty_status qty_placement_new(qty_placement **out, const qty_inventory *inventory,
                             const qty_list *new_node, qty_findings *findings)
{
    report r = {.findings = findings};

    if (inventory->failure != QTY_OK)
        return inventory->failure;
    if (inventory->stage != STAGE_SETTLED || (new_node && qty_list_has_negative(new_node)))
        return QTY_ERROR_ARGUMENT;

    qty_placement *plan = calloc(1, sizeof *plan);
    if (has_memory(&r, plan))
        place_all(&r, plan, inventory, new_node);
    if (r.status == QTY_OK)
        *out = plan;
    else
        qty_placement_free(plan);
    return r.status;
}

void qty_placement_free(qty_placement *placement)
{
    if (!placement)
        return;
    for (size_t i = 0; i < placement->nodes.count; i++) {
        qty_total_free(placement->loads[i].pods);
        qty_list_free(placement->loads[i].free);
    }
    for (size_t i = 0; i < placement->pending.count; i++) {
        qty_list_free(placement->pending.items[i].pods.requests);
        qty_list_free(placement->pending.items[i].pods.lacking);
    }
    qty_release_bins(&placement->nodes);
    free(placement->loads);
    free(placement->pending.items);
    free(placement->order);
    free(placement);
}
