# Finds what the command reads manifests with, and says how it is linked.
is_static = get_option('static_command')
assert(not (is_static and use_gmp), '-Dstatic_command=true needs -Dgmp=disabled')
command_link_args = is_static ? ['-static'] : []

yaml_dep = dependency('yaml-0.1', static: is_static, required: get_option('manifests'))
yajl_dep = dependency('yajl', required: get_option('manifests'))
if is_static and yajl_dep.found()
  # yajl's archive has a name of its own, which pkg-config does not know.
  yajl_dep = declare_dependency(dependencies: [
    yajl_dep.partial_dependency(compile_args: true, includes: true),
    cc.find_library('yajl_s', static: true),
  ])
endif
document_deps = [yaml_dep, yajl_dep]
reads_documents = yaml_dep.found() and yajl_dep.found()

# By Debian's names.
missing_packages = []
foreach package, each : {'libyaml-dev': yaml_dep, 'libyajl-dev': yajl_dep}
  missing_packages += each.found() ? [] : package
endforeach
if not reads_documents and get_option('manifests').auto()
  missing_packages += find_program('pkg-config', required: false).found() ? [] : 'pkg-config'
  warning('The command will not read manifests. Install these packages, or your system\'s',
    'equivalents, and build again:', ' '.join(missing_packages))
endif
