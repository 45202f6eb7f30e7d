model_include = [include_directories('..'), private_include]
model_library = static_library('model',
  'column.c', 'numbers.c', 'representation.c', 'text.c',
  include_directories: model_include,
  dependencies: [quantity_static_dep, gmp_dep],
  # Under a fuzzer the model would take most of the time, and it is not what is being tested.
  c_args: get_option('fuzz') ? ['-O2', '-fno-sanitize=all',
    '-fno-sanitize-coverage=inline-8bit-counters,pc-table'] : [],
  override_options: test_code_options)
model_dep = declare_dependency(
  include_directories: model_include, link_with: model_library,
  dependencies: [quantity_static_dep, gmp_dep])
