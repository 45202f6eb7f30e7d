"""Clusters for the benchmark of placement, as kubectl would list them."""

import random
from collections.abc import Iterator
from typing import Any

Object = dict[str, Any]

HOSTNAME, ZONE = "kubernetes.io/hostname", "topology.kubernetes.io/zone"
ZONES = "abc"
GPU = "nvidia.com/gpu"
REPLICAS = 30


def live(version: str, kind: str, name: str, namespace: str = "", **metadata: Any) -> Object:
    metadata |= {"name": name, "uid": name, "creationTimestamp": "2026-01-01T00:00:00Z"}
    if namespace:
        metadata["namespace"] = namespace
    return {"apiVersion": version, "kind": kind, "metadata": metadata}


def owned_by(owner: Object) -> list[Object]:
    name = owner["metadata"]["name"]
    kind = {key: owner[key] for key in ("apiVersion", "kind")}
    return [{**kind, "name": name, "uid": name, "controller": True}]


def node(index: int, **allocatable: str) -> Object:
    name = f"node-{index:05}"
    labels = {HOSTNAME: name, ZONE: ZONES[index % len(ZONES)], "kubernetes.io/os": "linux"}
    status = {"allocatable": {"cpu": "32", "memory": "128Gi", "pods": "110", **allocatable}}
    return live("v1", "Node", name, labels=labels) | {"spec": {}, "status": status}


def containers(image: str, requests: Object) -> list[Object]:
    devices = {GPU: requests[GPU]} if GPU in requests else {}
    return [{"name": "app", "image": image, "resources": {"requests": requests, "limits": devices}}]


def constraint(index: int) -> Object:
    """A sixth of the workloads has anti-affinity, and a sixth is spread over the zones."""
    own = {"labelSelector": {"matchLabels": {"app": f"app-{index}"}}}
    if index % 6 == 0:
        terms = {
            "requiredDuringSchedulingIgnoredDuringExecution": [own | {"topologyKey": HOSTNAME}]
        }
        return {"affinity": {"podAntiAffinity": terms}}
    if index % 6 == 3:
        spread = {"topologyKey": ZONE, "maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule"}
        return {"topologySpreadConstraints": [own | spread]}
    return {}


def deployment(index: int, image: str) -> Object:
    draw = random.Random(index)
    requests = {
        "cpu": f"{draw.randrange(1, 20) * 50}m",
        "memory": f"{draw.randrange(1, 32) * 128}Mi",
    }
    labels = {"app": f"app-{index}"}
    pod = {"containers": containers(image, requests), **constraint(index)}
    return {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": f"app-{index}", "namespace": f"team-{index // 20}"},
        "spec": {
            "replicas": REPLICAS,
            "selector": {"matchLabels": labels},
            "template": {"metadata": {"labels": labels}, "spec": pod},
        },
    }


def running_workload(index: int, nodes: int) -> Iterator[Object]:
    manifest = deployment(index, "app:1")
    name, namespace = manifest["metadata"].values()
    spec = manifest["spec"]
    owner = manifest | live("apps/v1", "Deployment", name, namespace)
    labels = {"app": name, "pod-template-hash": "abc"}
    replica_set = live(
        "apps/v1",
        "ReplicaSet",
        f"{name}-abc",
        namespace,
        labels=labels,
        ownerReferences=owned_by(owner),
    )
    yield owner
    yield replica_set | {"spec": spec}
    budget = {"maxUnavailable": 1, "selector": spec["selector"]}
    yield live("policy/v1", "PodDisruptionBudget", name, namespace) | {"spec": budget}
    for replica in range(REPLICAS):
        place = {"nodeName": f"node-{(index * REPLICAS + replica) % nodes:05}"}
        yield live(
            "v1",
            "Pod",
            f"{name}-abc-{replica}",
            namespace,
            labels=labels,
            ownerReferences=owned_by(replica_set),
        ) | {
            "spec": spec["template"]["spec"] | place,
            "status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]},
        }


def cluster(nodes: int) -> Iterator[Object]:
    """Thirty pods to a node."""
    yield from map(node, range(nodes))
    for index in range(nodes):
        yield from running_workload(index, nodes)


def release(workloads: int) -> Iterator[Object]:
    return (deployment(index, "app:2") for index in range(workloads))


def gpu_pod(name: str, cpu: str, **spec: str) -> Object:
    return live("v1", "Pod", name, "jobs", labels={"job-name": name}) | {
        "spec": {"containers": containers("train", {"cpu": cpu, GPU: "8"}), **spec}
    }


def gpu_queue(nodes: int, pending: int, sizes: int) -> Iterator[Object]:
    """Nodes whose devices are taken, and pods of interleaved sizes that wait for them."""
    for index in range(nodes):
        yield node(index, **{GPU: "8"})
        yield gpu_pod(f"running-{index}", "1", nodeName=f"node-{index:05}")
    for index in range(pending):
        yield gpu_pod(f"waiting-{index}", str(1 + index % sizes))
