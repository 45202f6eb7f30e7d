foreach name : ['envelope', 'streaming']
  json_tests += {name: files('test_' + name + '.c')}
endforeach
