foreach name : ['pods', 'findings', 'nodes', 'quota', 'usage', 'failures']
  json_tests += {'reports_' + name: files('test_' + name + '.c')}
endforeach
