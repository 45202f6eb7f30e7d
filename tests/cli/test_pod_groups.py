"""The rows of a custom kind that has several groups of pods."""

import unittest

from harness import CommandTest, pod_spec, template, thing


def ray(small, large):
    groups = [
        template(pod_spec(cpu), groupName=name, replicas=replicas)
        for name, cpu, replicas in [("small", "1", small), ("large", "8", large)]
    ]
    spec = {"headGroupSpec": template(), "workerGroupSpecs": groups}
    return [{"apiVersion": "ray.io/v1", **thing("RayCluster", "r", spec)}]


class PodGroups(CommandTest):
    def test_each_format_names_the_group(self):
        given = ray(2, 3)
        rows = self.pods(given)["workloads"]
        self.assertEqual([row["podGroup"] for row in rows[1:]], ["small", "large"])
        self.assertRegex(self.output("pods", "-", given=given), r"RayCluster/r\[large\] +3 ")
        self.assertIn(",RayCluster,r[large],", self.output("pods", "-o", "csv", "-", given=given))

    def test_a_baseline_compares_group_with_group(self):
        rows = self.pods(ray(2, 5), "--baseline", self.folder({"a.yaml": ray(2, 3)}))["workloads"]
        self.assertEqual([(row["podGroup"], row["total"]["pods"]) for row in rows], [("large", 5)])


if __name__ == "__main__":
    unittest.main()
