"""check as a gate: its options and outputs, and the verdicts of a real cluster."""

import json
import re
import unittest
from collections import defaultdict

from harness import ROOT, CommandTest, pod, pod_spec, pod_yaml, template, thing, value

CASES = ROOT / "tests/cases"
STEPS = "invalid", "limit-range", "quota"
SLIP = [pod(spec=pod_spec("500"))]
ROLLOUT = [
    thing("Deployment", "web", template(replicas=4)),
    thing("ResourceQuota", "q", {"hard": {"pods": 4}}),
]


def recorded(name):
    return [json.loads(line) for line in (ROOT / "tests/vectors" / name).read_text().splitlines()]


def placed(made, namespace, **defaults):
    metadata = {
        "name": defaults.pop("name", "x"),
        **made.get("metadata", {}),
        "namespace": namespace,
    }
    return {**defaults, **made, "metadata": metadata}


class Gate(CommandTest):
    def report(self, *words, status=1, **options):
        return json.loads(
            self.run_command("check", "-o", "json", *words, status=status, **options)[0]
        )

    def codes(self, *words, **options):
        report = self.report(*words, **options)
        return [[each["code"] for each in report[key]] for key in ("findings", "warnings")]

    def codes_by_case(self, cases, *words):
        """Checks lists of objects in one run. The line of each object leads to its case."""
        owners = [index for index, objects in enumerate(cases) for _ in objects]
        given = [made for objects in cases for made in objects]
        found = defaultdict(set)
        for finding in self.report("-", *words, given=given)["findings"]:
            found[owners[finding["line"] - 1]].add(finding["code"])
        return found


class Evidence(Gate):
    def test_admission(self):
        rows = recorded("admission.jsonl")
        cases = [
            [
                placed(made, f"n{index}", kind=kind, name=f"x{number}")
                for key, kind in [("limitRanges", "LimitRange"), ("quotas", "ResourceQuota")]
                for number, made in enumerate(row.get(key, []))
            ]
            + [placed(row["object"], f"n{index}")]
            for index, row in enumerate(rows)
        ]
        found = self.codes_by_case(cases)
        self.assertEqual(len(rows), 750)
        for index, row in enumerate(rows):
            families = {code.split("/")[0] for code in found[index]}
            first = next((step for step in STEPS if step in families), "admitted")
            self.assertEqual(first, row["verdict"], (index, found[index]))

    def test_evictions(self):
        rows = recorded("evictions.jsonl")
        cases = [[placed(made, f"n{i}") for made in row["objects"]] for i, row in enumerate(rows)]
        found = self.codes_by_case(cases, "--nodes", "2")
        workloads = self.pods([made for case in cases for made in case], "--nodes", "2")[
            "workloads"
        ]
        firsts = {workload["namespace"]: workload for workload in reversed(workloads)}
        self.assertEqual(len(rows), 109)
        for index, row in enumerate(rows):
            self.assertEqual("budget/blocks-drain" not in found[index], row["evictable"], index)
            self.assertEqual(firsts[f"n{index}"]["replicas"], row["pods"], index)

    def test_what_a_server_refused(self):
        causes = {
            "invalid/autoscaler": "hpa-minmax",
            "invalid/claim": "pvc-zero",
            "invalid/hugepages": "huge-indiv huge-only",
            "invalid/limit-range": "lr-default-gt-max lr-min-gt-max lr-pod-default",
            "invalid/pod-level": "podlevel-below",
            "invalid/quantity": "divisor hpa-badqty",
            "invalid/quota-scope": "q-badscope",
            "invalid/resource-name": "name-ephemeralStorage name-gpu name-mem name-storage "
            "podlevel-gpu q-badname",
            "invalid/strategy": "surge00",
            "invalid/unequal-limit": "device-unequal gpu-req-ne-limit gpu-req-only",
            "invalid/unknown-field": "key-flat key-limits-indent misindented",
            "limit-range/max": "lr-max lr-podmax lr-pvcmax",
            "limit-range/min": "lr-min",
            "limit-range/ratio": "lr-ratio",
            "quota/exceeded": "q-counting q-lb quota-count-pods quota-default-priority "
            "quota-ephemeral-claim quota-hpa-claims quota-used",
            "quota/unstated": "q-must-specify",
        }
        expected = {name: {code} for code, names in causes.items() for name in names.split()}
        found = {path.stem: set(self.codes(path)[0]) for path in (CASES / "refused").iterdir()}
        self.assertEqual(found, expected)

    def test_workloads(self):
        for name, findings, warnings in [
            ("hpa-floor-above", [], []),
            ("keda", [], []),
            ("hpa-floor-below", [], ["budget/autoscaler"]),
            ("no-unit", ["slip/no-unit"] * 3, []),
            ("rollout", ["quota/exceeded"], []),
            ("rollout-reference", ["quota/exceeded"], []),
            ("operators", ["invalid/quantity"], ["slip/uncounted"]),
        ]:
            with self.subTest(name):
                path = CASES / f"workloads/{name}.yaml"
                self.assertEqual(self.codes(path, status=int(bool(findings))), [findings, warnings])

    def test_releases(self):
        def workload(name, *words):
            return self.pods((CASES / f"releases/{name}.json").read_text(), *words)["workloads"][0]

        newer = "--kubernetes", "1.37"
        self.assertEqual(workload("limitrange")["requests"], {"cpu": "2"})
        self.assertEqual(workload("limitrange", *newer)["requests"], {"cpu": "100m"})
        self.assertEqual(workload("limits")["limits"], {"cpu": "1", "memory": "1Gi"})
        self.assertEqual(workload("limits", *newer)["limits"], {"cpu": "2", "memory": "2Gi"})
        self.assertEqual(workload("qos")["qos"], "Burstable")
        self.assertEqual(workload("qos", *newer)["qos"], "Guaranteed")
        self.assertIn("such as 1.37", self.refusal("check", "--kubernetes", "new", "-"))

    def test_a_resize_condition_counts_whatever_its_status(self):
        given = (CASES / "input/resize-condition.json").read_text()
        self.assertEqual(self.pods(given)["total"]["requests"], {"cpu": "1"})


