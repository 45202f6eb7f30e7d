"""Runs us and each peer in turn, and prints a row of medians for each operation and corpus.

A worker is called as `WORKER OPERATION FILE`. It prints the nanoseconds per item of its median pass
over the file, and a checksum of its results.
"""

import argparse
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import corpora

TEXT_CORPORA = ("manifest", "metrics", "fraction")
SCALAR_OPERATIONS = ("parse", "format", "add", "cmp")


@dataclass
class Row:
    name: str
    corpus: str
    operation: str
    peer: str = "go"
    peer_operation: str = ""
    same_results: bool = True

    def file(self):
        in_pairs = self.corpus == "metrics" and self.name.startswith(("add", "cmp"))
        return "metrics-pairs.txt" if in_pairs else f"{self.corpus}.txt"


def all_rows():
    for operation in (*SCALAR_OPERATIONS, "batch_parse"):
        yield from (Row(operation, corpus, operation) for corpus in TEXT_CORPORA)
    yield Row("parse", "nanocores", "parse")
    yield Row("format", "nanocores", "format")
    for corpus in TEXT_CORPORA:
        # Go's shortcut rounds nano-cores up before it scales them.
        yield Row("percent", corpus, "percent", same_results=corpus != "metrics")
    yield Row("mixed_add", "metrics", "add")
    yield Row("mixed_cmp", "metrics", "cmp")
    yield Row("pod_requests", "pods", "pod_requests")
    yield Row("pod_statuses", "pods", "pod_statuses")
    yield Row("list_add", "lists", "list_add")
    yield Row("list_accumulate", "lists", "list_accumulate")
    yield Row("big_add", "big", "add")
    # Go drops the power of ten of a value past the last suffix, so its text is at times shorter.
    yield Row("big_format", "big", "format", same_results=False)
    for corpus in TEXT_CORPORA:
        yield Row("human", corpus, "human", "c", "format", False)
    for operation in SCALAR_OPERATIONS:
        for corpus in TEXT_CORPORA:
            yield Row(f"{operation}_vs_rust", corpus, operation, "rust", same_results=False)
    for corpus in TEXT_CORPORA:
        yield Row("parse_vs_strtoll", corpus, "parse", "c", "strtoll", False)
    for corpus in TEXT_CORPORA:
        yield Row("batch_vs_read", corpus, "batch_parse", "c", "read", False)
    yield Row("batch_10m_vs_1m", "metrics", "batch_10m", "c", "batch_1m", False)
    yield Row("batch_2_vs_1_thread", "metrics", "batch_10m_2_threads", "c", "batch_10m")


def run(worker, operation, file):
    output = subprocess.run([worker, operation, file], check=True, stdout=subprocess.PIPE).stdout
    nanoseconds, checksum = output.split()
    return float(nanoseconds), int(checksum)


def measure(row, folder, rounds):
    file = folder / "corpora" / row.file()
    ours, theirs = [], []
    for _ in range(rounds):
        our_time, our_sum = run(folder / "c", row.operation, file)
        their_time, their_sum = run(folder / row.peer, row.peer_operation or row.operation, file)
        if row.same_results and our_sum != their_sum:
            sys.exit(f"{row.name} {row.corpus}: the results differ: {our_sum}, {their_sum}")
        ours.append(our_time)
        theirs.append(their_time)
    ratio = statistics.median(b / a for a, b in zip(ours, theirs, strict=True))
    return statistics.median(ours), statistics.median(theirs), ratio


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the workers c, go and rust")
    parser.add_argument("operations", nargs="*", help="all if none is named")
    parser.add_argument("--quick", action="store_true", help="fewer rounds, on shorter corpora")
    parser.add_argument("--peers", action="store_true", help="only name the workers that it needs")
    arguments = parser.parse_intermixed_args()
    names = arguments.operations
    rows = [row for row in all_rows() if row.name in names or not names]

    if arguments.peers:
        print(*sorted({row.peer for row in rows}))
        return
    rounds, corpus_share = (3, 0.1) if arguments.quick else (11, 1)
    corpora.write_all(arguments.folder / "corpora", corpus_share)
    for row in rows:
        ours, theirs, ratio = measure(row, arguments.folder, rounds)
        print(f"{row.name}\t{row.corpus}\t{ours:.2f}\t{theirs:.2f}\t{ratio:.2f}", flush=True)


if __name__ == "__main__":
    main()
