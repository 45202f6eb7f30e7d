"""The options of `pods` that group, sort and compare, and its CSV."""

import csv
import io
import json
import unittest

from harness import CommandTest, container, pod, pod_spec, template, thing


def deployment(name, replicas, cpu, namespace="a", labels=None):
    spec = template(pod_spec(cpu), labels, replicas=replicas)
    return thing("Deployment", name, spec, namespace=namespace)


def bounded(cpu, memory="1Gi", **others):
    return {"containers": [container(limits={"cpu": cpu, "memory": memory, **others})]}


SHOP = [
    deployment("web", 4, "250m", "b", {"team": "front"}),
    deployment("api", 1, "600m", "a", {"team": "back"}),
    deployment("cache", 2, "100m", "b"),
    deployment("idle", 0, "8", "c", {"team": "back"}),
    deployment("cdn", 1, "50m", "a", {"team": "front"}),
]


class Reports(CommandTest):
    def groups(self, given, *words):
        report = self.pods(given, *words)
        return [(each["name"], each["pods"], each["requests"]["cpu"]) for each in report["groups"]]

    def table(self, given, *words):
        lines = self.output("pods", "-", *words, given=given).splitlines()
        return [" ".join(line.split()) for line in lines]

    def sheet(self, given, *words):
        text = self.output("pods", "-o", "csv", "-", *words, given=given)
        return list(csv.DictReader(io.StringIO(text)))

    def baseline(self, objects):
        return "--baseline", self.folder({"old/objects.yaml": objects})


class Groups(Reports):
    def test_by_namespace(self):
        self.assertEqual(
            self.groups(SHOP, "--by", "namespace"), [("a", 2, "650m"), ("b", 6, "1200m")]
        )
        grouped, plain = self.pods(SHOP, "--by", "namespace"), self.pods(SHOP)
        self.assertEqual((grouped["total"], grouped["peak"]), (plain["total"], plain["peak"]))

    def test_by_label(self):
        self.assertEqual(
            self.table(SHOP, "--by", "label:team")[:6],
            [
                "TEAM PODS CPU REQ CPU LIMIT MEM REQ MEM LIMIT",
                "back 1 600m unbounded - unbounded",
                "front 5 1.05 unbounded - unbounded",
                "(none) 2 200m unbounded - unbounded",
                "",
                "total of all pods 8 1.85 unbounded - unbounded",
            ],
        )

    def test_by_node_looks_through_owners(self):
        owner = [{"kind": "StatefulSet", "name": "db", "uid": "1", "controller": True}]
        given = [
            thing("StatefulSet", "db", template(pod_spec("1"), replicas=3), uid="1"),
            pod("db-0", pod_spec("1", nodeName="n2"), ownerReferences=owner),
            pod("db-1", pod_spec("900m", nodeName="n1"), ownerReferences=owner),
            pod("tool", pod_spec("50m", nodeName="n1")),
            pod("done", pod_spec("7", nodeName="n3"), {"phase": "Succeeded"}),
        ]
        self.assertEqual(
            self.groups(given, "--by", "node"), [("n1", 2, "950m"), ("n2", 1, "1"), (None, 1, "1")]
        )
        self.assertEqual(self.pods(given, "--by", "node")["total"]["requests"], {"cpu": "2950m"})

    def test_sort_weighs_all_pods_and_keeps_ties_in_order(self):
        given = [*SHOP, deployment("twin", 1, "0.2")]
        names = [each["name"] for each in self.pods(given, "--sort", "cpu")["workloads"]]
        self.assertEqual(names, ["web", "api", "cache", "twin", "cdn", "idle"])
        groups = self.groups(SHOP, "--by", "namespace", "--sort", "cpu")
        self.assertEqual([name for name, _, _ in groups], ["b", "a"])
        self.pods_with_warning(SHOP, 'no row requests "CPU"', "--sort", "CPU")

    def test_bad_usage(self):
        for words, cause in [
            ("--by team", "namespace, node or label:KEY"),
            ("--by label:", "namespace, node or label:KEY"),
            ("--by node --explain", "--explain does not go with"),
            ("-o csv --explain", "--explain does not go with"),
            ("--baseline -", "both the input and the baseline"),
        ]:
            self.assertIn(cause, self.refusal("pods", "-", *words.split(), given=SHOP))


