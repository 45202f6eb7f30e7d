/* Buckets that end at 0, 1, 2, 4, ... units. They are the same for every set, so that histograms
 * can be added up and compared over time. */
#include <math.h>
#include <stdlib.h>

#include "metrics/metrics.h"

/* Up to 0, up to each power of two that a double holds, and the rest. */
enum { MAX_BUCKETS = DBL_MAX_EXP + 2 };

/** Moves on to the next bucket. `upper` is its end as a quantity, for exact comparisons. */
static qty_status advance(qty_bucket *bucket, qty_quantity *upper, const qty_quantity *unit)
{
    *bucket = (qty_bucket){bucket->upper, bucket->upper == 0 ? 1 : 2 * bucket->upper, 0};
    return qty_is_zero(upper) ? qty_copy(upper, unit) : qty_mul_int64(upper, upper, 2);
}

qty_status qty_histogram(qty_sample *sample, const qty_quantity *sorted, size_t count,
                         const qty_quantity *unit)
{
    qty_bucket buckets[MAX_BUCKETS], bucket = {-INFINITY, 0, 0};
    qty_quantity upper = {0};
    qty_status status = QTY_OK;
    size_t used = 0;

    for (size_t i = 0; status == QTY_OK && i < count; status = advance(&bucket, &upper, unit)) {
        for (; i < count && (bucket.upper > DBL_MAX || qty_cmp(&sorted[i], &upper) <= 0); i++)
            bucket.count++;
        if (i > 0)
            buckets[used++] = bucket;
    }
    qty_clear(&upper);
    sample->kind = QTY_SAMPLE_HISTOGRAM;
    if (status != QTY_OK || used == 0)
        return status;
    sample->buckets = malloc(used * sizeof bucket);
    if (!sample->buckets)
        return QTY_ERROR_MEMORY;
    memcpy(sample->buckets, buckets, used * sizeof bucket);
    sample->bucket_count = used;
    return QTY_OK;
}
