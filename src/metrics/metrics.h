/* The inside of a qty_metrics. */
#ifndef METRICS_METRICS_H
#define METRICS_METRICS_H

#include <quantity/metrics.h>

#include "list/list.h"

/** The amounts of one resource, in the order that they were added. */
typedef struct {
    qty_quantity *amounts;
    size_t count;
    size_t capacity;
} series;

struct qty_metrics {
    table index; /**< Each name's amount is its place in `series`. */
    series *series;
    size_t capacity;
};

/** NULL if no list has had the name. */
static inline series *find_series(const qty_metrics *metrics, const resource_name *name)
{
    const table_entry *entry = table_find(&metrics->index, name);

    return entry ? &metrics->series[amount_of(&entry->amount).value] : NULL;
}

/** Gives `sample` the buckets of `count` sorted amounts. Fails with QTY_ERROR_MEMORY. */
qty_status qty_histogram(qty_sample *sample, const qty_quantity *sorted, size_t count,
                         const qty_quantity *unit);

#endif
