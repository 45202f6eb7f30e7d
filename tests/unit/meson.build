pod_table = custom_target('pods.tsv',
  input: '../vectors/pods.jsonl',
  output: 'pods.tsv',
  command: [find_program('pods_to_tsv.py'), '@INPUT@'],
  capture: true,
  build_by_default: true)

# Sanitizers and emulators reserve far more address space than the cap allows.
can_cap_address_space = get_option('b_sanitize') == 'none' and not meson.is_cross_build()

support_library = static_library('support',
  'support/allocations.c',
  'support/columns.c',
  'support/objects.c',
  'support/outcomes.c',
  'support/pods.c',
  'support/samples.c',
  'support/vectors.c',
  dependencies: [cmocka_dep, model_dep],
  override_options: test_code_options)
support_dep = declare_dependency(
  compile_args: [
    '-DSOURCE_FOLDER="@0@"'.format(meson.current_source_dir()),
    '-DBUILD_FOLDER="@0@"'.format(meson.current_build_dir()),
    '-DCAP_ADDRESS_SPACE=@0@'.format(can_cap_address_space.to_int()),
  ],
  link_whole: support_library,
  link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free',
  dependencies: [cmocka_dep, model_dep, dependency('threads')])

cjson_dep = dependency('libcjson', required: meson.is_cross_build() ? false : get_option('tests'))

# Each folder lists its tests, as name and sources: in `json_tests` those that use support/json.h.
unit_tests = {}
json_tests = {}
foreach area : ['numbers', 'pods', 'admission', 'inventory', 'nodes', 'object', 'reports']
  subdir(area)
endforeach

json_dep = disabler()
if cjson_dep.found()
  json_dep = declare_dependency(
    link_with: static_library('json_support',
      'support/json.c', 'admission/policies.c', 'inventory/objects.c', 'reports/output.c',
      dependencies: [support_dep.partial_dependency(compile_args: true, includes: true), cjson_dep],
      override_options: test_code_options),
    dependencies: cjson_dep)
endif

foreach name, sources : unit_tests + json_tests
  test(name,
    executable('test_' + name, sources,
      include_directories: include_directories('.'),
      dependencies: name in json_tests ? [json_dep, support_dep] : support_dep,
      override_options: test_code_options),
    depends: pod_table,
    suite: 'unit',
    timeout: 120)
endforeach
