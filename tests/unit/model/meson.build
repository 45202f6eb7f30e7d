model_include = [include_directories('..'), private_include]
model_library = static_library('model',
  'column.c', 'numbers.c', 'representation.c', 'text.c',
  include_directories: model_include,
  dependencies: [quantity_static_dep, gmp_dep],
  override_options: test_code_options)
model_dep = declare_dependency(
  include_directories: model_include, link_with: model_library,
  dependencies: [quantity_static_dep, gmp_dep])
