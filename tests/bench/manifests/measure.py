"""Usage: measure.py QUANTITY FOLDER. Writes lists of pods there, and times reading them.

Prints `operation corpus ours_ns peer_ns ratio`, in processor time for each pod.
"""

import json
import os
import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

PODS = 150_000
ROUNDS = 3


def make_container(name: str, draw: random.Random) -> dict[str, Any]:
    """Amounts vary widely, as under an autoscaler, so that remembering them gains little."""
    cpu, memory = draw.randrange(10, 4000), draw.randrange(16, 8192)
    return {
        "image": f"example.com/{name}:1.{draw.randrange(40)}",
        "name": name,
        "resources": {
            "limits": {"memory": f"{2 * memory}Mi"},
            "requests": {"cpu": f"{cpu}m", "memory": f"{memory}Mi"},
        },
    }


def make_live_container(name: str, draw: random.Random) -> dict[str, Any]:
    return {
        "env": [{"name": "LOG_LEVEL", "value": "info"}],
        **make_container(name, draw),
        "imagePullPolicy": "IfNotPresent",
        "ports": [{"containerPort": 8080, "protocol": "TCP"}],
        "volumeMounts": [{"mountPath": "/etc/config", "name": "config", "readOnly": True}],
    }


def make_bare_pod(index: int, draw: random.Random) -> dict[str, Any]:
    """Almost every field matters here, which is the worst case against a bare parser."""
    names = ["app", "proxy"][: draw.randint(1, 2)]
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": f"pod-{index}", "namespace": f"team-{index % 500}"},
        "spec": {"containers": [make_container(name, draw) for name in names]},
    }


def make_live_pod(index: int, draw: random.Random) -> dict[str, Any]:
    """A running pod with its owner and status, though shorter than most."""
    app = f"app-{index // 10}"
    containers = [
        make_live_container(name, draw) for name in ["app", "proxy"][: draw.randint(1, 2)]
    ]
    owner = {"apiVersion": "apps/v1", "controller": True, "kind": "ReplicaSet"}
    statuses = [
        {
            "allocatedResources": container["resources"]["requests"],
            "name": container["name"],
            "ready": True,
            "resources": container["resources"],
            "restartCount": 0,
        }
        for container in containers
    ]
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {
            "creationTimestamp": "2024-01-01T00:00:00Z",
            "labels": {"app": app, "pod-template-hash": "5d4f8c7b9"},
            "name": f"{app}-5d4f8c7b9-{index:05x}",
            "namespace": f"team-{index // 300}",
            "ownerReferences": [{**owner, "name": f"{app}-5d4f8c7b9", "uid": f"{index // 10:036}"}],
            "uid": f"{draw.getrandbits(144):036x}",
        },
        "spec": {"containers": containers, "nodeName": f"node-{index % 5000}"},
        "status": {
            "conditions": [{"status": "True", "type": kind} for kind in ("Ready", "PodScheduled")],
            "containerStatuses": statuses,
            "phase": "Running",
        },
    }


def yaml_lines(mapping: dict[str, Any], first: str, rest: str) -> Iterator[str]:
    """Block style, as kubectl writes it; `first` and `rest` are the indents of the keys."""
    for index, (key, value) in enumerate(mapping.items()):
        start = f"{rest if index else first}{key}:"
        if isinstance(value, dict):
            yield f"{start}\n"
            yield from yaml_lines(value, rest + "  ", rest + "  ")
        elif isinstance(value, list):
            yield f"{start}\n"
            for element in value:
                yield from yaml_lines(element, rest + "- ", rest + "  ")
        else:
            yield f"{start} {value}\n"


def corpus_text(name: str) -> Iterator[str]:
    draw = random.Random(1)
    make_pod = make_live_pod if name.startswith("live") else make_bare_pod
    pods = (make_pod(index, draw) for index in range(PODS))
    if name.endswith("json"):
        yield '{"apiVersion":"v1","items":['
        for index, pod in enumerate(pods):
            yield ("," if index else "") + json.dumps(pod, separators=(",", ":"))
        yield '],"kind":"List"}\n'
    else:
        yield "apiVersion: v1\nitems:\n"
        for pod in pods:
            yield "".join(yaml_lines(pod, "- ", "  "))
        yield "kind: List\n"


def run(command: list[str], output: Path) -> tuple[float, int]:
    """Returns nanoseconds for each pod, and the peak resident memory in bytes."""
    with output.open("wb") as results, subprocess.Popen(command, stdout=results) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return (usage.ru_utime + usage.ru_stime) * 1e9 / PODS, usage.ru_maxrss * 1024


def counted_pods(report: Path) -> int:
    """Reads only the end: a child's peak memory starts from that of this process."""
    with report.open("rb") as file:
        file.seek(-1000, os.SEEK_END)
        return int(json.loads(b"{" + file.read().split(b"}],")[-1])["total"]["pods"])


def measure(quantity: str, folder: Path, name: str) -> None:
    corpus, report = folder / name, folder / "report"
    with corpus.open("w") as file:
        file.writelines(corpus_text(name))
    peer, ours = [], []
    for _ in range(ROUNDS):
        peer.append(run([str(folder / "events"), str(corpus)], report))
        ours.append(run([quantity, "pods", "-o", "json", str(corpus)], report))
    if counted_pods(report) != PODS:
        sys.exit(f"{name}: the total leaves pods out")
    ours_ns, peer_ns, peak = min(ours)[0], min(peer)[0], max(memory for _, memory in ours)
    print(f"manifests\t{name}\t{ours_ns:.0f}\t{peer_ns:.0f}\t{peer_ns / ours_ns:.2f}", flush=True)
    size = corpus.stat().st_size
    print(f"{name}: {size / 1e6:.0f} MB read, peak memory {peak / 1e6:.0f} MB", file=sys.stderr)
    corpus.unlink()
    report.unlink()


if __name__ == "__main__":
    for corpus_name in "live_json", "live_yaml", "bare_json":
        measure(sys.argv[1], Path(sys.argv[2]), corpus_name)
