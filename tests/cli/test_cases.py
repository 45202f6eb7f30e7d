"""Each row of tests/cases/expected.tsv: a file, its arguments, its status and what it shows."""

import csv
import json
import subprocess
import unittest

from harness import QUANTITY, ROOT, value

CASES = ROOT / "tests/cases"


def run(arguments, text):
    done = subprocess.run(
        [QUANTITY, *arguments.split(), "-o", "json", "-"],
        input=text,
        capture_output=True,
        text=True,
        check=False,
    )
    report = json.loads(done.stdout)
    findings = report.get("findings", []) + report.get("warnings", [])
    codes = sorted(each["code"] for each in findings)
    return done.returncode, report, codes


def figure(report, name):
    if name == "placed":
        return sum(each["placed"] for each in report["pending"])
    if name == "newNodes":
        return report["newNodes"]
    if name == "cpu":
        return value(report["total"]["requests"]["cpu"])
    return report["peak" if name == "peak" else "total"]["pods"]


class Cases(unittest.TestCase):
    def check(self, case):
        text = (CASES / case["file"]).read_text()
        status, report, codes = run(case["arguments"], text)
        if case["status"] != "-":
            self.assertEqual(status, int(case["status"]), codes)
        for shown in set(case["shows"].split()) - {"-"}:
            if shown == "any-order":
                backwards = "\n---\n".join(reversed(text.split("\n---\n")))
                self.assertEqual(run(case["arguments"], backwards)[::2], (status, codes))
            elif "=" in shown:
                name, expected = shown.split("=")
                self.assertEqual(figure(report, name), value(expected), name)
            else:
                is_found = any(shown.lstrip("-") in (code, code.split("/")[0]) for code in codes)
                self.assertEqual(is_found, not shown.startswith("-"), (shown, codes))

    def test_every_case(self):
        with open(CASES / "expected.tsv", encoding="utf-8", newline="") as file:
            cases = list(csv.DictReader(file, delimiter="\t"))
        self.assertGreater(len(cases), 40)
        for case in cases:
            with self.subTest(case["file"]):
                self.check(case)


if __name__ == "__main__":
    unittest.main()
