# A new version of the Deployment in live.yaml. Its pods ask for more cpu.
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: 2
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api}
    spec:
      containers:
        - name: api
          image: example.com/api:2
          resources:
            requests: {cpu: 1500m, memory: 1Gi}
