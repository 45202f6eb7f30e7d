library_sources += files(
  'allocatable.c',
  'autoscaler.c',
  'cgroup.c',
  'cgroup_weight.c',
  'downward.c',
  'node.c',
  'oom_score.c',
  'threshold.c',
)
