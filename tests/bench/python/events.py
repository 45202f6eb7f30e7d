"""Prints the rows of an Inventory that follows a watch, as measure.py does.

`python_event` compares an event, and then reading its quota and its node, with building anew.
`python_event_memory` gives resident bytes, not times: after all events, and after a tenth.
"""

import os
import random
import time
from pathlib import Path
from typing import Any

from libquantity import Inventory

SHARE = 0.02 if os.environ.get("QUANTITY_BENCH_QUICK") else 1
PODS, NAMESPACES, NODES, EVENTS = (round(count * SHARE) for count in (150_000, 500, 5_000, 10**6))
EVENTS_TIMED = 500
EVENTS_PER_READING = 10_000


def make(kind: str, name: str, namespace: str | None, version: int, **fields: object) -> Any:
    metadata = {"name": name, "namespace": namespace, "uid": name, "resourceVersion": str(version)}
    return {"apiVersion": "v1", "kind": kind, "metadata": metadata, **fields}


class Cluster:
    """Pods come and go under new names, so that whatever is kept of old ones would show."""

    def __init__(self) -> None:
        self.draw = random.Random(1)
        self.version = 0
        self.names = [f"pod-{slot}" for slot in range(PODS)]

    def pod(self, slot: int) -> Any:
        self.version += 1
        requests = {"cpu": f"{self.draw.randrange(10, 2000)}m", "memory": "256Mi"}
        spec = {
            "containers": [{"name": "app", "resources": {"requests": requests}}],
            "nodeName": f"node-{slot % NODES}",
        }
        return make("Pod", self.names[slot], f"team-{slot % NAMESPACES}", self.version, spec=spec)

    def objects(self) -> list[Any]:
        amounts = {"cpu": "1k", "memory": "1Ti", "pods": "1k"}
        status, spec = {"allocatable": amounts}, {"hard": amounts}
        return [
            *(make("Node", f"node-{n}", None, 1, status=status) for n in range(NODES)),
            *(make("ResourceQuota", "all", f"team-{n}", 1, spec=spec) for n in range(NAMESPACES)),
            *map(self.pod, range(PODS)),
        ]

    def event(self) -> Any:
        slot = self.draw.randrange(PODS)
        if not self.names[slot]:
            self.names[slot] = f"pod-{slot}-{self.version}"
            return {"type": "ADDED", "object": self.pod(slot)}
        event = {"type": self.draw.choice(["MODIFIED"] * 9 + ["DELETED"]), "object": self.pod(slot)}
        if event["type"] == "DELETED":
            self.names[slot] = ""
        return event


def read_around(inventory: Inventory, pod: Any) -> object:
    quota = inventory.quota(pod["metadata"]["namespace"], "all")
    return quota.needed, inventory.node(pod["spec"]["nodeName"]).available


def resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def print_row(operation: str, corpus: str, ours: float, peer: float) -> None:
    print(
        operation, corpus, f"{ours:.0f}", f"{peer:.0f}", f"{peer / ours:.2f}", sep="\t", flush=True
    )


def main() -> None:
    cluster = Cluster()
    objects = cluster.objects()
    start = time.process_time_ns()
    inventory = Inventory(objects)
    building = time.process_time_ns() - start
    del objects

    events = [cluster.event() for _ in range(EVENTS_TIMED)]
    start = time.process_time_ns()
    for event in events:
        inventory.add(event)
        read_around(inventory, event["object"])
    print_row(
        "python_event", f"{PODS}_pods", (time.process_time_ns() - start) / len(events), building
    )

    early = 0
    for count in range(1, EVENTS + 1):
        inventory.add(event := cluster.event())
        if count % EVENTS_PER_READING == 0:
            read_around(inventory, event["object"])
        if count == EVENTS // 10:
            early = resident_bytes()
    print_row("python_event_memory", f"{EVENTS}_events", resident_bytes(), early)


if __name__ == "__main__":
    main()
