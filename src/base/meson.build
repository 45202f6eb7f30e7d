library_sources += files(
  'arena.c',
  'phrase.c',
  'symbols.c',
)
