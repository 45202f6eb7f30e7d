foreach name : [
  'admission_vectors',
]
  json_tests += {name: files('test_' + name + '.c', 'policies.c')}
endforeach
