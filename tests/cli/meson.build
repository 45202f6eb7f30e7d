# These start the command themselves, which an emulator's wrapper would not follow.
if meson.is_cross_build()
  subdir_done()
endif

python = find_program('python3')

cli_tests = ['values', 'lists_and_budgets', 'usage']
if is_variable('manifest_reader_dep')
  cli_tests += ['check', 'limits', 'owners', 'pods', 'public_manifests', 'reading', 'top', 'vectors']
else
  cli_tests += ['without_libyaml']
endif

foreach name : cli_tests
  test(name, python,
    args: ['-B', files('test_' + name + '.py')],
    env: {'QUANTITY': quantity_command.full_path()},
    depends: quantity_command,
    suite: 'cli',
    timeout: 120)
endforeach
