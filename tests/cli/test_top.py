"""top."""

import json
import unittest

from harness import CommandTest, container, pod, thing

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


def listed(*items):
    return {"kind": "PodMetricsList", **API, "items": list(items)}


def live_pod(name, limits, owner=None, on="a", **labels):
    app = container(requests={"cpu": "500m", "memory": "100Mi"}, limits=limits)
    owners = [{"kind": "ReplicaSet", "name": owner, "controller": True}] if owner else []
    spec = {"containers": [app], "nodeName": on}
    return pod(name, spec, namespace="shop", uid=name, labels=labels, ownerReferences=owners)


LIMITS = {"cpu": "1", "memory": "200Mi"}
REPLICA = {"pod-template-hash": "5d", "tier": "front"}
CLUSTER = [
    live_pod("web-5d-a", LIMITS, "web-5d", **REPLICA),
    live_pod("web-5d-b", LIMITS, "web-5d", "b", **REPLICA),
    live_pod("db", {"memory": "200Mi"}),
    live_pod("unmeasured", LIMITS),
]
READINGS = listed(
    pod_metrics("web-5d-a", ("145m", "50Mi")),
    pod_metrics("web-5d-b", ("355m", "150Mi")),
    pod_metrics("db", ("2", "199Mi")),
    pod_metrics("gone", ("1", "1Mi")),
)

BY_WORKLOAD = """\
NAMESPACE  WORKLOAD        PODS    CPU  CPU REQ  %REQ  CPU LIMIT  %LIMIT  MEMORY  MEM REQ  %REQ  MEM LIMIT  %LIMIT
shop       Pod/db             1  2000m     500m  400%  unbounded           199Mi    100Mi  199%      200Mi     99%
shop       Pod/gone           1  1000m        -                -             1Mi        -                -
shop       Deployment/web     2   500m    1000m   50%      2000m     25%   200Mi    200Mi  100%      400Mi     50%

sum                           4  3500m    1500m  166%  unbounded           400Mi    300Mi  133%      600Mi     66%
median                           1000m                                     199Mi
p95                              2000m                                     200Mi
max                              2000m                                     200Mi

1 measured pod is not in the input, so the shares leave out that usage.
"""  # noqa: E501


class Joined(CommandTest):
    def report(self, *words, given=(READINGS, *CLUSTER)):
        return json.loads(self.output("top", "-o", "json", "-", *words, given=list(given)))

    def test_shares_of_requests_and_limits(self):
        report = self.report()
        self.assertEqual(
            [(each["requestsPercent"], each["limitsPercent"]) for each in report["items"]],
            [
                ({"cpu": 29, "memory": 50}, {"cpu": 14, "memory": 25}),
                ({"cpu": 71, "memory": 150}, {"cpu": 35, "memory": 75}),
                ({"cpu": 400, "memory": 199}, {"memory": 99}),
                ({}, {}),
            ],
        )
        self.assertEqual(
            report["total"],
            {
                "pods": 4,
                "usage": {"cpu": "3500m", "memory": "400Mi"},
                "unmatched": 1,
                "requests": {"cpu": "1500m", "memory": "300Mi"},
                "limits": {"cpu": "2", "memory": "600Mi"},
                "unbounded": ["cpu"],
                "requestsPercent": {"cpu": 166, "memory": 133},
                "limitsPercent": {"memory": 66},
            },
        )

    def test_the_table_by_workload(self):
        words = "top", "--by", "workload", "--sort", "cpu", "-"
        self.assertEqual(self.output(*words, given=[*CLUSTER, READINGS]), BY_WORKLOAD)

    def test_groups(self):
        for by, expected in [
            ("namespace", [("shop", 4, "3500m")]),
            ("node", [("a", 2, "2145m"), ("b", 1, "355m"), (None, 1, "1")]),
            ("label:tier", [("front", 2, "500m"), (None, 2, "3")]),
        ]:
            groups = self.report("--by", by)["groups"]
            self.assertEqual([(g["name"], g["pods"], g["usage"]["cpu"]) for g in groups], expected)

    def test_a_repeated_reading_counts_once_and_the_later_wins(self):
        given = [listed(pod_metrics("db", ("1", "1Mi"))), listed(pod_metrics("db", ("2", "3Mi")))]
        self.assertEqual(self.report(given=given)["sum"], {"cpu": "2", "memory": "3Mi"})

    def test_nodes_against_what_they_have_and_hold(self):
        def node(name):
            status = {"allocatable": {"cpu": "2", "memory": "1Gi"}}
            return thing("Node", name, None, status, labels={"pool": "blue"})

        items = [{"metadata": {"name": name}, "usage": {"cpu": "750m"}} for name in "abc"]
        given = [{"kind": "NodeMetricsList", "items": items}, node("a"), node("b"), *CLUSTER]
        blue, other = self.report("--by", "label:pool", given=given)["groups"]
        self.assertEqual(
            (blue["nodes"], blue["allocatablePercent"], blue["requestsPercent"]),
            (2, {"cpu": 37}, {"cpu": 75}),
        )
        self.assertEqual((other["name"], other["allocatablePercent"]), (None, {}))
        self.assertEqual(self.report(given=given)["total"]["allocatablePercent"], {})
        self.assertIn("only by a label", self.refusal("top", "--by=namespace", "-", given=given))

    def test_sorting_by_what_nothing_uses(self):
        _, messages = self.run_command("top", "--sort", "cpus", "-", given=[READINGS])
        self.assertIn('no row uses "cpus"', messages)


if __name__ == "__main__":
    unittest.main()