class Sheets(Reports):
    def test_plain_numbers_in_named_units(self):
        given = [
            thing(
                "Job", "a", template(bounded("1500m", "1.5Gi", **{"x.io/gpu": 2}), parallelism=3)
            ),
            pod("b", pod_spec("1m")),
        ]
        self.assertEqual(
            self.output("pods", "-o", "csv", "-", given=given).splitlines(),
            [
                "namespace,kind,name,qos,pods,"
                "cpu request per pod (cores),cpu limit per pod (cores),"
                "memory request per pod (bytes),memory limit per pod (bytes),"
                "x.io/gpu request per pod (count),x.io/gpu limit per pod (count),"
                "unbounded,lower bound",
                "default,Job,a,Guaranteed,3,1.5,1.5,1610612736,1610612736,2,2,,no",
                "default,Pod,b,Burstable,1,0.001,,,,,,cpu memory,no",
            ],
        )

    def test_a_limit_that_is_no_bound_has_no_number(self):
        (row,) = self.sheet([pod("a", bounded("1")), pod("b")], "--by", "namespace")
        self.assertEqual((row["cpu request (cores)"], row["cpu limit (cores)"]), ("1.1", ""))

    def test_names_stay_text(self):
        names = {
            "=1+1": "'=1+1",
            "+1": "'+1",
            "-1": "'-1",
            "@SUM(A1)": "'@SUM(A1)",
            " =1": "' =1",
            "\t=1": r"\x09=1",
            "a\r\n=1": r"a\x0d\x0a=1",
            'a","=1': 'a","=1',
            "a;=1": "a;'=1",
            "a-b": "a-b",
        }
        for name, cell in names.items():
            given = [pod(name, namespace=name, labels={"=k": name})]
            (row,) = self.sheet(given)
            self.assertEqual((row["namespace"], row["name"]), (cell, cell))
            self.assertEqual(self.sheet(given, "--by", "label:=k")[0]["'=k"], cell)

    def test_the_limit_on_resources(self):
        given = [pod("a", bounded("1", **{f"x.io/r{i}": 1 for i in range(999)}))]
        self.assertIn("limit of 1000", self.refusal("pods", "-o", "csv", "-", given=given))


class Baselines(Reports):
    NEW = (
        deployment("web", 6, "250m", "b"),
        deployment("api", 1, "0.6", "a"),
        deployment("cache", 2, "50m", "b"),
        deployment("idle", 0, "8", "c"),
        deployment("cdn", 1, "50m", "b"),
    )

    def test_changes_by_workload(self):
        self.assertEqual(
            self.table(list(self.NEW), *self.baseline(SHOP)),
            [
                "NAMESPACE WORKLOAD PODS CHANGE CPU REQ CPU LIMIT MEM REQ MEM LIMIT",
                "b Deployment/web +2 changed +500m unbounded - unbounded",
                "b Deployment/cache 0 changed -100m unbounded - unbounded",
                "b Deployment/cdn +1 added +50m unbounded - unbounded",
                "a Deployment/cdn -1 removed -50m unbounded - unbounded",
                "",
                "baseline 8 1.85 unbounded - unbounded",
                "total of all pods 10 2.25 unbounded - unbounded",
                "change +2 +400m unbounded - unbounded",
            ],
        )

    def test_json_has_both_sides(self):
        report = self.pods(list(self.NEW), *self.baseline(SHOP), "--sort", "cpu")
        self.assertEqual(report["baseline"], self.pods(SHOP)["total"])
        self.assertEqual(report["total"], self.pods(list(self.NEW))["total"])
        self.assertEqual(report["change"]["requests"], {"cpu": "400m"})
        self.assertEqual(
            [
                (each["status"], each["baseline"]["pods"], each["change"]["requests"]["cpu"])
                for each in report["workloads"]
            ],
            [
                ("changed", 4, "500m"),
                ("added", 0, "50m"),
                ("removed", 1, "-50m"),
                ("changed", 2, "-100m"),
            ],
        )

    def test_by_group_as_csv(self):
        rows = self.sheet(list(self.NEW), *self.baseline(SHOP), "--by", "namespace")
        self.assertEqual(
            [(r["namespace"], r["pods change"], r["cpu request change (cores)"]) for r in rows],
            [("a", "-1", "-0.05"), ("b", "3", "0.45")],
        )

    def test_limits_that_come_and_go(self):
        old = [pod("a", bounded("2")), pod("b", pod_spec("2")), pod("c", bounded("3", "2Gi"))]
        new = [pod("a", pod_spec("2")), pod("b", bounded("2")), pod("c", bounded("1.5", "512Mi"))]
        self.assertEqual(
            self.table(new, *self.baseline(old))[1:4],
            [
                "default Pod/a 0 changed 0 now unbounded -1Gi now unbounded",
                "default Pod/b 0 changed 0 now 2 +1Gi now 1Gi",
                "default Pod/c 0 changed -1.5 -1.5 -1.5Gi -1.5Gi",
            ],
        )

    def test_no_change(self):
        report = self.pods(SHOP[::-1], *self.baseline(SHOP))
        self.assertEqual((report["workloads"], report["change"]["requests"]), ([], {"cpu": "0"}))

    def test_an_empty_baseline_adds_everything(self):
        for given, warning in ([], "no document"), ([thing("Secret", "a")], "baseline holds no"):
            report = self.pods_with_warning(SHOP, warning, *self.baseline(given))
            self.assertEqual([each["status"] for each in report["workloads"]], ["added"] * 5)

    def test_an_unreadable_baseline_gives_no_result(self):
        folder = self.folder({"cut.json": json.dumps(SHOP)[:-9]})
        self.assertIn("cut off", self.refusal("pods", "-", "--baseline", folder, given=SHOP))


class Explanations(CommandTest):
    def test_many_resources(self):
        amounts = {f"x.io/r{i}": 1 for i in range(20_000)}
        given = [pod("a", {"containers": [container(limits=amounts)]})]
        self.assertEqual(
            self.output("pods", "--explain", "-", given=given).count(": app 1"), 40_000
        )
        given[0]["spec"]["containers"] += [container(f"c{i}") for i in range(1250)]
        self.assertIn("limit of 16777216", self.refusal("pods", "--explain", "-", given=given))


if __name__ == "__main__":
    unittest.main()
