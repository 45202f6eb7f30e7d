python = import('python').find_installation(pure: false)

extension_sources = files(
  'native/arguments.c',
  'native/autoscaling.c',
  'native/cgroups.c',
  'native/column_binary.c',
  'native/column_export.c',
  'native/column_job.c',
  'native/column_rows.c',
  'native/column_source.c',
  'native/column_store.c',
  'native/column_type.c',
  'native/columns.c',
  'native/errors.c',
  'native/findings.c',
  'native/list.c',
  'native/metrics.c',
  'native/module.c',
  'native/names.c',
  'native/nodes.c',
  'native/numbers.c',
  'native/percent.c',
  'native/pod.c',
  'native/policy.c',
  'native/quantity.c',
  'native/quantity_methods.c',
  'native/quantity_operators.c',
  'native/tree.c',
  'native/tree_reader.c',
)

# Older Meson builds against the same stable ABI, but names the file for one version of Python.
stable_abi = meson.version().version_compare('>= 1.3.0') ? {'limited_api': '3.10'} : {}

python.extension_module('_native', extension_sources,
  dependencies: [quantity_static_dep, python.dependency()],
  # The library's names stay private, so that another copy of it in the process cannot replace them.
  link_args: cc.get_supported_link_arguments('-Wl,--exclude-libs,ALL'),
  gnu_symbol_visibility: 'hidden',
  subdir: 'libquantity',
  install: true,
  kwargs: stable_abi)

python.install_sources(
  'libquantity/__init__.py',
  'libquantity/_autoscaling.py',
  'libquantity/_compat.py',
  'libquantity/_errors.py',
  'libquantity/_findings.py',
  'libquantity/_format_spec.py',
  'libquantity/_frames.py',
  'libquantity/_jsonable.py',
  'libquantity/_metrics.py',
  'libquantity/_native.pyi',
  'libquantity/_nodes.py',
  'libquantity/_percent.py',
  'libquantity/_pod.py',
  'libquantity/_pod_parts.py',
  'libquantity/_policy.py',
  'libquantity/_pydantic.py',
  'libquantity/_resource_list.py',
  'libquantity/_trees.py',
  'libquantity/_types.py',
  'libquantity/py.typed',
  subdir: 'libquantity')
