/* A cluster's nodes, and the coming and going of pods. */
#include <stdlib.h>

#include "placement/cluster_state.h"

cluster *qty_cluster_new(report *r)
{
    cluster *all = calloc(1, sizeof *all);

    if (has_memory(r, all)) {
        all->out = r;
        all->known.pool = &all->memory;
        all->lowest_priority = INT32_MAX;
    }
    return all;
}

void qty_cluster_free(cluster *all)
{
    if (!all)
        return;
    for (size_t i = 0; i < all->nodes.count; i++)
        qty_node_free(all->nodes.items[i].account);
    for (size_t i = 0; i < all->topologies.count; i++) {
        free(all->topologies.items[i]->of_node.items);
        qty_symbols_release(&all->topologies.items[i]->values);
    }
    for (size_t i = 0; i < all->choices.count; i++)
        free(all->choices.items[i]->marks.items);
    for (size_t i = 0; i < all->scopes.count; i++)
        free(all->scopes.items[i]->has_domain.items);
    for (size_t i = 0; i < all->hindrances.count; i++)
        list_release(&all->hindrances.items[i]->lacking);

    void *const vectors[] = {all->key.items,     all->nodes.items,      all->rooms.items,
                             all->models.items,  all->topologies.items, all->choices.items,
                             all->scopes.items,  all->hindrances.items, all->checks.items,
                             all->journal.items, all->freed.items,      all->victims.items};

    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++)
        free(vectors[i]);
    list_release(&all->requests);
    qty_symbols_release(&all->known);
    qty_symbols_release(&all->in_namespaces.postings);
    qty_symbols_release(&all->across_namespaces.postings);
    qty_arena_release(&all->memory);
    free(all);
}

void *qty_cluster_zeros(cluster *all, size_t size)
{
    void *made = qty_arena_allocate(&all->memory, size);

    return has_memory(all->out, made) ? memset(made, 0, size) : NULL;
}

void qty_extend_key(cluster *all, const void *bytes, size_t size)
{
    has_memory(all->out, APPEND_ALL(all->key, bytes, size));
}

void qty_begin_key(cluster *all, shared_kind kind, const uintptr_t *words, size_t count)
{
    all->key.count = 0;
    qty_extend_key(all, &(char){(char)kind}, 1);
    qty_extend_key(all, words, count * sizeof *words);
}

void *qty_shared(cluster *all, size_t size, bool *is_new)
{
    symbol *slot =
        has_failed(all) ? NULL : qty_intern(all->out, &all->known, all->key.items, all->key.count);

    *is_new = slot && !slot->value && (slot->value = qty_cluster_zeros(all, size));
    return slot ? slot->value : NULL;
}

/* ---- Nodes ---- */

const qty_list *qty_room_on(const cluster *all, size_t node)
{
    return qty_node_available(all->nodes.items[node].account);
}

static void measure(cluster *all, size_t node)
{
    for (size_t i = 0; i < all->column_count; i++) {
        const qty_quantity *left = list_find(qty_room_on(all, node), &all->columns[i]);

        all->rooms.items[node].of[i] = left ? qty_to_double(left) : 0;
    }
    all->nodes.items[node].knows_cleared = false;
}

size_t qty_column(cluster *all, const resource_name *name)
{
    size_t column = 0;

    while (column < all->column_count && !name_is(name, all->columns[column]))
        column++;
    if (column == all->column_count && column < COLUMNS) {
        all->columns[all->column_count++] = *name;
        for (size_t i = 0; i < all->nodes.count; i++)
            measure(all, i);
    }
    return column;
}

static size_t add(cluster *all, node_info node)
{
    const size_t number = all->nodes.count;

    if (has_failed(all) ||
        !has_memory(all->out, RESERVE(all->nodes, 1) && RESERVE(all->rooms, 1)) ||
        !succeeds(all->out, qty_node_new(&node.account, node.facts.allocatable)))
        return ANY_NODE;
    all->nodes.items[all->nodes.count++] = node;
    all->rooms.items[all->rooms.count++] = (room_row){{0}};
    measure(all, number);
    for (size_t i = 0; i < all->topologies.count; i++)
        qty_extend_topology(all, all->topologies.items[i]);
    return number;
}

void qty_add_node(cluster *all, const cluster_node *facts, const symbol *volume_limits)
{
    add(all, (node_info){.facts = *facts, .copies = 1, .volume_limits = volume_limits});
}

size_t qty_add_template(cluster *all, const cluster_node *facts)
{
    return add(all, (node_info){.facts = *facts, .state = STATE_TEMPLATE, .is_new = true});
}

