foreach name : [
  'admission_memory',
  'admission_vectors',
  'policy',
  'reading',
  'releases',
  'validation',
]
  json_tests += {name: files('test_' + name + '.c', 'policies.c')}
endforeach
