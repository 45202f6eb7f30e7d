cli_include = include_directories('.')
cli_args = ['-D_POSIX_C_SOURCE=200809L', '-D_FILE_OFFSET_BITS=64']
subdir('document')

command_sources = files(
  'commands/arguments.c',
  'commands/budget.c',
  'commands/diff.c',
  'commands/notation.c',
  'commands/operands.c',
  'commands/scale.c',
  'commands/values.c',
  'inventory/notes.c',
  'output/explain.c',
  'output/github.c',
  'output/json.c',
  'output/json_members.c',
  'output/nodes_json.c',
  'output/nodes_text.c',
  'output/pods_csv.c',
  'output/pods_json.c',
  'output/pods_report.c',
  'output/pods_text.c',
  'output/readable.c',
  'output/text.c',
  'support/memory.c',
  'support/message.c',
  'support/symbol.c',
  'support/table.c',
  'support/text.c',
)
command_deps = [quantity_static_dep]

if reads_documents
  cli_args += '-DHAVE_LIBYAML'
  command_deps += document_deps
  command_sources += document_sources
  command_sources += files(
    'commands/check.c',
    'commands/nodes.c',
    'commands/pods.c',
    'commands/top.c',
    'inventory/input.c',
    'inventory/load.c',
  )
endif

# All but main.c, so that the fuzzer can link it.
command_dep = declare_dependency(
  include_directories: cli_include,
  compile_args: cli_args,
  link_with: static_library('command', command_sources, c_args: cli_args, dependencies: command_deps),
  dependencies: command_deps)

quantity_command = executable('quantity', 'main.c', dependencies: command_dep, install: true)
install_man('quantity.1')
