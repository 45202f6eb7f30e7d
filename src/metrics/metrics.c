/* Collecting lists into a set. */
#include "metrics/metrics.h"

#include <stdlib.h>

qty_status qty_metrics_new(qty_metrics **out)
{
    qty_metrics *metrics = calloc(1, sizeof *metrics);

    if (!metrics)
        return QTY_ERROR_MEMORY;
    *out = metrics;
    return QTY_OK;
}

void qty_metrics_free(qty_metrics *metrics)
{
    if (!metrics)
        return;
    for (size_t i = 0; i < metrics->index.count; i++) {
        for (size_t j = 0; j < metrics->series[i].count; j++)
            qty_clear(&metrics->series[i].amounts[j]);
        free(metrics->series[i].amounts);
    }
    qty_table_release(&metrics->index);
    free(metrics->series);
    free(metrics);
}

/** An array with room for an item at `index`, or NULL with `items` unchanged. */
static void *with_room(void *items, size_t *capacity, size_t index, size_t item_size)
{
    if (index < *capacity)
        return items;

    const size_t doubled = index ? 2 * index : 4;
    void *grown = doubled <= SIZE_MAX / item_size ? realloc(items, doubled * item_size) : NULL;
    if (grown)
        *capacity = doubled;
    return grown;
}

/** NULL if memory ran out. A series that stays empty reads as an absent one does. */
static series *find_or_add_series(qty_metrics *metrics, const resource_name *name)
{
    const size_t next = metrics->index.count;
    const int64_amount place = {(int64_t)next, 0};
    series *found = find_series(metrics, name);

    if (found)
        return found;

    series *all = with_room(metrics->series, &metrics->capacity, next, sizeof *all);
    if (!all)
        return NULL;
    metrics->series = all;
    all[next] = (series){0};
    if (qty_table_put(&metrics->index, name, inline_quantity(place, QTY_DECIMAL_SI)) != QTY_OK)
        return NULL;
    return &all[next];
}

static qty_status push(qty_metrics *metrics, const table_entry *entry)
{
    series *s = find_or_add_series(metrics, &entry->name);
    qty_quantity *amounts =
        s ? with_room(s->amounts, &s->capacity, s->count, sizeof *amounts) : NULL;

    if (!amounts)
        return QTY_ERROR_MEMORY;
    s->amounts = amounts;
    amounts[s->count] = (qty_quantity){0};

    const qty_status status = qty_copy(&amounts[s->count], &entry->amount);
    s->count += status == QTY_OK;
    return status;
}

static void pop(qty_metrics *metrics, const table_entry *entry)
{
    series *s = find_series(metrics, &entry->name);

    qty_clear(&s->amounts[--s->count]);
}

qty_status qty_metrics_add(qty_metrics *metrics, const qty_list *list)
{
    for (size_t i = 0; i < list_count(list); i++) {
        const qty_status status = push(metrics, list_at(list, i));

        if (status != QTY_OK) {
            while (i-- > 0)
                pop(metrics, list_at(list, i));
            return status;
        }
    }
    return QTY_OK;
}
