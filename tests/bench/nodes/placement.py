"""Usage: placement.py QUANTITY FOLDER NODES. Writes clusters there, and times placement on them.

Prints `operation corpus ours_ns peer_ns ratio`, in processor time for each pod. The peer of a drain
and of a check is `pods` on the same input. That of a queue is the same command on a tenth of the
input, so that a ratio near 1 means linear time.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import clusters

ROUNDS = 3
QUANTITY, FOLDER, NODES = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])

Words = list[str | Path]


def write(name: str, objects: Iterable[clusters.Object]) -> Path:
    with (FOLDER / name).open("w") as file:
        json.dump({"apiVersion": "v1", "kind": "List", "items": list(objects)}, file)
    return FOLDER / name


def nanoseconds(words: Words) -> float:
    command = [QUANTITY, *words, "-o", "json"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"failed: {command}")
    return (usage.ru_utime + usage.ru_stime) * 1e9


def compare(operation: str, ours: Words, pods: int, peer: Words, peer_pods: int) -> None:
    rounds = [(nanoseconds(ours) / pods, nanoseconds(peer) / peer_pods) for _ in range(ROUNDS)]
    own, theirs = (min(times) for times in zip(*rounds, strict=True))
    print(operation, f"{pods}_pods", f"{own:.0f}\t{theirs:.0f}\t{theirs / own:.2f}", sep="\t")


def compare_queues(operation: str, pending: int, sizes: int, *options: str) -> None:
    whole = write(f"{operation}.json", clusters.gpu_queue(NODES, pending, sizes))
    tenth = write(f"{operation}-tenth.json", clusters.gpu_queue(NODES // 10, pending // 10, sizes))
    compare(
        operation, ["nodes", *options, whole], pending, ["nodes", *options, tenth], pending // 10
    )


def main() -> None:
    pods = NODES * clusters.REPLICAS
    cluster = write("cluster.json", clusters.cluster(NODES))
    release = write("release.json", clusters.release(100))
    drain: Words = ["nodes", "--drain", f"{clusters.ZONE}=a", cluster]
    compare("nodes_drain", drain, pods, ["pods", cluster], pods)
    compare("nodes_check", ["check", cluster, release], pods, ["pods", cluster, release], pods)
    compare_queues("nodes_queue", 4 * NODES, 2)
    compare_queues("nodes_new", 8 * NODES, 1, "--node", f"cpu=32,{clusters.GPU}=8")


if __name__ == "__main__":
    main()
