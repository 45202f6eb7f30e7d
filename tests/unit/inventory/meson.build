foreach name : ['workloads', 'budgets', 'check', 'memory']
  json_tests += {'inventory_' + name: files('test_' + name + '.c', 'objects.c')}
endforeach
