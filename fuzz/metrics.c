/* The first line as a sample's name; each further line as a resource list in the set. */
#include <math.h>

#include <quantity/metrics.h>

#include "fuzz.h"

enum { MAX_LISTS = 32 };

typedef struct {
    char statistic[32];
    const char *resource;
    size_t resource_length;
    const model_suffix *unit;
} request;

/** The amounts of the requested resource, in rising order, and room to compute with them. */
typedef struct {
    mpq_t amounts[MAX_LISTS];
    size_t count;
    mpq_t expected, unit, other;
} series;

static bool read_percentile(mpq_t percent, const char *statistic)
{
    const size_t length = strlen(statistic);
    qty_format format;

    return statistic[0] == 'p' && length > 1 && length <= 19 &&
           strspn(statistic + 1, "0123456789.") == length - 1 && statistic[1] != '.' &&
           statistic[length - 1] != '.' &&
           model_parse(percent, &format, statistic + 1, length - 1, QTY_PARSE_STRICT) == QTY_OK &&
           mpq_cmp_ui(percent, 100, 1) <= 0;
}

static bool split_name(request *r, const char *name, size_t length)
{
    const char *slash = length > 1 && *name == '/' ? memchr(name + 1, '/', length - 1) : NULL;
    const char *end = name + length, *colon = NULL;

    if (!slash || (size_t)(slash - name) > sizeof r->statistic ||
        memchr(name, '\0', (size_t)(slash - name)))
        return false;
    snprintf(r->statistic, sizeof r->statistic, "%.*s", (int)(slash - name - 1), name + 1);
    for (const char *at = slash; at < end; at++)
        colon = *at == ':' ? at : colon;
    r->resource = slash + 1;
    r->resource_length = (size_t)((colon ? colon : end) - r->resource);

    const char *unit = colon ? colon + 1 : end;
    for (const model_suffix *s = model_suffixes; s < model_suffixes + SUFFIX_COUNT; s++)
        if (strlen(s->text) == (size_t)(end - unit) && !memcmp(s->text, unit, strlen(s->text)))
            r->unit = s;
    return r->unit && r->resource_length > 0;
}

static void insert_amount(series *s, const qty_quantity *amount)
{
    model_of_quantity(s->amounts[s->count], amount);
    for (size_t i = s->count++; i > 0 && mpq_cmp(s->amounts[i - 1], s->amounts[i]) > 0; i--)
        mpq_swap(s->amounts[i - 1], s->amounts[i]);
}

static void add_lists(qty_metrics *metrics, series *s, const request *r, const char *text,
                      size_t size)
{
    qty_list *list = NULL;

    REQUIRE(qty_list_new(&list) == QTY_OK);
    for (size_t at = 0, length, lines = 0; at < size && lines < MAX_LISTS; at += length + 1) {
        length = line_length(text + at, size - at);
        lines++;
        if (qty_list_parse(list, text + at, length, 0, NULL) != QTY_OK)
            continue;
        REQUIRE(qty_metrics_add(metrics, list) == QTY_OK);

        const qty_quantity *amount = qty_list_get(list, r->resource, r->resource_length);
        if (amount)
            insert_amount(s, amount);
    }
    qty_list_free(list);
}

static void check_number(const qty_sample *sample, series *s)
{
    int64_t whole = 0;

    mpq_div(s->other, s->expected, s->unit);
    REQUIRE(model_is_nearest(s->other, sample->real));
    if (model_scaled_value(s->other, 0, QTY_ROUND_EXACT, &whole) == QTY_OK)
        REQUIRE(sample->kind == QTY_SAMPLE_INTEGER && sample->integer == whole);
    else
        REQUIRE(sample->kind == QTY_SAMPLE_DOUBLE);
    model_round_to_scale(s->expected, -9, QTY_ROUND_HALF_EVEN);
    require_value(&sample->amount, s->expected);
}

