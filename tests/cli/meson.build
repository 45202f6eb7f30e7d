# These start the command themselves, which an emulator's wrapper would not follow.
if meson.is_cross_build()
  subdir_done()
endif

python = find_program('python3')

# Meson looks for new files only when it configures: `touch` this one after adding a test.
cli_tests = ['values', 'lists_and_budgets', 'usage', 'completion', 'without_libyaml']
if reads_documents
  cli_tests = run_command(python, '-c', '''
import pathlib, sys
names = {path.stem[len("test_"):] for path in pathlib.Path(sys.argv[1]).glob("test_*.py")}
print(*sorted(names - {"without_libyaml"}))
''', meson.current_source_dir(), check: true).stdout().split()
endif

foreach name : cli_tests
  test(name, python,
    args: ['-B', files('test_' + name + '.py')],
    env: {'QUANTITY': quantity_command.full_path()},
    depends: quantity_command,
    suite: 'cli',
    timeout: 120)
endforeach
