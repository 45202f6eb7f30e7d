foreach name : [
  'aliasing',
  'arithmetic',
  'batch',
  'batch_properties',
  'convert',
  'dec',
  'diagnose',
  'failing_allocation',
  'format',
  'limits',
  'list',
  'list_large',
  'list_text',
  'locale',
  'metrics',
  'no_allocation',
  'parse',
  'properties',
  'threads',
  'vectors',
]
  unit_tests += {name: files('test_' + name + '.c')}
endforeach