size_t qty_copy_node(cluster *all, size_t original, int64_t copies)
{
    const node_info from = all->nodes.items[original];
    const bool splits = from.state != STATE_TEMPLATE;
    /* A group's pods count already in the domains that its nodes share. */
    const size_t made =
        add(all, (node_info){.facts = from.facts, .copies = splits ? 0 : copies, .is_new = true});

    for (const resident *each = from.residents; each; each = each->next_on_node)
        qty_put_on(all, each->model, made, each->count);
    if (splits && !has_failed(all)) {
        all->nodes.items[made].copies = copies;
        all->nodes.items[original].copies -= copies;
    }
    return made;
}

void qty_close_node(cluster *all, size_t node, bool is_lost)
{
    if (has_failed(all))
        return;
    all->nodes.items[node].facts.is_cordoned = true;
    all->nodes.items[node].state = is_lost ? STATE_LOST : STATE_DRAINED;
}

/* ---- Pods ---- */

pod_model *qty_model(cluster *all, const pod_facts *facts)
{
    const uintptr_t words[] = {(uintptr_t)facts->namespace_name,
                               (uintptr_t)facts->labels,
                               (uintptr_t)facts->requests,
                               (uintptr_t)facts->rules,
                               (uintptr_t)facts->volumes,
                               (uintptr_t)facts->unweighed,
                               (uintptr_t)facts->priority,
                               (uintptr_t)(facts->bar_flags << 3 | facts->may_preempt << 2 |
                                           facts->is_terminating << 1 | facts->ignores_pods)};
    bool is_new;

    qty_begin_key(all, SHARED_MODEL, words, sizeof words / sizeof *words);

    pod_model *model = qty_shared(all, sizeof *model, &is_new);
    if (is_new && PUSH(all->out, all->models, model))
        model->facts = *facts;
    return has_failed(all) ? NULL : model;
}

const pod_facts *qty_facts_of(const pod_model *model)
{
    return &model->facts;
}

const qty_list *qty_unpacked(cluster *all, const symbol *requests)
{
    qty_unpack_list(all->out, &all->requests, requests);
    return &all->requests;
}

void qty_shift(cluster *all, resident *pods, int64_t change)
{
    qty_node *account = all->nodes.items[pods->node].account;
    const qty_list *requests = qty_unpacked(all, pods->requests);

    if (has_failed(all) ||
        !succeeds(all->out, change < 0 ? qty_node_remove_pods(account, requests, -change)
                                       : qty_node_add_pods(account, requests, change)))
        return;
    pods->count += change;
    all->nodes.items[pods->node].mounts +=
        change * (int64_t)mount_count(pods->model->facts.volumes);
    measure(all, pods->node);
    for (const tally_link *each = pods->model->counted_in; each; each = each->next)
        qty_count_pods(all, each->counts, pods->node, change);
}

/** Tells whether that has made room which a pod could use. */
static bool note_if_freed(cluster *all, const resident *pods, int64_t change)
{
    return change < 0 && all->nodes.items[pods->node].state == STATE_OPEN &&
           KEEP(all, all->freed, pods->node);
}

void qty_note_change(cluster *all, resident *pods, int64_t change)
{
    if (KEEP(all, all->journal, (journal_entry){pods, change}))
        note_if_freed(all, pods, change);
}

resident *qty_put_sized(cluster *all, pod_model *model, const symbol *requests, size_t node,
                        int64_t count)
{
    resident *pods = has_failed(all) ? NULL : qty_cluster_zeros(all, sizeof *pods);

    if (!pods)
        return NULL;
    *pods = (resident){.model = model,
                       .requests = requests,
                       .node = node,
                       .next_of_model = model->residents,
                       .next_on_node = all->nodes.items[node].residents};
    model->residents = all->nodes.items[node].residents = pods;
    if (model->facts.priority < all->lowest_priority)
        all->lowest_priority = model->facts.priority;
    qty_shift(all, pods, count);
    return pods;
}

resident *qty_put_on(cluster *all, pod_model *model, size_t node, int64_t count)
{
    resident *pods =
        has_failed(all) ? NULL : qty_put_sized(all, model, model->facts.requests, node, count);

    if (pods)
        qty_note_change(all, pods, count);
    return pods;
}

void qty_take_off(cluster *all, resident *pods)
{
    if (!pods || pods->count == 0)
        return;
    all->removals += all->nodes.items[pods->node].state == STATE_OPEN;
    qty_note_change(all, pods, -pods->count);
    qty_shift(all, pods, -pods->count);
}

size_t qty_moment(const cluster *all)
{
    return all->journal.count;
}

void qty_take_off_between(cluster *all, size_t first, size_t last)
{
    for (size_t i = first; i < last; i++)
        if (all->journal.items[i].change > 0)
            qty_take_off(all, all->journal.items[i].pods);
}

void qty_undo(cluster *all, size_t moment)
{
    for (; all->journal.count > moment; all->removals++) {
        const journal_entry last = all->journal.items[--all->journal.count];

        qty_shift(all, last.pods, -last.change);
        note_if_freed(all, last.pods, -last.change);
    }
}
