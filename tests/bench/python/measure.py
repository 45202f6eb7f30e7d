"""Prints `operation corpus ours_ns peer_ns ratio` rows: medians of interleaved runs, per text."""

import statistics
import sys
import time
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from pathlib import Path

import pyarrow
from kubernetes.utils import parse_quantity

from libquantity import Quantity, parse_column

CORPORA = ("manifest", "metrics", "fraction")
MAX_TEXTS = 100_000
ROUNDS = 15


def call_each(function: Callable[[str], object], texts: list[str]) -> None:
    for text in texts:
        function(text)


def seconds(run: Callable[[], object]) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def check_agreement(texts: list[str]) -> None:
    """Both sides must compute the same thing, but for our rounding up."""
    for text, milli in zip(texts, parse_column(pyarrow.array(texts), "m"), strict=True):
        theirs = parse_quantity(text)
        if abs(Quantity(text).to_decimal() - theirs) >= Decimal("1e-9"):
            sys.exit(f"Quantity and the peer disagree on {text!r}")
        if abs(milli - theirs * 1000) >= 1:
            sys.exit(f"parse_column and the peer disagree on {text!r}")


def compare(texts: list[str], ours: Callable[[], object]) -> str:
    peer = partial(call_each, parse_quantity, texts)
    pairs = [(seconds(ours), seconds(peer)) for _ in range(ROUNDS)]
    our_ns, peer_ns = (
        statistics.median(side) / len(texts) * 1e9 for side in zip(*pairs, strict=True)
    )
    return f"{our_ns:.2f}\t{peer_ns:.2f}\t{peer_ns / our_ns:.1f}"


def main(folder: Path) -> None:
    corpora = {
        name: (folder / f"{name}.txt").read_text().splitlines()[:MAX_TEXTS] for name in CORPORA
    }
    for name, texts in corpora.items():
        check_agreement(texts)
        ours = partial(call_each, Quantity, texts)
        print("python_parse", name, compare(texts, ours), sep="\t", flush=True)
    for name, texts in corpora.items():
        ours = partial(parse_column, pyarrow.array(texts), "m")
        print("python_column", name, compare(texts, ours), sep="\t", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
