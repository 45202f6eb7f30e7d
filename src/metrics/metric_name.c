#include "metrics/metric_name.h"

#include <quantity/metrics.h>

#include "quantity/scan.h"
#include "quantity/suffix.h"

static const struct {
    const char *name;
    const char *description;
} statistics[] = {
    [COUNT] = {"count", "How many of the lists name the resource."},
    [SUM] = {"sum", "The exact total."},
    [MINIMUM] = {"min", "The smallest amount."},
    [MAXIMUM] = {"max", "The largest amount."},
    [MEAN] = {"mean", "The total over the count."},
    [PERCENTILE] = {"p50", "The smallest amount that this percentage of the amounts do not exceed; "
                           "any from p0 to p100 may be named, such as p95 or p99.9."},
    [HISTOGRAM] = {"histogram", "Counts in buckets that end at 0, 1, 2, 4, 8, ... units."},
};

const char *qty_metrics_statistic(size_t index, const char **description)
{
    if (index >= COUNT_OF(statistics))
        return NULL;
    if (description)
        *description = statistics[index].description;
    return statistics[index].name;
}

/** Reads plain digits, with a point between them, from 0 to 100 and no finer than 1n. */
static bool parse_percent(qty_quantity *percent, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (!is_digit(text[i]) && (text[i] != '.' || i == 0 || i == length - 1))
            return false;
    if (length <= MAX_INT64_POWER &&
        qty_parse_with(percent, text, length, QTY_PARSE_STRICT) == QTY_OK)
        return qty_cmp_int64(percent, 100) <= 0;
    return false;
}

static bool parse_statistic(metric_name *out, const char *text, size_t length)
{
    if (length > 0 && text[0] == 'p') {
        out->statistic = PERCENTILE;
        return parse_percent(&out->percent, text + 1, length - 1);
    }
    for (out->statistic = 0; out->statistic < COUNT_OF(statistics); out->statistic++) {
        const char *name = statistics[out->statistic].name;

        if (strlen(name) == length && memcmp(name, text, length) == 0)
            return true;
    }
    return false;
}

static bool parse_resource_and_unit(metric_name *out, const char *text, size_t length)
{
    size_t unit_start = length;

    while (unit_start > 0 && text[unit_start - 1] != ':')
        unit_start--;

    const unit_suffix *unit =
        qty_suffix_find(text + unit_start, unit_start ? length - unit_start : 0);
    out->resource = name_of(text, unit_start ? unit_start - 1 : length);
    if (unit)
        out->unit = unit->one;
    return unit && out->resource.length > 0;
}

bool qty_metric_name_parse(metric_name *out, const char *text, size_t length)
{
    const char *slash = length > 0 && text[0] == '/' ? memchr(text + 1, '/', length - 1) : NULL;

    *out = (metric_name){0};
    return slash && parse_statistic(out, text + 1, (size_t)(slash - text) - 1) &&
           parse_resource_and_unit(out, slash + 1, length - (size_t)(slash - text) - 1);
}
