library_sources += files(
  'metric_name.c',
  'metrics.c',
  'metrics_histogram.c',
  'metrics_read.c',
)
