"""The C library's test vectors."""

import csv
import json
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
FOLDER = ROOT / "tests" / "vectors"


def rows(name):
    with (FOLDER / name).open(encoding="utf-8", newline="") as file:
        table = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert table
    return table


def cases(name):
    cases = [json.loads(line) for line in (FOLDER / name).read_text().splitlines()]
    assert cases
    return cases


def good_texts():
    return [row["text"] for row in rows("quantities.tsv") if row["status"] == "ok"]
