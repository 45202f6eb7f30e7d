"""Counts the instructions that two builds of the library take for each row against Go.

Unlike times, the counts are the same in every run, and on a busy machine. They are per line of the
corpus, and include the benchmark's own loop.
"""

import argparse
import os
import re
import subprocess
from pathlib import Path

import corpora
from compare import all_rows

PASSES = 10  # With the one that warms up.
CORPUS_SHARE = 0.01


def count(folder, library, row):
    file = folder / "small-corpora" / row.file()
    callgrind = ["valgrind", "--tool=callgrind", "--toggle-collect=measure"]
    result = subprocess.run(
        [*callgrind, f"--callgrind-out-file={folder}/callgrind", folder / "c", row.operation, file],
        env={**os.environ, "LD_LIBRARY_PATH": library},
        check=True,
        capture_output=True,
        text=True,
    )
    total = int(re.search(r"Collected : (\d+)", result.stderr)[1])
    return total / PASSES / len(file.read_text().splitlines())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the worker c")
    parser.add_argument("libraries", nargs=2, help="the folders of our library and the other")
    parser.add_argument("operations", nargs="*", help="all if none is named")
    arguments = parser.parse_args()

    corpora.write_all(arguments.folder / "small-corpora", CORPUS_SHARE)
    print("operation\tcorpus\tours\tother\tratio")
    for row in all_rows():
        if row.name in arguments.operations or (not arguments.operations and row.peer == "go"):
            ours, other = (count(arguments.folder, path, row) for path in arguments.libraries)
            print(f"{row.name}\t{row.corpus}\t{ours:.1f}\t{other:.1f}\t{other / ours:.2f}")


if __name__ == "__main__":
    main()
