cli_include = [include_directories('.'), private_include]
cli_args = ['-D_POSIX_C_SOURCE=200809L', '-D_FILE_OFFSET_BITS=64']
subdir('document')

command_sources = files(
  'commands/arguments.c',
  'commands/budget.c',
  'commands/completion.c',
  'commands/diff.c',
  'commands/notation.c',
  'commands/operands.c',
  'commands/scale.c',
  'commands/values.c',
  'document/notes.c',
  'output/csv_format.c',
  'output/github_format.c',
  'output/json_format.c',
  'output/readable.c',
  'output/table.c',
  'output/text_drain.c',
  'output/text_explain.c',
  'output/text_format.c',
  'output/text_nodes.c',
  'output/text_pending.c',
  'output/text_pods.c',
  'output/text_quota.c',
  'output/text_suggestions.c',
  'output/text_top.c',
  'support/memory.c',
  'support/message.c',
  'support/phrase.c',
  'support/text.c',
)
command_deps = [quantity_static_dep]

if reads_documents
  cli_args += '-DHAVE_LIBYAML'
  command_deps += document_deps
  command_sources += document_sources
  command_sources += files(
    'commands/input.c',
    'commands/manifests.c',
    'commands/reports.c',
  )
else
  cli_args += '-DMISSING_PACKAGES="@0@"'.format(' '.join(missing_packages))
endif

# All but main.c, so that the fuzzer can link it.
command_dep = declare_dependency(
  include_directories: cli_include,
  compile_args: cli_args,
  link_with: static_library('command', command_sources, c_args: cli_args,
    include_directories: cli_include, dependencies: command_deps),
  dependencies: command_deps)

quantity_command = executable('quantity', 'main.c',
  dependencies: command_dep, link_args: command_link_args, install: true)
install_man('quantity.1')

if meson.can_run_host_binaries()
  subdir('completion')
endif
