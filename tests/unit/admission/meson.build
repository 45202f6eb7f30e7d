foreach name : [
  'admission_memory',
  'admission_vectors',
  'policy',
  'policy_store',
  'reading',
  'releases',
  'scaling',
  'validation',
]
  json_tests += {name: files('test_' + name + '.c', 'policies.c')}
endforeach
