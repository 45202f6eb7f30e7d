library_sources += files(
  'allocatable.c',
  'autoscaler.c',
  'cgroup.c',
  'cgroup_weight.c',
  'constraint_key.c',
  'constraints.c',
  'downward.c',
  'node.c',
  'oom_score.c',
  'shares.c',
  'threshold.c',
)
