/* Whether a node takes a pod, and the search for the first that does. */
#include <math.h>

#include "placement/cluster_state.h"

static void add_check(cluster *all, const pod_model *model, tally *counts)
{
    const tally_link *own = model->counted_in;

    while (own && own->counts != counts)
        own = own->next;
    (void)KEEP(all, all->checks, (check){counts, own != NULL});
}

static void add_terms(cluster *all, pod_model *model, bar kind, const pod_terms *terms)
{
    for (size_t i = 0; i < terms->count; i++)
        add_check(all, model, qty_term_tally(all, &model->facts, kind, &terms->items[i]));
}

static void list_checks(cluster *all, pod_model *model)
{
    const constraints *rules = model->facts.rules;

    for (size_t i = 0; i < rules->port_count; i++) {
        const host_port *port = &rules->ports[i];

        add_check(all, model, qty_port_tally(all, port, *port->address ? port->address : NULL));
        if (*port->address)
            add_check(all, model, qty_port_tally(all, port, ""));
    }
    /* A pod that names its node meets only the kubelet. */
    if (rules->node_name)
        return;
    add_terms(all, model, BAR_SPREAD, &rules->spread);
    add_terms(all, model, BAR_AFFINITY, &rules->pod_affinity);
    add_terms(all, model, BAR_ANTI_AFFINITY, &rules->pod_anti_affinity);
    for (const tally_link *each = model->repelled_by; each; each = each->next)
        add_check(all, model, each->counts);
}

static void set_asks(cluster *all, filter *pod)
{
    const resource_name pods = NAME("pods");

    for (size_t i = 0; i < COLUMNS; i++)
        pod->asks.of[i] = -HUGE_VAL;
    pod->asks.of[qty_column(all, &pods)] = 1;
    for (size_t i = 0; i < list_count(pod->pod->requests); i++) {
        const table_entry *entry = list_at(pod->pod->requests, i);

        if (qty_is_zero(&entry->amount) || name_is(&entry->name, pods))
            continue;

        const size_t column = qty_column(all, &entry->name);
        if (column < COLUMNS)
            pod->asks.of[column] = qty_to_double(&entry->amount);
        else
            pod->has_more_asks = true;
    }
}

static bool avoids(const check *each)
{
    return each->counts->kind == BAR_PORT || each->counts->kind == BAR_ANTI_AFFINITY;
}

static filter *shared_filter(cluster *all, pod_model *model)
{
    const pod_facts *facts = &model->facts;
    node_choice *choice = qty_node_choice(all, facts, facts->volumes);
    const uintptr_t words[] = {(uintptr_t)choice, (uintptr_t)facts->requests,
                               (uintptr_t)facts->priority};
    bool is_new;

    all->checks.count = 0;
    if (!facts->ignores_pods)
        list_checks(all, model);

    const size_t size = all->checks.count * sizeof(check);
    qty_begin_key(all, SHARED_FILTER, words, sizeof words / sizeof *words);
    qty_extend_key(all, all->checks.items, size);

    filter *pod = qty_shared(all, sizeof *pod + size, &is_new);
    if (!is_new)
        return pod;
    *pod = (filter){.pod = facts, .choice = choice, .check_count = all->checks.count};
    for (size_t i = 0; i < pod->check_count; i++) {
        const check each = pod->checks[i] = all->checks.items[i];

        pod->is_placed_singly |=
            each.counts_itself && !(avoids(&each) && each.counts->by->is_per_node);
    }
    set_asks(all, pod);
    return pod;
}

bool qty_has_room(cluster *all, const filter *pod, size_t node)
{
    int fits = 0;

    return may_hold(&all->rooms.items[node], &pod->asks) &&
           succeeds(all->out, qty_node_fits(NULL, all->nodes.items[node].account,
                                            pod->pod->requests, &fits)) &&
           fits;
}

bool qty_leaves_place(cluster *all, const filter *pod, size_t node)
{
    if (!may_hold(&all->rooms.items[node], &pod->asks))
        return false;
    for (size_t i = 0; i < pod->check_count; i++)
        if (!qty_check_passes(pod, &pod->checks[i], node))
            return false;
    return qty_has_room(all, pod, node);
}

int64_t qty_places_on(cluster *all, const filter *pod, size_t node)
{
    int64_t count = 1;

    for (size_t i = 0; i < pod->check_count; i++)
        if (pod->checks[i].counts_itself && pod->checks[i].counts->kind != BAR_AFFINITY)
            return 1;
    succeeds(all->out,
             qty_node_fit_count(all->nodes.items[node].account, pod->pod->requests, &count));
    return count;
}

/* ---- Searching ---- */

static bool is_roomy(cluster *all, const filter *pod, size_t node)
{
    return !pod->choice->marks.items[node] && qty_has_room(all, pod, node);
}