static void check_histogram(const qty_sample *sample, series *s)
{
    size_t next = 0;

    REQUIRE(sample->kind == QTY_SAMPLE_HISTOGRAM);
    for (size_t i = 0; i < sample->bucket_count; i++) {
        const qty_bucket *bucket = &sample->buckets[i];

        REQUIRE(bucket->lower < bucket->upper && (i == 0 || bucket[-1].upper == bucket->lower));
        REQUIRE(bucket->count > 0 || (i > 0 && i < sample->bucket_count - 1));
        REQUIRE(bucket->count <= s->count - next);
        for (const size_t end = next + (size_t)bucket->count; next < end; next++) {
            mpq_div(s->expected, s->amounts[next], s->unit);
            mpq_set_d(s->other, isinf(bucket->lower) ? 0 : bucket->lower);
            REQUIRE(isinf(bucket->lower) || mpq_cmp(s->expected, s->other) > 0);
            mpq_set_d(s->other, isinf(bucket->upper) ? 0 : bucket->upper);
            REQUIRE(isinf(bucket->upper) || mpq_cmp(s->expected, s->other) <= 0);
        }
    }
    REQUIRE(next == s->count);
}

/** For min, max or a percentile, gives the place of the answer among the amounts. */
static bool find_rank(series *s, const char *statistic, size_t *index)
{
    const char *as_percentile = !strcmp(statistic, "min")   ? "p0"
                                : !strcmp(statistic, "max") ? "p100"
                                                            : statistic;

    if (!read_percentile(s->other, as_percentile))
        return false;
    *index = 0;
    while (*index + 1 < s->count && mpq_cmp_ui(s->other, 100 * (*index + 1), s->count) > 0)
        ++*index;
    return true;
}

static void check_sample(const qty_sample *sample, qty_status status, series *s, const request *r)
{
    const bool is_sum = !strcmp(r->statistic, "sum"), is_mean = !strcmp(r->statistic, "mean");
    size_t index = 0;
    const bool is_ranked = find_rank(s, r->statistic, &index);
    bool may_pass_limit = false;

    model_unit(s->unit, r->unit);
    for (size_t i = 0; i < s->count; i++) {
        mpq_add(s->expected, s->expected, s->amounts[i]);
        may_pass_limit |= mpz_sizeinbase(mpq_numref(s->amounts[i]), 10) > 9990;
    }
    if (status != QTY_OK) {
        REQUIRE(status == QTY_ERROR_LIMIT && (is_sum || is_mean) && may_pass_limit);
    } else if (!strcmp(r->statistic, "histogram")) {
        check_histogram(sample, s);
    } else if (!strcmp(r->statistic, "count")) {
        REQUIRE(sample->kind == QTY_SAMPLE_INTEGER && sample->integer == (int64_t)s->count);
    } else if (!is_sum && !is_mean && !is_ranked) {
        REQUIRE(sample->kind == QTY_SAMPLE_BAD);
    } else if (s->count == 0 && !is_sum) {
        REQUIRE(sample->kind == QTY_SAMPLE_DOUBLE && isnan(sample->real));
    } else {
        mpq_set_ui(s->other, is_mean ? s->count : 1, 1);
        mpq_div(s->expected, is_ranked ? s->amounts[index] : s->expected, s->other);
        check_number(sample, s);
    }
}

static void for_each_rational(series *s, void (*apply)(mpq_ptr))
{
    for (size_t i = 0; i < MAX_LISTS; i++)
        apply(s->amounts[i]);
    apply(s->expected);
    apply(s->unit);
    apply(s->other);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const size_t length = line_length((const char *)data, size);
    char *name = exact_copy(data, length);
    qty_sample sample = {.name = name, .name_length = length};
    qty_metrics *metrics = NULL;
    request r = {0};
    series s = {0};
    const bool is_well_formed = split_name(&r, name, length);

    for_each_rational(&s, mpq_init);
    REQUIRE(qty_metrics_new(&metrics) == QTY_OK);
    add_lists(metrics, &s, &r, (const char *)data + length, size - length);

    const qty_status status = qty_metrics_read(metrics, &sample, 1);
    if (is_well_formed)
        check_sample(&sample, status, &s, &r);
    else
        REQUIRE(status == QTY_OK && sample.kind == QTY_SAMPLE_BAD);
    qty_samples_clear(&sample, 1);
    qty_metrics_free(metrics);
    for_each_rational(&s, mpq_clear);
    free(name);
    return 0;
}
