"""Other projects' manifests, where a folder of them lies beside the source tree."""

import json
import sys
import unittest

from harness import ROOT, CommandTest

MANIFESTS = ROOT.parent / "shared/manifests"
SKIPPED = 77


class PublicManifests(CommandTest):
    def test_every_workload_is_as_kubernetes_stored_it(self):
        lines = (MANIFESTS / "expected.jsonl").read_text().splitlines()
        recorded = sorted(map(json.loads, lines), key=lambda row: row["file"])
        report = json.loads(self.output("pods", "-o", "json", "--nodes", "1", ".", cwd=MANIFESTS))
        workloads = sorted(report["workloads"], key=lambda workload: workload["file"])
        self.assertEqual(
            [(w["file"], w["kind"], w["name"]) for w in workloads],
            [("./" + row["file"], row["kind"], row["name"]) for row in recorded],
        )
        for index, row in enumerate(recorded):
            with self.subTest(row["name"]):
                self.assert_as_recorded(workloads[index], row)

    def test_no_project_has_a_false_finding(self):
        """The one finding is true: 67% of 3 pods rounds up to all of them."""
        projects = [path for path in MANIFESTS.iterdir() if path.is_dir()]
        runs = (self.run_command("check", p, status=int(p.name == "examples")) for p in projects)
        self.assertRegex(
            "".join(results for results, _ in runs), "^.*cockroachdb.*67% lets 0 of 3 pods go.*\n$"
        )


if __name__ == "__main__":
    if not MANIFESTS.is_dir():
        sys.exit(SKIPPED)
    unittest.main()
