# With -Dfuzz=true each target links libFuzzer. Otherwise it is a test that runs its seeds, and a
# number of seeded variations of each.
if not get_option('fuzz') and not build_unit_tests
  subdir_done()
endif

fuzz_targets = {
  'batch': {'sources': 'batch.c', 'variations': 200},
  'decimal': {'sources': 'decimal.c', 'variations': 1000},
  'list': {'sources': 'list.c', 'variations': 1000},
  'metrics': {'sources': 'metrics.c', 'variations': 500},
  'node': {'sources': 'node.c', 'variations': 500},
  'operations': {
    'sources': [
      'operations/dec_steps.c',
      'operations/list_steps.c',
      'operations/machine.c',
      'operations/quantity_steps.c',
    ],
    'variations': 200,
  },
  'percent': {'sources': 'percent.c', 'variations': 1000},
  'quantity': {'sources': 'quantity.c', 'variations': 100},
}
if get_option('command') and reads_documents
  fuzz_targets += {
    'manifest': {'sources': 'manifest.c', 'variations': 50, 'uses': command_dep},
  }
endif
fuzz_cjson_dep = dependency('libcjson', required: get_option('fuzz'))
if fuzz_cjson_dep.found()
  fuzz_targets += {
    'inventory': {
      'sources': [
        'inventory.c',
        '../tests/unit/inventory/history.c',
        '../tests/unit/inventory/history_answers.c',
        '../tests/unit/inventory/history_objects.c',
      ],
      'variations': 30,
      'uses': fuzz_cjson_dep,
    },
    'objects': {'sources': 'objects.c', 'variations': 200, 'uses': fuzz_cjson_dep},
    'placement': {
      'sources': ['placement/cluster.c', 'placement/main.c'],
      'variations': 50,
      'uses': fuzz_cjson_dep,
    },
    'requests': {'sources': 'requests.c', 'variations': 200, 'uses': fuzz_cjson_dep},
  }
endif

if get_option('fuzz')
  driver_dep = declare_dependency(sources: 'setup.c', link_args: '-fsanitize=fuzzer',
    # Only the library's branches should lead the search.
    compile_args: '-fno-sanitize-coverage=inline-8bit-counters,pc-table')
else
  driver_dep = declare_dependency(link_with: static_library('replay', 'replay.c',
    dependencies: model_dep, override_options: test_code_options))
endif

foreach name, target : fuzz_targets
  program = executable('fuzz_' + name, target['sources'],
    dependencies: [driver_dep, target.get('uses', []), model_dep],
    override_options: test_code_options)
  if not get_option('fuzz')
    test(name, program,
      args: [target['variations'].to_string(), meson.current_source_dir() / 'seeds' / name],
      suite: 'seeds',
      timeout: 120)
  endif
endforeach