class CustomKinds(Gate):
    def test_operators_count_as_a_lower_bound(self):
        given = (CASES / "workloads/operators.yaml").read_text()
        total = self.pods_with_warning(given, "Prometheus/k8s has a faulty field")["total"]
        self.assertEqual((total["pods"], total["lowerBound"]), (6, True))
        self.assertEqual(value(total["requests"]["memory"]), value("28Gi") + value("64Mi"))

    def test_the_manual_describes_a_kind(self):
        manual = (ROOT / "docs/inventory.md").read_text(encoding="utf-8")
        kinds = self.folder({"k": re.search("```yaml\n(.*?)```", manual, re.DOTALL)[1]}) / "k"
        spec = {"replicas": 3, "resources": {"requests": {"cpu": 2}}}
        given = [pod(), {**thing("RabbitmqCluster", "r", spec), "apiVersion": "rabbitmq.com/v1"}]
        self.assertEqual(self.pods_with_warning(given, "unknown kind")["uncounted"], 1)
        self.assertEqual(self.pods(given, "--kinds", kinds)["total"]["requests"], {"cpu": "6100m"})

    def test_a_faulty_description_is_refused(self):
        kinds = self.folder({"k": "{apiVersion: x.io/v1, kind: A, resource: spec.a}"}) / "k"
        messages = self.refusal("pods", "--kinds", kinds, "-", given=[pod()])
        self.assertRegex(messages, "k:1:42: .*did you mean resources")


