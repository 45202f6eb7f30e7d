kind: Pod
spec:
  resources: {limits: {cpu: 0x10}}
  initContainers:
  - {name: a, restartPolicy: Always, resources: &r {limits: &l {cpu: 010, memory: 0.1Gi}}}
  containers:
  - {name: b, resources: {<<: *r, requests: {<<: [*l], cpu: 1_0.5, memory: 500m, a/b: !!str 2}}}
  volumes: [{emptyDir: {sizeLimit: 6GiB}}]
