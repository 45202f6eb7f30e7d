project('consumer', 'c')

executable('consumer', 'main.c',
  dependencies: dependency('quantity', version: '>= 1.0', fallback: 'libquantity'),
  install: true)
