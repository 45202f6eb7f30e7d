#include "placement/packing.h"

#include <stdlib.h>

#include "list/list.h"

static void measure(bin *each)
{
    const qty_list *room = qty_node_available(each->account);
    const double cpu = qty_to_double(qty_list_cpu(room));
    const double memory = qty_to_double(qty_list_memory(room));

    /* A pod that asks for none of a resource fits a node that is over it. */
    each->cpu = qty_sign(qty_list_pods(room)) <= 0 ? -1 : cpu > 0 ? cpu : 0;
    each->memory = memory > 0 ? memory : 0;
}

qty_status qty_add_bin(bins *all, const qty_list *room, const cluster_node *subject, int64_t copies)
{
    bin made = {.subject = subject, .copies = copies};
    const qty_status status =
        RESERVE(*all, 1) ? qty_node_new(&made.account, room) : QTY_ERROR_MEMORY;

    if (status == QTY_OK) {
        measure(&made);
        all->items[all->count++] = made;
    }
    return status;
}

void qty_release_bins(bins *all)
{
    for (size_t i = 0; i < all->count; i++)
        qty_node_free(all->items[i].account);
    free(all->items);
}

typedef struct {
    double size;
    parcel *pods;
} sized_parcel;

/** The greatest share that a pod takes of any resource. */
static double size_of(const qty_list *requests, const qty_list *node)
{
    double size = 0, share = 0;

    for (size_t i = 0; i < list_count(requests); i++) {
        const table_entry *entry = list_at(requests, i);
        const qty_quantity *whole = list_find(node, &entry->name);

        if (whole && qty_ratio_to_double(&entry->amount, whole, &share) == QTY_OK && share > size)
            size = share;
    }
    return size;
}

static int larger_first(const void *left, const void *right)
{
    const sized_parcel *a = left, *b = right;

    if (a->size != b->size)
        return a->size > b->size ? -1 : 1;
    return (a->pods > b->pods) - (a->pods < b->pods);
}

qty_status qty_sort_parcels(parcel **parcels, size_t count, const qty_list *largest_node)
{
    sized_parcel *sized = calloc(count + 1, sizeof *sized);

    if (!sized)
        return QTY_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++)
        sized[i] = (sized_parcel){size_of(parcels[i]->requests, largest_node), parcels[i]};
    qsort(sized, count, sizeof *sized, larger_first);
    for (size_t i = 0; i < count; i++)
        parcels[i] = sized[i].pods;
    free(sized);
    return QTY_OK;
}

/** Puts `each` pods on `copies` of a bin's nodes. Unless those are all, they become a new bin. */
static qty_status load(bins *all, size_t index, int64_t copies, const parcel *pods, int64_t each)
{
    qty_status status = QTY_OK;

    if (copies < all->items[index].copies) {
        all->items[index].copies -= copies;
        status = qty_add_bin(all, qty_node_available(all->items[index].account), NULL, copies);
        index = all->count - 1;
    }
    if (status == QTY_OK)
        status = qty_node_add_pods(all->items[index].account, pods->requests, each);
    measure(&all->items[index]);
    return status;
}

/** Moves as many as fit of the pods that are `left` onto a bin, filling one node after another. */
static qty_status fill(bins *all, size_t index, const parcel *pods, int64_t *left)
{
    const int64_t copies = all->items[index].copies;
    int64_t each = 0;
    qty_status status = qty_node_fit_count(all->items[index].account, pods->requests, &each);

    if (status != QTY_OK || each == 0)
        return status;

    const int64_t full = *left / each < copies ? *left / each : copies;
    if (full > 0)
        status = load(all, index, full, pods, each);
    *left -= full * each;
    if (status == QTY_OK && *left > 0 && full < copies) {
        status = load(all, index, 1, pods, *left);
        *left = 0;
    }
    return status;
}

/** Fills the bins from `*next` on, and leaves that at the first that may take more such pods. */
static qty_status first_fit(bins *all, size_t *next, const parcel *pods, int64_t *left)
{
    const double cpu = qty_to_double(qty_list_cpu(pods->requests));
    const double memory = qty_to_double(qty_list_memory(pods->requests));

    for (size_t i = *next; i < all->count; i++) {
        const bin *each = &all->items[i];

        if ((cpu > each->cpu) | (memory > each->memory))
            continue;
        if (each->subject && qty_node_bar(each->subject, pods->rules, 0) != BAR_NONE)
            continue;

        const qty_status status = fill(all, i, pods, left);
        *next = i;
        if (status != QTY_OK || *left == 0)
            return status;
    }
    *next = all->count;
    return QTY_OK;
}

