foreach name : [
  'autoscaling',
  'cgroups',
  'node_vectors',
  'nodes',
]
  unit_tests += {name: files('test_' + name + '.c')}
endforeach
