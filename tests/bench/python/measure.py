"""Prints `operation corpus ours_ns peer_ns ratio` rows: medians of interleaved runs, per item.

Usage: measure.py CORPORA
"""

import itertools
import json
import os
import random
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow
from corpus import make_live_pod
from kubernetes.utils import parse_quantity

from libquantity import Pod, Quantity, parse_column

CORPORA = ("manifest", "metrics", "fraction")
PODS = 2_000
MAX_TEXTS, ROUNDS = (2_000, 3) if os.environ.get("QUANTITY_BENCH_QUICK") else (100_000, 15)

Run = Callable[[], object]


def call_each(function: Callable[[Any], object], items: Sequence[object]) -> None:
    for item in items:
        function(item)


def seconds(run: Run) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def report(operation: str, corpus: str, count: int, ours: Run, peer: Run) -> None:
    pairs = [(seconds(ours), seconds(peer)) for _ in range(ROUNDS)]
    our_ns, peer_ns = (statistics.median(side) / count * 1e9 for side in zip(*pairs, strict=True))
    figures = f"{our_ns:.2f}\t{peer_ns:.2f}\t{peer_ns / our_ns:.2f}"
    print(operation, corpus, figures, sep="\t", flush=True)


def check_agreement(texts: list[str]) -> None:
    """Both sides must compute the same thing, but for our rounding up."""
    for text, milli in zip(texts, parse_column(pyarrow.array(texts), "m"), strict=True):
        theirs = parse_quantity(text)
        if abs(Quantity(text).to_decimal() - theirs) >= Decimal("1e-9"):
            sys.exit(f"Quantity and the peer disagree on {text!r}")
        if abs(milli - theirs * 1000) >= 1:
            sys.exit(f"parse_column and the peer disagree on {text!r}")


def parse_each(texts: list[str]) -> Run:
    return partial(call_each, Quantity, texts)


def parse_as_column(texts: list[str]) -> Run:
    return partial(parse_column, pyarrow.array(texts), "m")


def running_pods(count: int) -> list[Any]:
    """Pods of two containers, as they come from the JSON that kubectl prints."""
    draw = random.Random(1)
    made = (make_live_pod(index, draw) for index in itertools.count())
    pods = itertools.islice((pod for pod in made if len(pod["spec"]["containers"]) == 2), count)
    return list(json.loads(json.dumps(list(pods))))


def our_requests(pod: Any) -> object:
    return Pod(pod).requests()


def our_requests_of_spec(pod: Any) -> object:
    """Like the peer, this never looks at the status."""
    return Pod(pod["spec"]).requests()


def requests_by_hand(pod: Any) -> object:
    total: dict[str, Decimal] = {}
    for container in pod["spec"]["containers"]:
        for name, text in container.get("resources", {}).get("requests", {}).items():
            total[name] = total.get(name, 0) + parse_quantity(text)
    return total


def measure_pods() -> None:
    pods = running_pods(PODS)
    by_hand = partial(call_each, requests_by_hand, pods)
    for name, ours in (("python_pod", our_requests), ("python_pod_spec", our_requests_of_spec)):
        if list(map(ours, pods)) != list(map(requests_by_hand, pods)):
            sys.exit(f"{name}: Pod and the peer disagree")
        report(name, "running_pods", len(pods), partial(call_each, ours, pods), by_hand)


def main(folder: Path) -> None:
    corpora = {
        name: (folder / f"{name}.txt").read_text().splitlines()[:MAX_TEXTS] for name in CORPORA
    }
    for texts in corpora.values():
        check_agreement(texts)
    for operation, make in (("python_parse", parse_each), ("python_column", parse_as_column)):
        for name, texts in corpora.items():
            client = partial(call_each, parse_quantity, texts)
            report(operation, name, len(texts), make(texts), client)
    measure_pods()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