class Options(Gate):
    def test_ignore(self):
        for words in "slip", "slip/no-unit", "quota,slip", "slip --ignore budget":
            self.assertEqual(self.output("check", "-", "--ignore", *words.split(), given=SLIP), "")
        self.output("check", "-", "--ignore", "slip/octal", given=SLIP, status=1)
        self.output("check", "-", "--strict", "--ignore", "quota/rollout", given=ROLLOUT)
        for word in "sli", "slip/", "slip,", "":
            self.assertIn("takes a code", self.refusal("check", "-", "--ignore", word))
        self.refusal("check", "-", "--ignore", "invalid", given=[thing("Pod", "a", {})])

    def test_an_annotation_waives_only_its_own_object(self):
        waived = pod("waived", pod_spec("500"), annotations={"libquantity/ignore": "slip/no-unit"})
        self.assertEqual(
            [f["line"] for f in self.report("-", given=[waived, *SLIP])["findings"]], [2]
        )

    def test_strict(self):
        for given, code in (
            (ROLLOUT, "quota/rollout"),
            ([{"kind": "List", "items": []}], "slip/empty-input"),
        ):
            self.assertEqual(self.codes("-", given=given, status=0), [[], [code]])
            self.assertIn(
                f"[{code}]", self.run_command("check", "--strict", "-", given=given, status=1)[1]
            )
        self.output("check", "--strict", "-", given=[thing("DaemonSet", "agent", template())])

    def test_nothing_on_the_pipe_is_trouble_unless_it_is_allowed(self):
        node = thing("Node", "a", None, {"allocatable": {"cpu": "1"}})
        other = self.folder({"a.yaml": [node], "b.yaml": ""})
        for name in "check", "nodes":
            for words in ["-"], [other / "a.yaml", "-"]:
                self.assertRegex(
                    self.refusal(name, *words, given="# nothing\n"),
                    r"^quantity: <stdin>: this input is empty.*\[slip/empty-input\]\n$",
                )
                self.output(name, "--ignore", "slip/empty-input", *words)
            _, messages = self.run_command(name, other / "a.yaml", other / "b.yaml")
            self.assertRegex(messages, "^quantity: .*b.yaml: warning: .*empty-input.*\n$")
        self.assertRegex(self.run_command("pods", "-")[1], "^.*warning: this input is empty.*\n$")

    def test_each_format_names_the_object_and_its_namespace(self):
        given = [thing("Deployment", "web", template(pod_spec("500M")), namespace="shop")]
        for words, end in ([], " [slip/wrong-unit]\n"), (["-o", "github"], "\n"):
            text = self.output("check", "-", *words, given=given, status=1)
            self.assertTrue(text.endswith("(Deployment/web in shop)" + end), text)

    def test_what_a_message_names_is_not_named_again(self):
        _, messages = self.run_command("pods", "-", given=[thing("DaemonSet", "logs", template())])
        self.assertRegex(messages, r"DaemonSet/logs is counted .* N \(in namespace default\) \[")

    def test_exclude(self):
        folder = self.folder(
            {"a.yaml": [pod("a")], "chart/templates/b.yaml": "{{ x", "c.tmpl.yaml": "["}
        )
        for globs in ["chart", "*.tmpl.yaml"], ["chart/*/b.yaml", "c.*"], ["templates/", "./c.t*"]:
            words = [f"--exclude={glob}" for glob in globs]
            self.output("check", ".", "chart/templates/b.yaml", *words, cwd=folder)
        self.refusal("check", ".", "--exclude=art", "--exclude=c.*", cwd=folder)

    def test_text_that_looks_like_an_escape_stays_as_written(self):
        for text in "caf\u00e9", r"caf\xc3\xa9", r"\x5c\xff":
            (finding,) = self.report("-", given=[pod(spec=pod_spec(text))])["findings"]
            self.assertIn(f'"{text}"', finding["message"])
            twice = pod_yaml(f"{{}}\n    '{text}': 1\n    '{text}': 2")
            (warning,) = self.report("-", given=twice, status=0)["warnings"]
            self.assertIn(text, warning["message"])

    def test_github(self):
        name = "a,b:c%\n::error::.yaml"
        folder = self.folder({name: [pod(spec=pod_spec("1%\n::stop-commands::x")), *ROLLOUT]})
        error, unchecked, warning = self.output(
            "check", "-o", "github", ".", cwd=folder, status=1
        ).splitlines()
        place = "file=a%2Cb%3Ac%25%0A%3A%3Aerror%3A%3A.yaml,line="
        self.assertRegex(
            error, rf'^::error {place}1,col=\d+,title=invalid/quantity::cpu "1%25\\x0a'
        )
        self.assertIn("Pod/pod could not be read", unchecked)
        self.assertRegex(warning, rf"^::warning {place}3,col=\d+,title=quota/rollout::the total")
        self.assertIn("text, json or github", self.refusal("check", "-o", "csv", "-"))


if __name__ == "__main__":
    unittest.main()
