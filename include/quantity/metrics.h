/* Named statistics over many resource lists, read in one call. The rules at the top of quantity.h
 * apply.
 *
 * A name is `/<statistic>/<resource>:<unit>`, as in `/sum/cpu:m`, `/p99.9/memory:Mi` or
 * `/count/nvidia.com/gpu`. The unit is a quantity suffix, and may be left out with its colon.
 */
#ifndef QUANTITY_METRICS_H
#define QUANTITY_METRICS_H

#include <quantity/quantity.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The amounts of every list added so far, by resource. */
typedef struct qty_metrics qty_metrics;

/** Makes an empty set, to be released with qty_metrics_free. */
QTY_API qty_status qty_metrics_new(qty_metrics **out);

/** Releases a set. NULL is allowed. */
QTY_API void qty_metrics_free(qty_metrics *metrics);

/** Adds a copy of each amount in `list`. A resource that it lacks gains nothing, not a zero. */
QTY_API qty_status qty_metrics_add(qty_metrics *metrics, const qty_list *list);

typedef int32_t qty_sample_kind;
enum {
    QTY_SAMPLE_BAD = 0,     /**< The statistic or the unit is unknown. */
    QTY_SAMPLE_INTEGER = 1, /**< A whole number of the unit that fits an int64. */
    QTY_SAMPLE_DOUBLE = 2,  /**< Any other number; NaN for a statistic of no amounts. */
    QTY_SAMPLE_HISTOGRAM = 3
};

/** The amounts above `lower` and up to `upper`, in the sample's unit. */
typedef struct qty_bucket {
    double lower;
    double upper;
    uint64_t count;
} qty_bucket;

/** A request and its answer. Zero it and set the name; release it with qty_samples_clear. */
typedef struct qty_sample {
    const char *name; /**< Borrowed. */
    size_t name_length;
    qty_sample_kind kind;
    int64_t integer;     /**< With QTY_SAMPLE_INTEGER. */
    double real;         /**< With either kind of number: the nearest double. */
    qty_quantity amount; /**< With either kind of number: exact, whatever the unit. A mean rounds
                              half-even to 1n. */
    qty_bucket *buckets; /**< With QTY_SAMPLE_HISTOGRAM: adjoining, in rising order. */
    size_t bucket_count;
} qty_sample;

/** Answers `count` samples, releasing their earlier answers. An unknown name is no failure, but
    QTY_SAMPLE_BAD. Each resource is summed at most once and sorted at most once, and only if a
    sample needs it. A sum past the limit fails the read, also where it is for a mean. */
QTY_API qty_status qty_metrics_read(const qty_metrics *metrics, qty_sample *samples, size_t count);

/** Releases the answers of `count` samples, and keeps their names. */
QTY_API void qty_samples_clear(qty_sample *samples, size_t count);

/** The name of the supported statistic at `index`, or NULL past the last. Also gives a sentence on
    it, unless `description` is NULL. Both are static text. */
QTY_API const char *qty_metrics_statistic(size_t index, const char **description);

#ifdef __cplusplus
}
#endif

#endif
