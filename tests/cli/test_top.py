"""top."""

import json
import unittest

from harness import CommandTest, pod

API = {"apiVersion": "metrics.k8s.io/v1beta1"}


def pod_metrics(name, *usages):
    containers = [{"usage": {"cpu": cpu, "memory": memory}} for cpu, memory in usages]
    metadata = {"name": name, "namespace": "shop"}
    return {"metadata": metadata, "window": "15s", "containers": containers}


PODS = [
    pod_metrics("web", ("999451490n", "102400Ki"), ("100000n", "1000Ki")),
    pod_metrics("db", ("2", "2Gi")),
    pod_metrics("idle", ("0", "1024Ki")),
]
NODES = [
    {"metadata": {"name": f"n{i}"}, "usage": {"cpu": f"{i}m", "memory": f"{i}Mi"}}
    for i in range(100, 0, -1)
]

TABLE = """\
NAMESPACE  NAME    CPU  MEMORY
shop       web   1000m   100Mi
shop       db    2000m  2048Mi
shop       idle     0m     1Mi

sum              3000m  2149Mi
median           1000m   100Mi
p95              2000m  2048Mi
max              2000m  2048Mi
"""


class Top(CommandTest):
    def report(self, document):
        return json.loads(self.output("top", "-o", "json", "-", given=[document]))

    def test_pods_in_each_kind_of_list(self):
        for document in [
            {"kind": "PodMetricsList", **API, "items": PODS},
            {**API, "items": PODS, "kind": "PodMetricsList"},
            {"items": [{"kind": "PodMetrics", **API, **item} for item in PODS], "kind": "List"},
        ]:
            self.assertEqual(self.output("top", "-", given=[document]), TABLE)

    def test_json_is_exact(self):
        report = self.report({"kind": "PodMetricsList", "items": PODS})
        usage = {"cpu": "999551490n", "memory": "103400Ki"}
        self.assertEqual(report["items"][0], {"namespace": "shop", "name": "web", "usage": usage})
        self.assertEqual(report["sum"], {"cpu": "2999551490n", "memory": "2201576Ki"})

    def test_nodes(self):
        document = {**API, "items": NODES, "kind": "NodeMetricsList"}
        report = self.report(document)
        self.assertEqual(
            [report[key]["cpu"] for key in ("sum", "median", "p95", "max")],
            ["5050m", "50m", "95m", "100m"],
        )
        lines = self.output("top", "-", given=[document]).splitlines()
        self.assertEqual(lines[0], "NAME      CPU  MEMORY")
        self.assertEqual(lines[-2], "p95       95m    95Mi")

    def test_an_empty_list(self):
        report = self.report({"kind": "PodMetricsList", "items": []})
        self.assertEqual((report["items"], report["max"]), ([], {}))

    def test_refusals(self):
        pods = {"kind": "PodMetricsList", "items": PODS}
        for given, cause in [
            ([pod()], "holds no PodMetricsList"),
            ([pods, {"kind": "NodeMetricsList", "items": NODES}], "mixes pods and nodes"),
            ([{"kind": "NodeMetrics"}], "no usage"),
            ([{**pods, "items": [pod_metrics("a", ("1", "1KB"))]}], 'memory "1KB"'),
        ]:
            self.assertIn(cause, self.refusal("top", "-", given=given))


if __name__ == "__main__":
    unittest.main()
