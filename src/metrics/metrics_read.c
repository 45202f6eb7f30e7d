/* Answering samples. */
#include <math.h>
#include <stdlib.h>

#include "metrics/metric_name.h"
#include "metrics/metrics.h"
#include "number/wide.h"

/** What one read has worked out about one series, each part on first use. */
typedef struct {
    const series *series;
    bool has_sum;
    qty_quantity sum;
    const qty_quantity *extremes[2]; /**< The smallest and the largest. */
    qty_quantity *sorted;            /**< The amounts' bytes: they still belong to the series. */
} aggregates;

static const qty_quantity one = {.private_value = 1};

static qty_status need_sum(aggregates *of)
{
    qty_status status = QTY_OK;

    for (size_t i = 0; !of->has_sum && status == QTY_OK && i < of->series->count; i++)
        status = qty_add(&of->sum, &of->sum, &of->series->amounts[i]);
    of->has_sum = true;
    return status;
}

/** The series must not be empty. */
static const qty_quantity *extreme(aggregates *of, bool largest)
{
    const qty_quantity *amounts = of->series->amounts, **found = &of->extremes[largest];

    if (!*found) {
        *found = amounts;
        for (size_t i = 1; i < of->series->count; i++)
            if (qty_cmp(&amounts[i], *found) == (largest ? 1 : -1))
                *found = &amounts[i];
    }
    return *found;
}

static int by_value(const void *a, const void *b)
{
    return qty_cmp(a, b);
}

static qty_status need_sorted(aggregates *of)
{
    const size_t bytes = of->series->count * sizeof *of->sorted;

    if (of->sorted || bytes == 0)
        return QTY_OK;
    of->sorted = malloc(bytes);
    if (!of->sorted)
        return QTY_ERROR_MEMORY;
    memcpy(of->sorted, of->series->amounts, bytes);
    qsort(of->sorted, of->series->count, sizeof *of->sorted, by_value);
    return QTY_OK;
}

/** Answers with `total / parts`, in `unit`. */
static qty_status answer_number(qty_sample *sample, const qty_quantity *total, size_t parts,
                                const qty_quantity *unit)
{
    qty_quantity divisor = {0};
    int64_t whole;
    qty_status status = qty_mul_int64(&divisor, unit, (int64_t)parts);

    sample->kind = QTY_SAMPLE_DOUBLE;
    sample->real = qty_wide_ratio_to_double(total, unit, (int64_t)parts);
    if (status == QTY_OK && qty_wide_quotient(total, &divisor, QTY_ROUND_EXACT, &whole) == QTY_OK) {
        sample->kind = QTY_SAMPLE_INTEGER;
        sample->integer = whole;
    }
    qty_clear(&divisor);
    if (status != QTY_OK)
        return status;
    return qty_div_int64(&sample->amount, total, (int64_t)parts, NULL, QTY_ROUND_HALF_EVEN);
}

/** By nearest rank, so that the answer is an amount that some list had. */
static qty_status answer_percentile(qty_sample *sample, aggregates *of, const metric_name *name)
{
    qty_quantity hundredths = {0};
    int64_t rank = 0;
    qty_status status = qty_mul_int64(&hundredths, &name->percent, (int64_t)of->series->count);

    qty_scaled_value(&hundredths, 2, QTY_ROUND_CEILING, &rank);
    qty_clear(&hundredths);
    if (status == QTY_OK)
        status = need_sorted(of);
    if (status != QTY_OK)
        return status;
    return answer_number(sample, &of->sorted[rank > 0 ? rank - 1 : 0], 1, &name->unit);
}

static qty_status answer(qty_sample *sample, aggregates *of, const metric_name *name)
{
    const size_t count = of->series->count;
    const qty_quantity counted = inline_quantity((int64_amount){(int64_t)count, 0}, QTY_DECIMAL_SI);
    qty_status status;

    if (name->statistic == COUNT)
        return answer_number(sample, &counted, 1, &one);
    if (name->statistic == HISTOGRAM) {
        status = need_sorted(of);
        return status == QTY_OK ? qty_histogram(sample, of->sorted, count, &name->unit) : status;
    }
    if (count == 0 && name->statistic != SUM) {
        *sample = (qty_sample){.kind = QTY_SAMPLE_DOUBLE, .real = NAN};
        return QTY_OK;
    }
    if (name->statistic == PERCENTILE)
        return answer_percentile(sample, of, name);
    if (name->statistic == MINIMUM || name->statistic == MAXIMUM)
        return answer_number(sample, extreme(of, name->statistic == MAXIMUM), 1, &name->unit);
    status = need_sum(of);
    if (status != QTY_OK)
        return status;
    return answer_number(sample, &of->sum, name->statistic == MEAN ? count : 1, &name->unit);
}

/** `known` has a place for each series, and one more for every resource that has none. */
static qty_status answer_by_name(qty_sample *out, const qty_sample *request,
                                 const qty_metrics *metrics, aggregates *known)
{
    static const series empty;
    metric_name name;

    if (!qty_metric_name_parse(&name, request->name, request->name_length))
        return QTY_OK;

    const series *found = find_series(metrics, &name.resource);
    aggregates *of = &known[found ? (size_t)(found - metrics->series) : metrics->index.count];
    of->series = found ? found : &empty;
    return answer(out, of, &name);
}

/** Exchanges the answers of two samples, and leaves their names. */
static void swap_answers(qty_sample *sample, qty_sample *other)
{
    const qty_sample old = *sample;

    *sample = *other;
    sample->name = old.name;
    sample->name_length = old.name_length;
    *other = old;
}

qty_status qty_metrics_read(const qty_metrics *metrics, qty_sample *samples, size_t count)
{
    aggregates *known = calloc(metrics->index.count + 1, sizeof *known);
    qty_sample *answers = calloc(count + 1, sizeof *answers);
    qty_status status = known && answers ? QTY_OK : QTY_ERROR_MEMORY;

    for (size_t i = 0; status == QTY_OK && i < count; i++)
        status = answer_by_name(&answers[i], &samples[i], metrics, known);
    for (size_t i = 0; status == QTY_OK && i < count; i++)
        swap_answers(&samples[i], &answers[i]);
    for (size_t i = 0; known && i <= metrics->index.count; i++) {
        qty_clear(&known[i].sum);
        free(known[i].sorted);
    }
    qty_samples_clear(answers, answers ? count : 0);
    free(answers);
    free(known);
    return status;
}

void qty_samples_clear(qty_sample *samples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        qty_sample none = {0};

        swap_answers(&samples[i], &none);
        qty_clear(&none.amount);
        free(none.buckets);
    }
}
