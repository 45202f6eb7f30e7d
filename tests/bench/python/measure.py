"""Prints `operation corpus ours_ns peer_ns ratio` rows: medians of interleaved runs, per item.

Usage: measure.py CORPORA RELEASED, where the second folder holds release 1.0.0 of the package.
"""

import importlib
import json
import os
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import pyarrow
from kubernetes.utils import parse_quantity

CORPORA = ("manifest", "metrics", "fraction")
PODS = Path(__file__).parents[2] / "vectors" / "pods.jsonl"
MAX_TEXTS, ROUNDS = (2_000, 3) if os.environ.get("QUANTITY_BENCH_QUICK") else (100_000, 15)

Run = Callable[[], object]


def import_both(released: str) -> tuple[ModuleType, ModuleType]:
    """Today's package and the released one. Each has its own extension, so they do not meet."""
    sys.path.insert(0, released)
    then = importlib.import_module("libquantity")
    sys.path.remove(released)
    for name in [name for name in sys.modules if name.startswith("libquantity")]:
        del sys.modules[name]
    now = importlib.import_module("libquantity")
    if then.__version__ != "1.0.0" or now.__version__ == "1.0.0":
        sys.exit(
            f"expected a later release and 1.0.0, not {now.__version__} and {then.__version__}"
        )
    return now, then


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


def check_agreement(package: ModuleType, texts: list[str]) -> None:
    """Both sides must compute the same thing, but for our rounding up."""
    for text, milli in zip(texts, package.parse_column(pyarrow.array(texts), "m"), strict=True):
        theirs = parse_quantity(text)
        if abs(package.Quantity(text).to_decimal() - theirs) >= Decimal("1e-9"):
            sys.exit(f"Quantity and the peer disagree on {text!r}")
        if abs(milli - theirs * 1000) >= 1:
            sys.exit(f"parse_column and the peer disagree on {text!r}")


def parse_each(package: ModuleType, texts: list[str]) -> Run:
    return partial(call_each, package.Quantity, texts)


def parse_as_column(package: ModuleType, texts: list[str]) -> Run:
    return partial(package.parse_column, pyarrow.array(texts), "m")


def measure_pods(*packages: ModuleType) -> None:
    pods = [{"spec": json.loads(line)["spec"]} for line in PODS.read_text().splitlines()]
    ours, theirs = (lambda pod, Pod=package.Pod: Pod(pod).requests() for package in packages)
    for pod in pods:
        if ours(pod).to_dict() != theirs(pod).to_dict():
            sys.exit(f"the releases disagree on {pod}")
    runs = (partial(call_each, requests, pods) for requests in (ours, theirs))
    report("python_pod_vs_1.0", "pods", len(pods), *runs)


def main(folder: Path, released: str) -> None:
    now, then = import_both(released)
    corpora = {
        name: (folder / f"{name}.txt").read_text().splitlines()[:MAX_TEXTS] for name in CORPORA
    }
    for texts in corpora.values():
        check_agreement(now, texts)
    for operation, make in (("python_parse", parse_each), ("python_column", parse_as_column)):
        for name, texts in corpora.items():
            client = partial(call_each, parse_quantity, texts)
            report(operation, name, len(texts), make(now, texts), client)
        for name, texts in corpora.items():
            report(f"{operation}_vs_1.0", name, len(texts), make(now, texts), make(then, texts))
    measure_pods(now, then)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
