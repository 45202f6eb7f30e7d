library_sources = files(
  'number/bigint.c',
  'number/dec.c',
  'number/dec_arithmetic.c',
  'number/dec_text.c',
  'number/doubles.c',
  'number/int64_amount.c',
  'number/storage.c',
  'number/wide.c',
  'number/wide_division.c',
  'quantity/arithmetic.c',
  'quantity/batch_avx2.c',
  'quantity/batch_avx512.c',
  'quantity/batch_format.c',
  'quantity/batch_kernels.c',
  'quantity/batch_parse.c',
  'quantity/compare.c',
  'quantity/construct.c',
  'quantity/convert.c',
  'quantity/diagnose.c',
  'quantity/digit_triples.c',
  'quantity/format.c',
  'quantity/format_unit.c',
  'quantity/parse.c',
  'quantity/parse_exact.c',
  'quantity/round.c',
  'quantity/scan.c',
  'quantity/status.c',
  'quantity/suffix.c',
  'resources/list.c',
  'resources/list_compare.c',
  'resources/list_map.c',
  'resources/list_merge.c',
  'resources/list_text.c',
  'resources/metric_name.c',
  'resources/metrics.c',
  'resources/metrics_histogram.c',
  'resources/metrics_read.c',
  'resources/percent.c',
  'resources/pod.c',
  'resources/pod_defaults.c',
  'resources/pod_qos.c',
  'resources/pod_sweep.c',
  'resources/pod_totals.c',
  'resources/qualified_name.c',
  'resources/table.c',
  'resources/table_tree.c',
)

private_include = include_directories('.')

# Calls within the library go straight to their target, not through the dynamic linker's tables.
library_args = cc.get_supported_arguments('-fno-semantic-interposition')
# Intel's Skylake family decodes a jump anew each time if it touches a 32-byte boundary.
if host_machine.cpu_family() == 'x86_64'
  library_args += cc.first_supported_argument(
    '-Wa,-mbranches-within-32B-boundaries', '-mbranches-within-32B-boundaries')
endif
version_script = meson.current_source_dir() / 'libquantity.map'
library_link_args = cc.get_supported_link_arguments(
  '-Wl,--version-script=' + version_script, '-Wl,-Bsymbolic-functions')

quantity_libraries = both_libraries('quantity', library_sources,
  version: meson.project_version(),
  include_directories: [public_include, private_include],
  dependencies: gmp_dep,
  c_args: library_args,
  link_args: library_link_args,
  link_depends: version_script,
  gnu_symbol_visibility: 'hidden',
  install: install_library)
quantity_shared = quantity_libraries.get_shared_lib()
quantity_static = quantity_libraries.get_static_lib()

quantity_dep = declare_dependency(include_directories: public_include, link_with: quantity_shared)
quantity_static_dep = declare_dependency(
  include_directories: public_include, link_with: quantity_static, dependencies: gmp_dep)

meson.override_dependency('quantity',
  get_option('default_library') == 'static' ? quantity_static_dep : quantity_dep)
