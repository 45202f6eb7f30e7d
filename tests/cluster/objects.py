"""Small Kubernetes objects, as a user would write them."""

from typing import Any

from client import Json

HOSTNAME = "kubernetes.io/hostname"
ZONE = "topology.kubernetes.io/zone"
GROUPS = {
    **dict.fromkeys(["Deployment", "ReplicaSet", "StatefulSet", "DaemonSet"], "apps/"),
    **dict.fromkeys(["Job", "CronJob"], "batch/"),
    "HorizontalPodAutoscaler": "autoscaling/",
    "PodDisruptionBudget": "policy/",
    "PriorityClass": "scheduling.k8s.io/",
    "ResourceClaim": "resource.k8s.io/",
    "StorageClass": "storage.k8s.io/",
    "ValidatingWebhookConfiguration": "admissionregistration.k8s.io/",
}


def make(kind: str, name: str, namespace: str = "", labels: Json | None = None, **top: Any) -> Json:
    metadata = {"name": name, "namespace": namespace, "labels": labels}
    return {
        "apiVersion": GROUPS.get(kind, "") + "v1",
        "kind": kind,
        "metadata": {field: value for field, value in metadata.items() if value},
        **top,
    }


def node(name: str, millicores: int, labels: Json, pods: int = 110) -> Json:
    capacity = {"cpu": f"{millicores}m", "pods": str(pods)}
    return make("Node", name, labels=labels | {HOSTNAME: name}, status={"capacity": capacity})


def pod_spec(millicores: int, image: str = "i:1", **spec: Any) -> Json:
    resources = {"requests": {"cpu": f"{millicores}m"}}
    return {"containers": [{"name": "app", "image": image, "resources": resources}], **spec}


def workload(
    kind: str, name: str, namespace: str, pod: Json, labels: Json | None = None, **spec: Any
) -> Json:
    """Its pods have the label `app`, which is its name, beside `labels`."""
    app = {"app": name}
    spec["template"] = {"metadata": {"labels": app | (labels or {})}, "spec": pod}
    if kind != "Job":
        spec["selector"] = {"matchLabels": app}
    return make(kind, name, namespace, spec=spec)


def quota(namespace: str, hard: Json) -> Json:
    return make("ResourceQuota", "q", namespace, spec={"hard": hard})


def is_rolled_out(workload: Json) -> bool:
    status = workload["status"]
    if status.get("observedGeneration") != workload["metadata"]["generation"]:
        return False
    if workload["kind"] == "DaemonSet":
        wanted = status["desiredNumberScheduled"]
        counts = ["updatedNumberScheduled", "numberReady"]
    else:
        wanted = workload["spec"]["replicas"]
        counts = ["updatedReplicas", "readyReplicas", "replicas"]
    return all(status.get(count) == wanted for count in counts)
