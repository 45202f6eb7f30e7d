document_deps = [
  dependency('yaml-0.1', required: get_option('manifests')),
  dependency('yajl', required: get_option('manifests')),
  dependency('iconv', required: get_option('manifests')),
]
reads_documents = true
foreach each : document_deps
  reads_documents = reads_documents and each.found()
endforeach

document_sources = files(
  'document.c',
  'host.c',
  'json.c',
  'node.c',
  'objects.c',
  'pages.c',
  'scalar.c',
  'source.c',
  'tree.c',
  'unread.c',
  'yaml.c',
  'yaml_events.c',
)
