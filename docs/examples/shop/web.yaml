# The storefront. Its proxy is a sidecar, so it adds to every pod.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
spec:
  replicas: 4
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      initContainers:
        - name: proxy
          image: example.com/shop/proxy:1
          restartPolicy: Always
          resources:
            requests: {cpu: 100m, memory: 64Mi}
            limits: {memory: 64Mi}
      containers:
        - name: web
          image: example.com/shop/web:1
          resources:
            requests: {cpu: 0.25, memory: 0.5Gi}
            limits: {cpu: 1, memory: 1Gi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web
  namespace: shop
spec:
  minAvailable: 75%
  selector:
    matchLabels: {app: web}
