{"kind":"PodList","metadata":{"continue":"x","remainingItemCount":1,"managedFields":[{"a":1}]},"items":[]}
{"kind":"PodList","items":[{"spec":{"containers":[{"name":"é","args":["a"]}]}}]}
--- # YAML
kind: ConfigMap
data: {a: &a [1]}
b: *a
---
[{"type":"DELETED","object":{"kind":"Pod"}}]
...
