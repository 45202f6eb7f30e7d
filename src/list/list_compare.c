/* Questions about lists: equal, zero, negative, and whether and how often one fits in another. */
#include "list/list.h"

int qty_list_equal(const qty_list *a, const qty_list *b)
{
    if (list_count(a) != list_count(b))
        return 0;
    for (size_t i = 0; i < list_count(a); i++) {
        const table_entry *left = list_at(a, i), *right = list_at(b, i);

        if (name_cmp(&left->name, &right->name) != 0 || qty_cmp(&left->amount, &right->amount) != 0)
            return 0;
    }
    return 1;
}

int qty_list_is_zero(const qty_list *list)
{
    for (size_t i = 0; i < list_count(list); i++)
        if (!qty_is_zero(&list_at(list, i)->amount))
            return 0;
    return 1;
}

int qty_list_has_negative(const qty_list *list)
{
    for (size_t i = 0; i < list_count(list); i++)
        if (qty_sign(&list_at(list, i)->amount) < 0)
            return 1;
    return 0;
}

typedef struct {
    const qty_list *list;
    qty_absent absent;
} room;

static bool is_absent_rule(qty_absent absent)
{
    return absent == QTY_ABSENT_UNLIMITED || absent == QTY_ABSENT_ZERO;
}

/** NULL if the resource is unlimited. */
static const qty_quantity *room_for(const room *capacity, const resource_name *name)
{
    static const qty_quantity zero;
    const qty_quantity *amount = list_find(capacity->list, name);

    return amount || capacity->absent == QTY_ABSENT_UNLIMITED ? amount : &zero;
}

static bool exceeds(const table_entry *entry, const room *capacity)
{
    const qty_quantity *bound = room_for(capacity, &entry->name);

    return bound && qty_cmp(&entry->amount, bound) > 0;
}

static qty_status excess(qty_quantity *out, const table_entry *entry, const void *capacity)
{
    if (!exceeds(entry, capacity))
        return LEAVE_OUT;
    return qty_sub(out, &entry->amount, room_for(capacity, &entry->name));
}

qty_status qty_list_fits(qty_list *out, const qty_list *list, const qty_list *capacity,
                         qty_absent absent, int *fits)
{
    const room available = {capacity, absent};
    bool all_fit = true;

    if (!is_absent_rule(absent))
        return QTY_ERROR_ARGUMENT;
    for (size_t i = 0; all_fit && i < list_count(list); i++)
        all_fit = !exceeds(list_at(list, i), &available);

    const qty_status status = out ? qty_list_map(out, list, excess, &available) : QTY_OK;
    if (status == QTY_OK)
        *fits = all_fit;
    return status;
}

qty_status qty_list_fit_count(const qty_list *each, const qty_list *capacity, qty_absent absent,
                              int64_t *count)
{
    const room available = {capacity, absent};
    int64_t fewest = INT64_MAX;

    if (!is_absent_rule(absent) || qty_list_has_negative(each))
        return QTY_ERROR_ARGUMENT;
    for (size_t i = 0; i < list_count(each); i++) {
        const table_entry *entry = list_at(each, i);
        const qty_quantity *bound = room_for(&available, &entry->name);
        int64_t times = INT64_MAX;

        /* A zero amount and an overflow both fail, and leave `times` unbounded. */
        if (bound)
            qty_fit_count(&entry->amount, bound, &times);
        if (times < fewest)
            fewest = times;
    }
    *count = fewest;
    return QTY_OK;
}
