foreach name : [
  'pod',
  'pod_totals',
  'percent',
]
  unit_tests += {name: files('test_' + name + '.c')}
endforeach
