library_sources += files(
  'list.c',
  'list_compare.c',
  'list_map.c',
  'list_merge.c',
  'list_text.c',
  'qualified_name.c',
  'table.c',
  'table_tree.c',
)
