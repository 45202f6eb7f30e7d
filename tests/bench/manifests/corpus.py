"""Seeded objects of a large cluster, and their text as kubectl and the API server write it."""

import json
import random
from collections.abc import Iterable, Iterator
from typing import Any

Object = dict[str, Any]

PODS_PER_APP = 15
PODS_PER_NODE = 30
CREATED = "2024-01-01T00:00:00Z"
TOKEN_MOUNT = "/var/run/secrets/kubernetes.io/serviceaccount"


def make_container(name: str, draw: random.Random) -> Object:
    """Amounts vary widely, as under an autoscaler, so that remembering them gains little."""
    cpu, memory = draw.randrange(10, 2000), draw.randrange(16, 4096)
    return {
        "image": f"example.com/{name}:1.{draw.randrange(40)}",
        "name": name,
        "resources": {
            "limits": {"memory": f"{2 * memory}Mi"},
            "requests": {"cpu": f"{cpu}m", "memory": f"{memory}Mi"},
        },
    }


def make_probe(path: str) -> Object:
    return {
        "failureThreshold": 3,
        "httpGet": {"path": path, "port": 8080, "scheme": "HTTP"},
        "periodSeconds": 10,
        "successThreshold": 1,
        "timeoutSeconds": 1,
    }


def make_live_container(name: str, draw: random.Random) -> Object:
    own_name = {"fieldRef": {"apiVersion": "v1", "fieldPath": "metadata.name"}}
    return {
        **make_container(name, draw),
        "env": [
            *({"name": f"SETTING_{i}", "value": f"value-{draw.getrandbits(32)}"} for i in range(4)),
            {"name": "POD_NAME", "valueFrom": own_name},
        ],
        "imagePullPolicy": "IfNotPresent",
        "livenessProbe": make_probe("/healthz"),
        "ports": [{"containerPort": 8080, "name": "http", "protocol": "TCP"}],
        "readinessProbe": make_probe("/ready"),
        "terminationMessagePath": "/dev/termination-log",
        "terminationMessagePolicy": "File",
        "volumeMounts": [{"mountPath": TOKEN_MOUNT, "name": "kube-api-access", "readOnly": True}],
    }


def make_container_status(container: Object, draw: random.Random) -> Object:
    return {
        "allocatedResources": container["resources"]["requests"],
        "containerID": f"containerd://{draw.getrandbits(256):064x}",
        "image": container["image"],
        "imageID": f"example.com/{container['name']}@sha256:{draw.getrandbits(256):064x}",
        "lastState": {},
        "name": container["name"],
        "ready": True,
        "resources": container["resources"],
        "restartCount": 0,
        "started": True,
        "state": {"running": {"startedAt": CREATED}},
    }


def make_bare_pod(index: int, draw: random.Random) -> Object:
    """Every field but the image matters here, so there is nothing to skip."""
    names = ["app", "proxy"][: draw.randint(1, 2)]
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": f"pod-{index}", "namespace": f"team-{index % 500}"},
        "spec": {"containers": [make_container(name, draw) for name in names]},
    }


def make_live_pod(index: int, draw: random.Random) -> Object:
    """A running pod of a Deployment. All share one namespace, the worst case for budgets."""
    app = f"app-{index // PODS_PER_APP}"
    names = ["app", "proxy"][: draw.randint(1, 2)]
    containers = [make_live_container(name, draw) for name in names]
    owner = {
        "apiVersion": "apps/v1",
        "blockOwnerDeletion": True,
        "controller": True,
        "kind": "ReplicaSet",
        "name": f"{app}-5d4f8c7b9",
        "uid": f"{index // PODS_PER_APP:036}",
    }
    toleration = {"effect": "NoExecute", "operator": "Exists", "tolerationSeconds": 300}
    token = {"serviceAccountToken": {"expirationSeconds": 3607, "path": "token"}}
    condition = {"lastProbeTime": None, "lastTransitionTime": CREATED, "status": "True"}
    address = f"10.{index >> 16}.{index >> 8 & 255}.{index & 255}"
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {
            "annotations": {"prometheus.io/port": "8080", "prometheus.io/scrape": "true"},
            "creationTimestamp": CREATED,
            "generateName": f"{app}-5d4f8c7b9-",
            "labels": {"app": app, "pod-template-hash": "5d4f8c7b9", "tier": "backend"},
            "name": f"{app}-5d4f8c7b9-{index:05x}",
            "namespace": "shop",
            "ownerReferences": [owner],
            "resourceVersion": str(1000 + index),
            "uid": f"{draw.getrandbits(144):036x}",
        },
        "spec": {
            "containers": containers,
            "dnsPolicy": "ClusterFirst",
            "nodeName": f"node-{index // PODS_PER_NODE}",
            "priority": 0,
            "restartPolicy": "Always",
            "schedulerName": "default-scheduler",
            "securityContext": {},
            "serviceAccountName": "default",
            "terminationGracePeriodSeconds": 30,
            "tolerations": [
                {**toleration, "key": f"node.kubernetes.io/{taint}"}
                for taint in ("not-ready", "unreachable")
            ],
            "volumes": [
                {"name": "kube-api-access", "projected": {"defaultMode": 420, "sources": [token]}}
            ],
        },
        "status": {
            "conditions": [
                {**condition, "type": kind}
                for kind in ("Initialized", "Ready", "ContainersReady", "PodScheduled")
            ],
            "containerStatuses": [make_container_status(each, draw) for each in containers],
            "phase": "Running",
            "podIP": address,
            "podIPs": [{"ip": address}],
            "qosClass": "Burstable",
            "startTime": CREATED,
        },
    }


