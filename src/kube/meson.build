library_sources += files(
  'percent.c',
  'pod.c',
  'pod_defaults.c',
  'pod_edit.c',
  'pod_explain.c',
  'pod_qos.c',
  'pod_totals.c',
)
