/* Adding nodes for pods that find none.
 *
 * Pods that select the same nodes share a pool. It has a template for each combination of topology
 * domains among those nodes, so that a new node lies in a zone that there is. */
#include "placement/node_supply.h"

#include <stdlib.h>

#include "placement/node_labels.h"

typedef struct {
    label *common;
    size_t common_count;
    size_t *examples;  /**< A node of each combination; or ANY_NODE alone, if there are none. */
    size_t *templates; /**< For the first `made` of them. ANY_NODE where no labels would do. */
    size_t count, made;
} node_pool;

typedef VECTOR(size_t) node_numbers;

void qty_release_supply(node_supply *supply)
{
    list_release(&supply->allocatable);
    free(supply->daemons.items);
    free(supply->wishes.items);
    qty_symbols_release(&supply->label_sets);
    qty_symbols_release(&supply->pools);
}

static void *kept_copy(cluster *all, const void *bytes, size_t size)
{
    void *copy = qty_cluster_zeros(all, size);

    return copy && size > 0 ? memcpy(copy, bytes, size) : copy;
}

/** Adds the nodes of the input that are in a state, and have none of some marks. */
static void list_nodes(cluster *all, node_numbers *out, const node_choice *choice, unsigned marks,
                       node_state state)
{
    for (size_t i = 0; i < all->nodes.count && !all->nodes.items[i].is_new; i++)
        if (all->nodes.items[i].state == state && !(choice->marks.items[i] & marks))
            (void)KEEP(all, *out, i);
}

/** Leaves only the first node of each combination of domains. */
static void keep_examples(cluster *all, node_numbers *nodes)
{
    symbols seen = {0};
    size_t count = 0;

    for (size_t i = 0; !has_failed(all) && i < nodes->count; i++) {
        const size_t before = seen.count;

        qty_begin_key(all, SHARED_TOPOLOGY, NULL, 0);
        for (size_t j = 0; j < all->topologies.count; j++)
            if (!all->topologies.items[j]->is_per_node)
                qty_extend_key(all, &all->topologies.items[j]->of_node.items[nodes->items[i]],
                               sizeof(domain));
        if (qty_intern(all->out, &seen, all->key.items, all->key.count) && seen.count > before)
            nodes->items[count++] = nodes->items[i];
    }
    nodes->count = count;
    qty_symbols_release(&seen);
}

/** A drained node's zone is the last resort, and that of a lost one is none. */
static void fill_pool(cluster *all, node_pool *pool, const node_choice *choice)
{
    const unsigned marks[] = {1 << BAR_SELECTOR | 1 << BAR_VOLUME, 0};
    node_numbers nodes = {0};
    label_draft common = {0};

    for (size_t i = 0; nodes.count == 0 && i < sizeof marks / sizeof *marks; i++) {
        list_nodes(all, &nodes, choice, marks[i], STATE_OPEN);
        list_nodes(all, &nodes, choice, marks[i], STATE_DRAINED);
    }
    qty_common_labels(all, &common, nodes.items, nodes.count);
    keep_examples(all, &nodes);
    if (nodes.count == 0)
        (void)KEEP(all, nodes, ANY_NODE);
    *pool = (node_pool){kept_copy(all, common.items, common.count * sizeof(label)),
                        common.count,
                        kept_copy(all, nodes.items, nodes.count * sizeof(size_t)),
                        qty_cluster_zeros(all, nodes.count * sizeof(size_t)),
                        nodes.count,
                        0};
    free(nodes.items);
    free(common.items);
}

/** NULL after a failure. */
static node_pool *pool_for(node_supply *supply, node_choice *choice)
{
    cluster *all = supply->to;
    const uintptr_t key[] = {(uintptr_t)choice, all->topologies.count};
    symbol *slot = qty_extend_choice(all, choice)
                       ? qty_intern(all->out, &supply->pools, key, sizeof key)
                       : NULL;

    if (slot && !slot->value && (slot->value = qty_cluster_zeros(all, sizeof(node_pool))))
        fill_pool(all, slot->value, choice);

    node_pool *pool = slot && !has_failed(all) ? slot->value : NULL;
    return pool && pool->common && pool->examples ? pool : NULL;
}

static bool is_unknown(const topology *by)
{
    return !by->is_per_node && !by->is_in_input;
}