def make_budget(index: int, _: random.Random) -> Object:
    labels = {"app": f"app-{index}", "tier": "backend"}
    return {
        "apiVersion": "policy/v1",
        "kind": "PodDisruptionBudget",
        "metadata": {"name": f"app-{index}", "namespace": "shop"},
        "spec": {"minAvailable": "50%", "selector": {"matchLabels": labels}},
    }


def make_node(index: int, _: random.Random) -> Object:
    name = f"node-{index}"
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"labels": {"kubernetes.io/hostname": name}, "name": name},
        "spec": {},
        "status": {
            "allocatable": {"cpu": "95690m", "memory": "384512340Ki", "pods": "110"},
            "capacity": {"cpu": "96", "memory": "396361728Ki", "pods": "110"},
            "conditions": [{"status": "True", "type": "Ready"}],
        },
    }


def watch_lines(events: int, pods: int, draw: random.Random) -> Iterator[str]:
    """So many pods are added. Then each in turn is changed, and gives way to one of a new name.

    Every version has a slip, so that it brings a finding which must go when it does.
    """

    def event(change: str, index: int, version: int) -> str:
        pod = make_bare_pod(index, draw)
        pod["metadata"] |= {"uid": f"uid-{index}", "resourceVersion": str(version)}
        pod["spec"]["containers"][0]["resources"]["requests"]["memory"] = f"{version % 999 + 1}m"
        return json.dumps({"type": change, "object": pod}) + "\n"

    for index in range(pods):
        yield event("ADDED", index, index)
    for index, version in enumerate(range(pods, events, 3)):
        yield event("MODIFIED", index, version)
        yield event("DELETED", index, version + 1)
        yield event("ADDED", index + pods, version + 2)


def indented_json(objects: Iterable[Object]) -> Iterator[str]:
    yield '{\n    "apiVersion": "v1",\n    "items": ['
    for index, each in enumerate(objects):
        text = "\n" + json.dumps(each, indent=4, sort_keys=True)
        yield ("," if index else "") + text.replace("\n", "\n        ")
    yield '\n    ],\n    "kind": "List"\n}\n'


def compact_json(objects: Iterable[Object]) -> Iterator[str]:
    yield '{"apiVersion":"v1","items":['
    for index, each in enumerate(objects):
        yield ("," if index else "") + json.dumps(each, separators=(",", ":"))
    yield '],"kind":"List"}\n'


def yaml_lines(mapping: Object, first: str, rest: str) -> Iterator[str]:
    """`first` and `rest` are the indents of the keys."""
    for index, (key, value) in enumerate(mapping.items()):
        start = f"{rest if index else first}{key}:"
        if value and isinstance(value, dict):
            yield f"{start}\n"
            yield from yaml_lines(value, rest + "  ", rest + "  ")
        elif value and isinstance(value, list):
            yield f"{start}\n"
            for element in value:
                yield from yaml_lines(element, rest + "- ", rest + "  ")
        elif isinstance(value, str) and not value.isdigit() and value.lower() != "true":
            yield f"{start} {value}\n"
        else:
            yield f"{start} {json.dumps(value)}\n"


def block_yaml(objects: Iterable[Object]) -> Iterator[str]:
    yield "apiVersion: v1\nitems:\n"
    for each in objects:
        yield "".join(yaml_lines(each, "- ", "  "))
    yield "kind: List\n"
