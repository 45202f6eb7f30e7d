project('libquantity', 'c',
  version: '1.2.0',
  license: 'Apache-2.0',
  meson_version: '>= 1.0.1',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=release'])

cc = meson.get_compiler('c')
add_project_arguments(
  cc.get_supported_arguments('-Wshadow', '-Wstrict-prototypes', '-Wvla', '-fno-plt'),
  language: 'c')

# The tests' model needs GMP even where the library does not. pip may have no pkg-config.
gmp_dep = dependency('gmp', required: false)
if not gmp_dep.found()
  gmp_dep = cc.find_library('gmp', has_headers: 'gmp.h',
    required: get_option('gmp').enabled() or get_option('tests').enabled())
endif
use_gmp = get_option('gmp').allowed() and gmp_dep.found()
if use_gmp
  assert(
    cc.compiles('#include <gmp.h>\n_Static_assert(__GNU_MP_RELEASE >= 60200, "");',
      dependencies: gmp_dep),
    'GMP 6.2 or later is needed; -Dgmp=disabled builds without it')
else
  add_project_arguments('-DQTY_NO_GMP', language: 'c')
endif

public_include = include_directories('include')

# A wheel and a parent project link the library in, and install none of its files.
install_library = not get_option('python') and not meson.is_subproject()

subdir('src')

if meson.is_subproject()
  subdir_done()
endif

# Set by the npm package's cross file.
if meson.get_external_property('npm_package', false)
  subdir('bindings/javascript')
  subdir_done()
endif

# The command needs POSIX, which the Python library does not.
if get_option('command') and (install_library or host_machine.system() != 'windows')
  subdir('packaging/command')
  subdir('src/cli')
endif

if get_option('python')
  subdir('bindings/python')
  subdir_done()
endif

headers = [
  'admission.h', 'autoscaling.h', 'batch.h', 'cgroups.h', 'dec.h', 'findings.h', 'inventory.h',
  'metrics.h', 'nodes.h', 'objects.h', 'percent.h', 'placement.h', 'pod.h', 'quantity.h',
  'quotas.h', 'reports.h', 'scaling.h', 'streaming.h', 'workloads.h']
header_paths = []
foreach header : headers
  header_paths += 'include/quantity' / header
endforeach
custom_target('headers',
  input: header_paths,
  output: headers,
  command: [find_program('include/plain_headers.py'), '@OUTDIR@', '@INPUT@'],
  install: true,
  install_dir: get_option('includedir') / 'quantity')
install_headers('include/quantity/quantity.hpp', subdir: 'quantity')
install_headers('include/quantity/adapters/cjson.h', subdir: 'quantity/adapters')
import('pkgconfig').generate(quantity_shared,
  name: 'quantity',
  description: 'Kubernetes resource quantities')
subdir('packaging/cmake')

if gmp_dep.found()
  subdir('tests')
  subdir('fuzz')
endif
