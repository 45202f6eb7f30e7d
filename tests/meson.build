cmocka_dep = dependency('cmocka', required: get_option('tests').require(
  cc.has_link_argument('-Wl,--wrap=unused'), error_message: 'the linker must support --wrap'))
build_unit_tests = cmocka_dep.found()

# The library is optimized as configured. Optimizing the tests would cost more time than it saves.
test_code_options = get_option('fuzz') ? [] : ['optimization=0']

if build_unit_tests or get_option('fuzz')
  subdir('unit/model')
endif
if build_unit_tests
  subdir('unit')
endif

if get_option('command') and not get_option('tests').disabled() and import('fs').exists('cli/meson.build')
  subdir('cli')
endif
