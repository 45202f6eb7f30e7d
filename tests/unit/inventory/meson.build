foreach name : ['workloads', 'budgets', 'check', 'memory', 'changes', 'watch', 'rollouts', 'gate', 'kinds']
  json_tests += {'inventory_' + name: files('test_' + name + '.c')}
endforeach

history_sources = files('history.c', 'history_answers.c', 'history_objects.c')
json_tests += {'inventory_history': files('test_history.c') + history_sources}
