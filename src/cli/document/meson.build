document_sources = files(
  'document.c',
  'encoding.c',
  'host.c',
  'json.c',
  'scalar.c',
  'source.c',
  'tree.c',
  'yaml.c',
  'yaml_events.c',
)
