/* What the Nodes of an inventory say about its workloads. */
#include <stdlib.h>

#include "inventory/readers.h"
#include "placement/placement.h"

object *qty_read_node(qty_inventory *all, const object *id, const field *root)
{
    report *r = &root->in->out;
    node_object *made = qty_hold(r, all, &(node_object){.id = *id}, sizeof *made);

    if (!made || !PUSH(r, all->machines, made))
        return NULL;
    qty_read_cluster_node(&made->contents, root, &all->records);
    return &made->id;
}

const constraints *qty_keep_constraints(qty_inventory *all, const field *spec)
{
    reading quiet;
    const field unseen = read_quietly(&quiet, spec);
    const constraints found = qty_read_constraints(&unseen, &all->records);
    const bool has_any = found.unweighed || !qty_same_constraints(&found, &qty_unconstrained);

    end_quietly(&quiet, spec);
    return has_any ? qty_hold(&spec->in->out, all, &found, sizeof found) : NULL;
}

static int by_name(const void *a, const void *b)
{
    return strcmp((*(const cluster_node *const *)a)->name, (*(const cluster_node *const *)b)->name);
}

void qty_settle_nodes(report *r, qty_inventory *all)
{
    for (size_t i = 0; i < all->objects.count; i++) {
        object *id = all->objects.items[i];

        if (id->rules->role != ROLE_NODE || id->is_replaced)
            continue;

        /* A manifest, which has no status, says nothing of a node's size. */
        const node_object *node = (const node_object *)id;
        if (list_count(node->contents.allocatable) == 0 && id->live_version)
            node = (const node_object *)id->live_version;
        if (list_count(node->contents.allocatable) == 0)
            continue;

        symbol *slot = qty_slot(r, &all->names, NULL, id->type, id->name);
        if (slot && slot->value)
            REPORT_ON(r, id, SLIP_REPEATED_OBJECT,
                      "%s is in the input more than once, and only the first is counted",
                      qty_object_phrase(id).text);
        else if (slot && PUSH(r, all->nodes, &node->contents))
            slot->value = id;
    }
    if (all->nodes.count > 0)
        qsort(all->nodes.items, all->nodes.count, sizeof(void *), by_name);
}

int64_t qty_daemon_nodes(const qty_inventory *all, const qty_workload *daemon)
{
    int64_t count = 0;

    for (size_t i = 0; i < all->nodes.count; i++)
        count += qty_node_bar(all->nodes.items[i], constraints_of(daemon), AS_DAEMON) == BAR_NONE;
    return count;
}

void qty_empty_nodes(report *r, bins *out, const qty_inventory *all)
{
    for (size_t i = 0; r->status == QTY_OK && i < all->nodes.count; i++)
        succeeds(r, qty_add_bin(out, all->nodes.items[i]->allocatable, all->nodes.items[i], 1));
}

/** Why no node holds a pod, given what a search for room has noted. */
static phrase hindrance(const parcel *pod)
{
    phrase words = {"the nodes that it may use are short of"};

    if (pod->barred[BAR_NONE] == 0)
        return qty_phrase("taints, its nodeSelector or its node affinity keep it off them all");
    for (size_t i = 0; i < list_count(pod->lacking); i++) {
        const table_entry *entry = list_at(pod->lacking, i);

        words = qty_phrase("%s%s %s by %s or more", words.text, i > 0 ? ", or of" : "",
                           qty_excerpt(entry->name.text, entry->name.length).text,
                           qty_amount_phrase(&entry->amount).text);
    }
    return words;
}

/** Empty if some node could hold one of the workload's pods. */
static phrase why_it_never_fits(report *r, const bins *nodes, const qty_workload *subject)
{
    const bool is_daemon = role_of(subject) == ROLE_DAEMON;
    qty_list requests = {0};
    parcel pod = {.requests = &requests, .rules = constraints_of(subject)};
    phrase why = {""};
    int fits = 0;

    qty_unpack_list(r, &requests, subject->cost->requests);
    succeeds(r, qty_find_room(nodes, &pod, AT_ANY_TIME | (is_daemon ? AS_DAEMON : 0), &fits));
    /* A DaemonSet that selects no node has no pods. */
    if (!fits && (pod.barred[BAR_NONE] > 0 || !is_daemon))
        why = hindrance(&pod);
    list_release(&requests);
    qty_list_free(pod.lacking);
    return why;
}

static bool has_like_pods(const qty_workload *a, const qty_workload *b)
{
    return a->cost->requests == b->cost->requests && role_of(a) == role_of(b) &&
           qty_same_constraints(constraints_of(a), constraints_of(b));
}

void qty_check_nodes(report *r, const qty_inventory *all)
{
    const qty_workload *previous = NULL;
    bins nodes = {0};
    phrase why = {""};

    qty_empty_nodes(r, &nodes, all);
    for (size_t i = 0; r->status == QTY_OK && nodes.count > 0 && i < all->rows.count; i++) {
        const qty_workload *row = all->rows.items[i];

        if (row->replicas == 0 || is_on_a_node(row))
            continue;
        if (!previous || !has_like_pods(row, previous))
            why = why_it_never_fits(r, &nodes, row);
        previous = row;
        if (*why.text)
            REPORT_ON(r, &row->id, NODE_TOO_LARGE, "no node could hold %s%s, even if empty: %s",
                      role_of(row) == ROLE_POD ? "" : "a pod of ", qty_object_phrase(&row->id).text,
                      why.text);
    }
    qty_release_bins(&nodes);
}
