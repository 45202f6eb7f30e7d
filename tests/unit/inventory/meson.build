foreach name : [
]
  unit_tests += {name: files('test_' + name + '.c')}
endforeach
