library_sources += files(
  'amounts.c',
  'fields.c',
  'inspect_pod.c',
  'read_applicant.c',
  'read_pod.c',
  'read_policy.c',
  'read_selector.c',
  'reader.c',
  'scalars.c',
  'slips.c',
)
