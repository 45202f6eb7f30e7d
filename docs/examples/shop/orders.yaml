# The order service. Its migration needs more than the service, and so sets the pod's requests.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: orders
  namespace: shop
spec:
  replicas: 2
  selector:
    matchLabels: {app: orders}
  template:
    metadata:
      labels: {app: orders}
    spec:
      initContainers:
        - name: migrate
          image: example.com/shop/orders:1
          args: [migrate]
          resources:
            limits: {cpu: 500m, memory: 768Mi}
      containers:
        - name: orders
          image: example.com/shop/orders:1
          resources:
            requests: {cpu: 200m, memory: 256Mi}
            limits: {cpu: 1, memory: 512Mi}
---
# The nightly report states nothing, and takes the namespace's defaults.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: report
  namespace: shop
spec:
  schedule: "0 3 * * *"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: report
              image: example.com/shop/orders:1
              args: [report]