static bool takes(cluster *all, const filter *pod, size_t node)
{
    return !pod->choice->marks.items[node] && qty_leaves_place(all, pod, node);
}

uint64_t qty_refresh_checks(cluster *all, const filter *pod)
{
    uint64_t loosenings = 0;

    for (size_t i = 0; i < pod->check_count; i++) {
        if (pod->checks[i].counts->scope)
            qty_find_least(all, pod->checks[i].counts);
        loosenings += pod->checks[i].counts->loosenings;
    }
    return loosenings;
}

/** Looks again at the nodes that pods have left, unless starting over is quicker. */
static void revisit_freed(cluster *all, filter *pod)
{
    if (pod->freed_seen < all->freed.count)
        pod->why = NULL;
    if (all->freed.count - pod->freed_seen > pod->first_open) {
        pod->first_roomy = pod->first_open = 0;
        pod->freed_seen = all->freed.count;
    }
    for (; pod->freed_seen < all->freed.count; pod->freed_seen++) {
        const size_t node = all->freed.items[pod->freed_seen];

        if (node < pod->first_roomy && is_roomy(all, pod, node))
            pod->first_roomy = node;
        if (node < pod->first_open && takes(all, pod, node))
            pod->first_open = node;
    }
}

filter *qty_filter_of(cluster *all, pod_model *model)
{
    if (has_failed(all))
        return NULL;
    qty_enroll_models(all);
    if (!model->filter)
        model->filter = shared_filter(all, model);

    filter *pod = model->filter;
    if (!pod || !qty_extend_choice(all, pod->choice))
        return NULL;

    const uint64_t loosenings = qty_refresh_checks(all, pod);
    revisit_freed(all, pod);
    if (loosenings != pod->loosenings) {
        pod->first_open = pod->first_roomy;
        pod->why = NULL;
    }
    if (loosenings != pod->loosenings || all->removals != pod->removals)
        pod->first_clearable = 0;
    pod->loosenings = loosenings;
    pod->removals = all->removals;
    return has_failed(all) ? NULL : pod;
}

/** ANY_NODE if none takes the pod. */
static size_t first_open(cluster *all, filter *pod)
{
    while (pod->first_roomy < all->nodes.count && !is_roomy(all, pod, pod->first_roomy))
        pod->first_roomy++;
    if (pod->first_open < pod->first_roomy)
        pod->first_open = pod->first_roomy;
    while (pod->first_open < all->nodes.count && !takes(all, pod, pod->first_open))
        pod->first_open++;
    if (pod->first_open == all->nodes.count)
        return ANY_NODE;
    pod->why = NULL;
    return pod->first_open;
}

/** Puts `each` pods on so many copies of a node. */
static resident *load(cluster *all, pod_model *model, size_t node, int64_t copies, int64_t each)
{
    if (copies < all->nodes.items[node].copies)
        node = qty_copy_node(all, node, copies);
    return qty_put_on(all, model, node, each);
}

resident *qty_schedule(cluster *all, pod_model *model, size_t node)
{
    filter *pod = qty_filter_of(all, model);

    all->victims.count = 0;
    if (!pod)
        return NULL;

    size_t found = node == ANY_NODE        ? first_open(all, pod)
                   : takes(all, pod, node) ? node
                                           : ANY_NODE;
    if (found == ANY_NODE && model->facts.may_preempt && !model->facts.rules->node_name)
        found = qty_preempt(all, pod, node);
    return found == ANY_NODE ? NULL : load(all, model, found, 1, 1);
}

bool qty_could_schedule(cluster *all, pod_model *model)
{
    filter *pod = qty_filter_of(all, model);

    return pod && first_open(all, pod) != ANY_NODE;
}

int64_t qty_schedule_many(cluster *all, pod_model *model, int64_t count)
{
    int64_t left = count;

    for (filter *pod; left > 0 && (pod = qty_filter_of(all, model));) {
        const size_t node = first_open(all, pod);

        if (node == ANY_NODE)
            break;

        const int64_t places = qty_places_on(all, pod, node), each = places < left ? places : left;
        const int64_t most = pod->is_placed_singly ? 1 : all->nodes.items[node].copies;
        const int64_t copies = left / each < most ? left / each : most;

        load(all, model, node, copies, each);
        left -= copies * each;
    }
    return count - left;
}

bool qty_is_placed_singly(cluster *all, pod_model *model)
{
    const filter *pod = qty_filter_of(all, model);

    return pod && pod->is_placed_singly;
}

size_t qty_eligible_nodes(cluster *all, pod_model *model)
{
    const filter *pod = qty_filter_of(all, model);

    return pod ? pod->choice->unmarked : 0;
}
