library_sources += files(
  'percent.c',
  'pod.c',
  'pod_defaults.c',
  'pod_qos.c',
  'pod_sweep.c',
  'pod_totals.c',
)
