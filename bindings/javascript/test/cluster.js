// A small cluster: two nodes, a Deployment with two running pods, its budget, a quota and metrics.
export const specOf = (cpu) => ({
  containers: [{ name: "app", resources: { requests: { cpu, memory: "1Gi" }, limits: { memory: "1Gi" } } }],
});

const labels = { app: "web" };

export const live = (apiVersion, kind, name, rest, metadata) => ({
  ...rest, apiVersion, kind,
  metadata: { name, namespace: "shop", uid: name, resourceVersion: "1", ...metadata },
});

export const node = (name, cpu) =>
  live("v1", "Node", name, { status: { allocatable: { cpu, memory: "8Gi", pods: 9 } } }, {
    namespace: undefined, labels: { zone: name },
  });

const ownedBy = (kind, name) => ({
  labels, ownerReferences: [{ apiVersion: "apps/v1", kind, name, uid: name, controller: true }],
});

export const pod = (name, nodeName, cpu = "1", metadata = ownedBy("ReplicaSet", "web-1")) =>
  live("v1", "Pod", name, {
    spec: { ...specOf(cpu), nodeName },
    status: { phase: "Running", conditions: [{ type: "Ready", status: "True" }] },
  }, metadata);

export const web = (cpu, replicas = 2) => ({
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name: "web", namespace: "shop" },
  spec: { replicas, selector: { matchLabels: labels }, template: { metadata: { labels }, spec: specOf(cpu) } },
});

export const quota = (cpu, metadata) =>
  live("v1", "ResourceQuota", "compute", { spec: { hard: { cpu } }, status: { used: { cpu: 2 } } }, metadata);

export const budget = (minAvailable) =>
  live("policy/v1", "PodDisruptionBudget", "web", { spec: { minAvailable, selector: { matchLabels: labels } } });

export const metrics = (name, cpu) => ({
  apiVersion: "metrics.k8s.io/v1beta1",
  kind: "PodMetrics",
  metadata: { name, namespace: "shop" },
  containers: [{ name: "app", usage: { cpu, memory: "512Mi" } }],
});

export const cluster = [
  node("a", 2),
  node("b", 4),
  live("apps/v1", "Deployment", "web", web("1")),
  live("apps/v1", "ReplicaSet", "web-1", web("1"), ownedBy("Deployment", "web")),
  pod("web-1-x", "a"),
  pod("web-1-y", "b"),
  quota(4),
];
