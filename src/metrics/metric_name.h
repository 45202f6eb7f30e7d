/* What a sample's name asks for. */
#ifndef METRICS_METRIC_NAME_H
#define METRICS_METRIC_NAME_H

#include "list/name.h"
#include "number/storage.h"

typedef enum { COUNT, SUM, MINIMUM, MAXIMUM, MEAN, PERCENTILE, HISTOGRAM } statistic;

/** It owns nothing: its quantities are inline. */
typedef struct {
    statistic statistic;
    qty_quantity percent; /**< With PERCENTILE. */
    resource_name resource;
    qty_quantity unit;
} metric_name;

/** False if the name is malformed, or its statistic or unit unknown. */
bool qty_metric_name_parse(metric_name *out, const char *text, size_t length);

#endif
