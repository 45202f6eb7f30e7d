cli_include = include_directories('.')
cli_args = ['-D_POSIX_C_SOURCE=200809L', '-D_FILE_OFFSET_BITS=64']
subdir('document')

support_sources = files(
  'support/memory.c',
  'support/message.c',
  'support/symbol.c',
  'support/table.c',
  'support/text.c',
)

command_sources = files(
  'arguments.c',
  'budget.c',
  'diff.c',
  'main.c',
  'notation.c',
  'operands.c',
  'scale.c',
  'values.c',
)

if reads_documents
  manifest_reader = static_library('manifest_reader', support_sources, document_sources,
    'manifest/amounts.c',
    'manifest/check_budgets.c',
    'manifest/check_defaults.c',
    'manifest/check_quotas.c',
    'manifest/cost.c',
    'manifest/fields.c',
    'manifest/inventory.c',
    'manifest/kinds.c',
    'manifest/pairs.c',
    'manifest/read.c',
    'manifest/read_pod.c',
    'manifest/read_policy.c',
    'manifest/read_usage.c',
    'manifest/read_workload.c',
    'manifest/settle.c',
    'manifest/slips.c',
    c_args: cli_args,
    dependencies: [quantity_static_dep, document_deps])
  manifest_reader_dep = declare_dependency(
    include_directories: cli_include,
    compile_args: cli_args,
    link_with: manifest_reader,
    dependencies: [quantity_static_dep, document_deps])

  command_dep = declare_dependency(
    compile_args: '-DHAVE_LIBYAML', dependencies: manifest_reader_dep)
  command_sources += files(
    'check.c',
    'inputs.c',
    'pods/explain.c',
    'pods/json.c',
    'pods/pods.c',
    'pods/survey.c',
    'pods/table.c',
    'top.c',
  )
else
  command_dep = declare_dependency(compile_args: cli_args, dependencies: quantity_static_dep)
  command_sources += support_sources
endif

quantity_command = executable('quantity', command_sources, dependencies: command_dep, install: true)
install_man('quantity.1')
