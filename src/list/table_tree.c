/*
 * A weight-balanced tree over a table's entries, linked by their indexes. The subtree sizes that
 * balance it also find the nth name. Its depth is at most 2.5 log2(n), which bounds the recursion.
 */
#include "list/table.h"

#define NO_NODE SIZE_MAX

/* The one pair of whole numbers with which both insertion and removal keep the balance. */
enum { MAX_WEIGHT_RATIO = 3, DOUBLE_ROTATION_RATIO = 2 };

static size_t size_of(const tree_node *nodes, size_t node)
{
    return node == NO_NODE ? 0 : nodes[node].size;
}

static size_t weight_of(const tree_node *nodes, size_t node, int side)
{
    return size_of(nodes, nodes[node].children[side]) + 1;
}

static void recount(tree_node *nodes, size_t node)
{
    nodes[node].size = weight_of(nodes, node, 0) + weight_of(nodes, node, 1) - 1;
}

/** Raises the child on `side` into the place of the node that `link` points to. */
static void rotate(tree_node *nodes, size_t *link, int side)
{
    const size_t parent = *link, child = nodes[parent].children[side];

    nodes[parent].children[side] = nodes[child].children[!side];
    nodes[child].children[!side] = parent;
    recount(nodes, parent);
    recount(nodes, child);
    *link = child;
}

/** Mends a node after one of its subtrees gained or lost an entry. */
static void rebalance(tree_node *nodes, size_t *link)
{
    const size_t node = *link;
    const int heavy = weight_of(nodes, node, 1) > weight_of(nodes, node, 0);
    size_t *child = &nodes[node].children[heavy];

    recount(nodes, node);
    if (weight_of(nodes, node, heavy) <= MAX_WEIGHT_RATIO * weight_of(nodes, node, !heavy))
        return;
    if (weight_of(nodes, *child, !heavy) >= DOUBLE_ROTATION_RATIO * weight_of(nodes, *child, heavy))
        rotate(nodes, child, !heavy);
    rotate(nodes, link, heavy);
}

static size_t build(tree_node *nodes, size_t first, size_t end)
{
    const size_t middle = first + (end - first) / 2;

    if (first == end)
        return NO_NODE;
    nodes[middle].children[0] = build(nodes, first, middle);
    nodes[middle].children[1] = build(nodes, middle + 1, end);
    nodes[middle].size = end - first;
    return middle;
}

void qty_tree_build(table *t)
{
    t->root = build(table_nodes(t), 0, t->count);
    t->is_tree = true;
}

table_entry *qty_tree_find(const table *t, const resource_name *name)
{
    for (size_t node = t->root; node != NO_NODE;) {
        const int order = name_cmp(name, &t->entries[node].name);

        if (order == 0)
            return &t->entries[node];
        node = table_nodes(t)[node].children[order > 0];
    }
    return NULL;
}

table_entry *qty_tree_at(const table *t, size_t index)
{
    const tree_node *nodes = table_nodes(t);

    for (size_t node = t->root;;) {
        const size_t before = size_of(nodes, nodes[node].children[0]);

        if (index == before)
            return &t->entries[node];
        node = nodes[node].children[index > before];
        if (index > before)
            index -= before + 1;
    }
}

/** The link of `parent` under which `node` belongs. */
static size_t *link_toward(table *t, size_t parent, size_t node)
{
    const int side = name_cmp(&t->entries[node].name, &t->entries[parent].name) > 0;

    return &table_nodes(t)[parent].children[side];
}

static void attach(table *t, size_t *link, size_t node)
{
    if (*link == NO_NODE) {
        table_nodes(t)[node] = (tree_node){.children = {NO_NODE, NO_NODE}};
        *link = node;
    } else {
        attach(t, link_toward(t, *link, node), node);
    }
    rebalance(table_nodes(t), link);
}

void qty_tree_link_last(table *t)
{
    attach(t, &t->root, t->count - 1);
}

/** Unlinks the first node of a subtree, and returns it. */
static size_t detach_first(tree_node *nodes, size_t *link)
{
    size_t first = *link;

    if (nodes[first].children[0] == NO_NODE) {
        *link = nodes[first].children[1];
    } else {
        first = detach_first(nodes, &nodes[first].children[0]);
        rebalance(nodes, link);
    }
    return first;
}

static void detach(table *t, size_t *link, size_t node)
{
    tree_node *nodes = table_nodes(t);
    size_t *children = nodes[node].children;

    if (*link != node) {
        detach(t, link_toward(t, *link, node), node);
    } else if (children[1] == NO_NODE) {
        *link = children[0];
        return;
    } else {
        *link = detach_first(nodes, &children[1]);
        memcpy(nodes[*link].children, children, sizeof nodes->children);
    }
    rebalance(nodes, link);
}

void qty_tree_unlink(table *t, table_entry *entry)
{
    const size_t hole = (size_t)(entry - t->entries), last = t->count - 1;
    size_t *link = &t->root;

    detach(t, &t->root, hole);
    if (hole == last)
        return;
    while (*link != last)
        link = link_toward(t, *link, last);
    *link = hole;
    *entry = t->entries[last];
    table_nodes(t)[hole] = table_nodes(t)[last];
}
