library_sources += files(
  'bigint.c',
  'dec.c',
  'dec_arithmetic.c',
  'dec_text.c',
  'doubles.c',
  'int64_amount.c',
  'storage.c',
  'wide.c',
  'wide_division.c',
)
