"""Usage: measure.py QUANTITY FOLDER PODS. Writes a cluster's objects there, and times reading them.

Prints `operation corpus ours_ns peer_ns ratio`, in processor time for each pod. The peer of `pods`
is a Go program for JSON, and libyaml's bare event loop for YAML. The peer of `check` and `nodes` is
`pods` on the same input. The row `manifests_memory` is in bytes: the peak over a long watch, and
that over its first tenth. Both paths must be absolute.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import corpus

ROUNDS = 3
QUANTITY, FOLDER, PODS = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])
OUTPUT = Path("output")

Command = list[str | Path]


class Cost(NamedTuple):
    nanoseconds: float
    peak_bytes: int


def write(
    name: str,
    spell: Callable[[Iterable[corpus.Object]], Iterator[str]],
    make: Callable[[int, random.Random], corpus.Object],
    count: int,
) -> Path:
    draw = random.Random(1)
    with Path(name).open("w") as file:
        file.writelines(spell(make(index, draw) for index in range(count)))
    return Path(name)


def run(command: Command, lines: Iterable[str] = ()) -> Cost:
    with (
        OUTPUT.open("wb") as results,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=results, text=True) as process,
    ):
        assert process.stdin
        process.stdin.writelines(lines)
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"failed: {command}")
    return Cost((usage.ru_utime + usage.ru_stime) * 1e9, usage.ru_maxrss * 1024)


def best(costs: Iterable[Cost]) -> Cost:
    times, peaks = zip(*costs, strict=True)
    return Cost(min(times), max(peaks))


def compare(operation: str, file: Path, pods: int, ours: Command, peer: Command) -> None:
    """Leaves our last output in OUTPUT."""
    rounds = [(run(peer), run(ours)) for _ in range(ROUNDS)]
    theirs, own = (best(costs) for costs in zip(*rounds, strict=True))
    ours_ns, peer_ns = own.nanoseconds / pods, theirs.nanoseconds / pods
    size = sum(word.stat().st_size for word in ours if isinstance(word, Path))
    print(operation, file.name, f"{ours_ns:.0f}\t{peer_ns:.0f}\t{peer_ns / ours_ns:.2f}", sep="\t")
    print(
        f"{file.name}: {pods} pods in {size / 1e6:.0f} MB, peak memory",
        f"{own.peak_bytes / 1e6:.0f} MB (peer: {theirs.peak_bytes / 1e6:.0f} MB)",
        file=sys.stderr,
    )


def quantity(subcommand: str, *files: Path) -> Command:
    return [QUANTITY, subcommand, "-o", "json", *files]


def last_total() -> corpus.Object:
    """Only the end is read: a child's peak memory starts from that of this process."""
    with OUTPUT.open("rb") as report:
        report.seek(-1000, os.SEEK_END)
        total: corpus.Object = json.loads(b"{" + report.read().split(b"}],")[-1])["total"]
    return total


def compare_pods(file: Path, pods: int, peer: str) -> None:
    compare("manifests", file, pods, quantity("pods", file), [FOLDER / peer, file])
    total = last_total()
    if total["pods"] != pods:
        sys.exit(f"{file.name}: the total leaves pods out")
    if peer == "go":
        theirs = json.loads(subprocess.check_output([FOLDER / peer, file]))
        if theirs != total["requests"]:
            sys.exit(f"{file.name}: we total {total['requests']}, and Go {theirs}")


def compare_with_pods(subcommand: str, cluster: Path, file: Path) -> None:
    ours, peer = quantity(subcommand, cluster, file), quantity("pods", cluster, file)
    compare(f"manifests_{subcommand}", file, PODS, ours, peer)


def compare_watches(events: int) -> None:
    pods = events // 20
    peaks = []
    for count in events, events // 10:
        lines = corpus.watch_lines(count, pods, random.Random(1))
        peaks.append(run([*quantity("pods"), "-"], lines).peak_bytes)
        if last_total()["pods"] != pods:
            sys.exit(f"after {count} events, the total is not of the {pods} pods that are left")
    print("manifests_memory", "watch", *peaks, f"{peaks[1] / peaks[0]:.2f}", sep="\t")


def main() -> None:
    # A fifth of the cluster is enough for a ratio, and all of it would take Go minutes.
    for name, spell, make, pods, peer in [
        ("kubectl_json", corpus.indented_json, corpus.make_live_pod, PODS // 5, "go"),
        ("kubectl_yaml", corpus.block_yaml, corpus.make_live_pod, PODS // 5, "events"),
        ("bare_json", corpus.compact_json, corpus.make_bare_pod, PODS, "go"),
    ]:
        compare_pods(write(name, spell, make, pods), pods, peer)
    cluster = write("cluster", corpus.compact_json, corpus.make_live_pod, PODS)
    for subcommand, name, make_other, count in [
        ("check", "budgets", corpus.make_budget, PODS // corpus.PODS_PER_APP),
        ("nodes", "nodes", corpus.make_node, PODS // corpus.PODS_PER_NODE),
    ]:
        others = write(name, corpus.compact_json, make_other, count)
        compare_with_pods(subcommand, cluster, others)
    compare_watches(PODS * 20 // 3)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=FOLDER) as scratch:
        os.chdir(scratch)
        main()
