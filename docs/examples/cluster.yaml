# The fields that matter in the output of `kubectl get nodes,pods -A -o yaml`.
apiVersion: v1
kind: List
items:
  - kind: Node
    metadata: {name: node-a}
    status:
      allocatable: {cpu: 1930m, memory: 7Gi, pods: "29"}
  - kind: Node
    metadata: {name: node-b}
    spec: {unschedulable: true}
    status:
      allocatable: {cpu: 1930m, memory: 7Gi, pods: "29"}
  - kind: Pod
    metadata: {name: cache, namespace: shop}
    spec:
      nodeName: node-a
      containers:
        - name: cache
          resources:
            requests: {cpu: "1", memory: 2Gi}
            limits: {memory: 4Gi}
