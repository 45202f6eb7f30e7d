fs = import('fs')
prefix = get_option('prefix')
is_windows = host_machine.system() == 'windows'

cmake_values = {
  'VERSION': meson.project_version(),
  'MAJOR': meson.project_version().split('.')[0],
  'POINTER_SIZE': cc.sizeof('void *'),
  'USES_GMP': use_gmp.to_int(),
  'LIBDIR': prefix / get_option('libdir'),
  'INCLUDEDIR': prefix / get_option('includedir'),
  'SHARED_DIR': prefix / get_option(is_windows ? 'bindir' : 'libdir'),
  'SHARED_NAME': fs.name(quantity_shared.full_path()),
  'STATIC_NAME': fs.name(quantity_static.full_path()),
}
foreach name : ['quantity-config.cmake', 'quantity-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: cmake_values,
    format: 'cmake@',
    install_dir: get_option('libdir') / 'cmake' / 'quantity')
endforeach
