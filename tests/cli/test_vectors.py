"""The recorded answers of Kubernetes, through the manifest reader."""

import json
import re
import unittest

from harness import ROOT, CommandTest, pod, pod_yaml, template, thing, value, vectors

# What kubectl makes of further spellings.
MORE_SCALARS = {
    "0x_1": "1",
    "0O17": "15",
    "0_9": "9",
    "1_0.5": "10500m",
    "+.5": "500m",
    "1e400": "1e400",
    "18446744073709551615": "18446744073709552k",
    "!!float 010": "8",
    "! 010": "10",
    "": "0",
    "_1": "refused",
    "0x-1": "refused",
    "2001-01-01": "refused",
    "n": "refused",
    '"1\\n"': "refused",
    "[1]": "refused",
}


def with_cpu(typed):
    return "---\n" + pod_yaml(f"\n      requests:\n        cpu: {typed}")


def count_or_percent(text):
    return text if text.endswith("%") else int(text)


class Vectors(CommandTest):
    scalars = (
        *((row["as_typed"], row["stored"]) for row in vectors("yaml-scalars.tsv")),
        *MORE_SCALARS.items(),
    )

    def test_accepted_scalars(self):
        accepted = [(typed, stored) for typed, stored in self.scalars if stored != "refused"]
        given = "".join(with_cpu(typed) for typed, _ in accepted).replace("name: pod", "")
        workloads = self.pods(given)["workloads"]
        self.assertEqual(len(workloads), len(accepted))
        for index, (typed, stored) in enumerate(accepted):
            self.assertEqual(value(workloads[index]["requests"]["cpu"]), value(stored), typed)

    def test_refused_scalars(self):
        given = "".join(with_cpu(typed) for typed, stored in self.scalars if stored == "refused")
        lines = [str(i + 1) for i, line in enumerate(given.splitlines()) if "cpu:" in line]
        findings, _ = self.run_command("check", "-", given=given, status=1)
        for report in findings, self.refusal("pods", "-", given=given):
            self.assertEqual(re.findall(r"<stdin>:(\d+):14: cpu ", report), lines)

    def test_pods(self):
        lines = (ROOT / "tests/vectors/pods.jsonl").read_text().splitlines()
        rows = [json.loads(line) for line in lines]
        objects = [pod(spec=row["spec"], namespace=f"n{i}") for i, row in enumerate(rows)]
        objects += [
            thing("LimitRange", "defaults", row["limitRange"], namespace=f"n{i}")
            for i, row in enumerate(rows)
            if "limitRange" in row
        ]
        workloads = self.pods(objects)["workloads"]
        for index, row in enumerate(rows):
            with self.subTest(line=index + 1):
                self.assert_as_recorded(workloads[index], row)

    def test_rollouts(self):
        rows = vectors("rollouts.tsv")
        objects = []
        for index, row in enumerate(rows):
            strategy = {"rollingUpdate": {"maxSurge": count_or_percent(row["max_surge"])}}
            spec = template(replicas=int(row["replicas"]), strategy=strategy)
            objects.append(thing("Deployment", f"d{index}", spec))
        self.assertEqual(
            [workload["peakReplicas"] for workload in self.pods(objects)["workloads"]],
            # The controller's bound may pass the pods of both versions together.
            [min(int(row["max_pods"]), 2 * int(row["replicas"])) for row in rows],
        )


if __name__ == "__main__":
    unittest.main()
