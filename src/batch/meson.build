library_sources += files(
  'avx2.c',
  'avx512.c',
  'format.c',
  'kernels.c',
  'parse.c',
)
