foreach name : [
  'admission_memory',
  'admission_vectors',
  'manifest_updates',
  'policy',
  'policy_store',
  'reading',
  'releases',
  'requests',
  'review_vectors',
  'scaling',
  'updates',
  'validation',
]
  json_tests += {name: files('test_' + name + '.c')}
endforeach
