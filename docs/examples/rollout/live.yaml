# The fields that matter in the output of `kubectl get nodes,deploy,pods,pdb -A -o yaml`.
# Each of the two nodes runs one of the Deployment's two pods.
apiVersion: v1
kind: List
items:
  - kind: Node
    metadata: {name: node-a, labels: {topology.kubernetes.io/zone: a}}
    status:
      allocatable: {cpu: "2", memory: 8Gi, pods: "110"}
  - kind: Node
    metadata: {name: node-b, labels: {topology.kubernetes.io/zone: b}}
    status:
      allocatable: {cpu: "2", memory: 8Gi, pods: "110"}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, uid: "1"}
    spec:
      replicas: 2
      selector:
        matchLabels: {app: api}
      template:
        metadata:
          labels: {app: api}
        spec:
          containers: &containers
            - name: api
              image: example.com/api:1
              resources:
                requests: {cpu: "1", memory: 1Gi}
  - kind: Pod
    metadata:
      name: api-5d9c-a
      uid: "2"
      labels: &labels {app: api, pod-template-hash: 5d9c}
      ownerReferences: &owners
        - {apiVersion: apps/v1, kind: ReplicaSet, name: api-5d9c, uid: "4", controller: true}
    spec: {nodeName: node-a, containers: *containers}
    status: &ready
      phase: Running
      conditions: [{type: Ready, status: "True"}]
  - kind: Pod
    metadata: {name: api-5d9c-b, uid: "3", labels: *labels, ownerReferences: *owners}
    spec: {nodeName: node-b, containers: *containers}
    status: *ready
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: api, uid: "5"}
    spec:
      minAvailable: 1
      selector:
        matchLabels: {app: api}