/** True only if `noted` already has each of a node's shortfalls, or a smaller one. */
static bool is_no_news(const qty_list *room, const qty_list *requests, const qty_list *noted)
{
    static const qty_quantity none = {0};
    bool is_known =
        qty_sign(qty_list_pods(room)) > 0 || qty_cmp_int64(qty_list_pods(noted), 1) == 0;

    for (size_t i = 0; is_known && i < list_count(requests); i++) {
        const table_entry *asked = list_at(requests, i);
        const qty_quantity *found = list_find(room, &asked->name), *left = found ? found : &none;
        const qty_quantity *least = list_find(noted, &asked->name);
        int64_amount difference;

        if (qty_cmp(&asked->amount, left) <= 0)
            continue;
        if (!least || !both_inline(&asked->amount, left) ||
            !int64_amount_add(&difference, amount_of(&asked->amount), amount_of(left), true))
            return false;

        const qty_quantity shortfall = inline_quantity(difference, QTY_DECIMAL_SI);
        is_known = qty_cmp(&shortfall, least) >= 0;
    }
    return is_known;
}

qty_status qty_try_node(const qty_node *account, parcel *pods, int *fits)
{
    qty_list lacking = {0};
    qty_status status = qty_node_fits(NULL, account, pods->requests, fits);

    /* Making the list costs several times the test, and most nodes would add nothing to it. */
    if (status != QTY_OK || *fits ||
        (pods->lacking && is_no_news(qty_node_available(account), pods->requests, pods->lacking)))
        return status;
    status = qty_node_fits(&lacking, account, pods->requests, fits);
    if (status == QTY_OK && !pods->lacking)
        status = qty_list_new(&pods->lacking);
    if (status == QTY_OK)
        status = qty_list_min(pods->lacking, pods->lacking, &lacking);
    list_release(&lacking);
    return status;
}

qty_status qty_find_room(const bins *nodes, parcel *pods, unsigned flags, int *fits)
{
    qty_status status = QTY_OK;

    *fits = 0;
    for (size_t i = 0; status == QTY_OK && !*fits && i < nodes->count; i++) {
        const bar reason = qty_node_bar(nodes->items[i].subject, pods->rules, flags);

        pods->barred[reason]++;
        if (reason == BAR_NONE)
            status = qty_try_node(nodes->items[i].account, pods, fits);
    }
    return status;
}

/** The pods of one controller come as parcels of one each, and need not start the search anew. */
static bool follows_its_like(parcel *const *parcels, size_t index)
{
    return index > 0 && qty_list_equal(parcels[index]->requests, parcels[index - 1]->requests) &&
           qty_same_constraints(parcels[index]->rules, parcels[index - 1]->rules);
}

qty_status qty_pack(bins *nodes, parcel *const *parcels, size_t count)
{
    qty_status status = QTY_OK;

    for (size_t i = 0; i < nodes->count; i++)
        measure(&nodes->items[i]);
    for (size_t i = 0, next = 0; status == QTY_OK && i < count; i++) {
        const parcel *like = follows_its_like(parcels, i) ? parcels[i - 1] : NULL;
        parcel *pods = parcels[i];
        int64_t left = pods->count;

        if (like && like->placed < like->count) {
            memcpy(pods->barred, like->barred, sizeof pods->barred);
            status = qty_list_clone(&pods->lacking, like->lacking);
            continue;
        }
        next = like ? next : 0;
        status = first_fit(nodes, &next, pods, &left);
        pods->placed = pods->count - left;
        if (status == QTY_OK && left > 0)
            status = qty_find_room(nodes, pods, 0, &(int){0});
    }
    return status;
}

qty_status qty_pack_new(const qty_list *room, parcel *const *parcels, size_t count, int64_t *needed)
{
    bins made = {0};
    /* The first bin is an endless stock of empty nodes, and so is tried last. */
    qty_status status = qty_add_bin(&made, room, NULL, INT64_MAX);

    for (size_t i = 0; status == QTY_OK && i < count; i++) {
        parcel *pods = parcels[i];
        int64_t left = pods->count - pods->placed;
        size_t next = 1;

        if (left == 0 || qty_is_pinned(pods->rules))
            continue;
        status = first_fit(&made, &next, pods, &left);
        if (status == QTY_OK && left > 0)
            status = fill(&made, 0, pods, &left);
        pods->added = pods->count - pods->placed - left;
    }
    if (status == QTY_OK)
        *needed = INT64_MAX - made.items[0].copies;
    qty_release_bins(&made);
    return status;
}