static void set_domains(node_supply *supply, label_draft *draft, size_t example, size_t invention)
{
    cluster *all = supply->to;
    const phrase name = qty_phrase("(new %zu)", invention);
    const char *invented = kept_copy(all, name.text, strlen(name.text) + 1);
    const symbol *labels = example == ANY_NODE ? NULL : all->nodes.items[example].facts.labels;

    for (size_t i = 0; i < all->topologies.count; i++) {
        const topology *by = all->topologies.items[i];

        if (!by->is_per_node)
            qty_set_label(all, draft, by->key,
                          is_unknown(by) ? invented : qty_find_label(labels, by->key));
    }
}

static cluster_node design_node(node_supply *supply, const node_pool *pool,
                                const node_choice *choice, size_t example, size_t invention)
{
    label_draft draft = {0};

    has_memory(supply->to->out, APPEND_ALL(draft, pool->common, pool->common_count));
    set_domains(supply, &draft, example, invention);

    const cluster_node facts = qty_label_node(supply, &draft, choice);
    free(draft.items);
    return facts;
}

/** ANY_NODE if no labels would do. */
static size_t make_template(node_supply *supply, const node_pool *pool, const node_choice *choice,
                            size_t example, size_t invention)
{
    cluster *all = supply->to;
    const cluster_node facts = design_node(supply, pool, choice, example, invention);
    const size_t made = is_chosen(choice, &facts) ? qty_add_template(all, &facts) : ANY_NODE;

    for (size_t i = 0; made != ANY_NODE && i < supply->daemons.count; i++)
        if (qty_node_bar(&facts, supply->daemons.items[i].rules, AS_DAEMON) == BAR_NONE)
            qty_put_on(all, supply->daemons.items[i].model, made, 1);
    return made;
}

static bool takes(cluster *all, pod_model *model, size_t template)
{
    const filter *pod = template == ANY_NODE ? NULL : qty_filter_of(all, model);

    return pod && qty_leaves_place(all, pod, template);
}

/** ANY_NODE if no new node would take the pod. */
static size_t template_for(node_supply *supply, pod_model *model, node_choice *choice)
{
    node_pool *pool = pool_for(supply, choice);

    for (size_t i = 0; pool && i < pool->count; i++) {
        if (i == pool->made)
            pool->templates[pool->made++] =
                make_template(supply, pool, choice, pool->examples[i], 0);
        if (takes(supply->to, model, pool->templates[i]))
            return pool->templates[i];
    }
    if (!pool || !qty_needs_unknown_topology(supply, model))
        return ANY_NODE;

    const size_t elsewhere =
        make_template(supply, pool, choice, pool->examples[0], ++supply->invented);
    return takes(supply->to, model, elsewhere) ? elsewhere : ANY_NODE;
}

int64_t qty_schedule_on_new_nodes(node_supply *supply, pod_model *model, int64_t count)
{
    cluster *all = supply->to;
    int64_t left = count - qty_schedule_many(all, model, count), placed = 1;

    for (const filter *pod; left > 0 && placed > 0 && (pod = qty_filter_of(all, model));) {
        const size_t template = template_for(supply, model, pod->choice);

        if (template == ANY_NODE)
            break;

        const int64_t filled = left / qty_places_on(all, pod, template);
        const int64_t copies = pod->is_placed_singly || filled == 0 ? 1 : filled;

        qty_copy_node(all, template, copies);
        supply->added += copies;
        placed = qty_schedule_many(all, model, left);
        left -= placed;
    }
    return count - left;
}

bool qty_needs_labels(node_supply *supply, pod_model *model)
{
    cluster *all = supply->to;
    const filter *pod = qty_filter_of(all, model);
    node_choice *any = qty_node_choice(all, &(pod_facts){.rules = &qty_unconstrained}, NULL);
    const node_pool *pool = pool_for(supply, any);

    if (pool && !supply->plain.name)
        supply->plain = design_node(supply, pool, any, pool->examples[0], 0);
    return pod && pool && !is_chosen(pod->choice, &supply->plain);
}

bool qty_needs_unknown_topology(node_supply *supply, pod_model *model)
{
    const filter *pod = qty_filter_of(supply->to, model);

    for (size_t i = 0; pod && i < pod->check_count; i++)
        if (is_unknown(pod->checks[i].counts->by))
            return true;
    return false;
}
