"""Runs the vectors through the ctypes example in docs/examples/ffi. `./dev ffi` runs this.

calculator.py answers every line "OPERATION<tab>A<tab>B" with one line.
"""

import csv
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "docs/examples/ffi"
BUILT = Path(os.environ["QUANTITY_FFI_BUILT"])

ERRORS = {"syntax": "error 1", "suffix": "error 2", "limit": "error 3", "overflow": "error 4"}
WIDEST_SUM = "1" + "0" * 10007 + "1n"


def vectors(name):
    with open(HERE.parent / "vectors" / name, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def parsed_vectors():
    return [row for row in vectors("quantities.tsv") if row["status"] == "ok"]


class Ctypes(unittest.TestCase):
    def calculate(self, requests):
        """Gives the answers, and checks that what the library allocated was released."""
        result = subprocess.run(
            [sys.executable, HERE / "calculator.py"],
            input="".join("\t".join(request) + "\n" for request in requests),
            env={**os.environ, "LD_PRELOAD": str(BUILT / "count_blocks.so")},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        self.assertEqual(result.returncode, 0, result.stderr)
        counts = re.search(r"allocated (\d+) released (\d+)", result.stderr)
        self.allocated, released = map(int, counts.groups()) if counts else (0, 0)
        self.assertEqual(released, self.allocated, "big values were not released")
        return result.stdout.splitlines()

    def expect(self, cases, read=str):
        """Each case is (operation, a, b, answer)."""
        self.assertTrue(cases)
        answers = self.calculate(case[:3] for case in cases)
        for case, answer in zip(cases, answers, strict=True):
            self.assertEqual(read(answer), read(case[3]), case[:3])

    def test_canonical_text_and_errors(self):
        rows = vectors("quantities.tsv")
        self.expect(
            [("text", r["text"], "", ERRORS.get(r["status"], r["canonical"])) for r in rows]
        )

    def test_milli_values(self):
        def answer(row):
            return ERRORS["overflow"] if row["milli_value"] == "-" else row["milli_value"]

        self.expect([("milli", row["text"], "", answer(row)) for row in parsed_vectors()])

    def test_doubles(self):
        self.expect([("double", row["text"], "", row["double"]) for row in parsed_vectors()], float)

    def test_arithmetic(self):
        self.expect([tuple(row.values()) for row in vectors("arithmetic.tsv")])

    def test_big_values_are_released_after_success_and_failure(self):
        self.expect(
            [
                ("add", "1e9999", "1n", WIDEST_SUM.replace("n", "e-9")),
                ("text", WIDEST_SUM, "", WIDEST_SUM),
                ("sub", WIDEST_SUM, "1e9999", "1n"),
                ("mul", WIDEST_SUM, "10", ERRORS["limit"]),
                ("add", WIDEST_SUM, "1K", ERRORS["suffix"]),
            ]
        )
        self.assertGreater(self.allocated, 0)

    def test_text_crosses_whole(self):
        self.expect([("text", text, "", ERRORS["syntax"]) for text in ("", "1\0Gi", "1µ")])

    def run_total(self, *arguments):
        result = subprocess.run(
            [sys.executable, EXAMPLES / "python/total.py", *arguments],
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        return result.returncode, result.stdout, result.stderr

    def test_total(self):
        self.assertEqual(self.run_total("1.5Gi", "512Mi"), (0, "2Gi\n", ""))
        self.assertEqual(self.run_total("7Ei", "7Ei"), (0, "16140901064495857664\n", ""))
        self.assertEqual(self.run_total("1Gi", "1K"), (1, "", "total: unknown suffix\n"))

    def test_a_factor_past_int64_is_refused(self):
        self.expect([("mul", "1", str(n), ERRORS["overflow"]) for n in (2**63, -(2**63) - 1)])

    def test_a_copy_owns_its_memory(self):
        self.expect([("copy", WIDEST_SUM, "0", WIDEST_SUM)])
