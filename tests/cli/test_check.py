"""What check finds, and what it lets pass."""

import json
import re
import unittest

from harness import CommandTest, container, limit_range, pod, pod_spec, pod_yaml, template, thing


def quota(hard, namespace=None, **spec):
    return thing("ResourceQuota", "team", {"hard": hard, **spec}, namespace=namespace)


def claim(size, **fields):
    return {"resources": {"requests": {"storage": size}}, **fields}


def web(replicas, name="web", **metadata):
    labels = {"app": "web", "track": name}
    return thing("Deployment", name, template(labels=labels, replicas=replicas), **metadata)


def budget(**spec):
    return thing(
        "PodDisruptionBudget", "guard", {"selector": {"matchLabels": {"app": "web"}}, **spec}
    )


class Check(CommandTest):
    def assert_findings(self, given, *patterns):
        lines = self.output("check", "-", given=given, status=1 if patterns else 0).splitlines()
        self.assertEqual(len(lines), len(patterns), lines)
        for index, pattern in enumerate(patterns):
            self.assertRegex(lines[index], r"^<stdin>:\d+:\d+: .* \[[a-z-]+/[a-z-]+\]$")
            self.assertRegex(lines[index], pattern)


class Amounts(Check):
    def test_findings(self):
        for amount, message in [
            ("memory: 6GiB", "did you mean 6Gi"),
            ("memory: -1Gi", "must not be negative"),
            ("memory: 500m", "did you mean 500Mi"),
            ("memory: 2000m", "did you mean 2000Mi"),
            ("memory: Mi", "has no number"),
            ("memory: null", "dropped by plain kubectl apply"),
            ("memory: 16Ei", "is capped"),
            ("ephemeral-storage: 5m", "did you mean 5Mi"),
            ("cpu: 010", "octal and means 8"),
            ("cpu: 500M", "did you mean 500m"),
            ("cpu: true", "boolean"),
            ("example.com/gpu: 0.5", "not a whole number"),
        ]:
            with self.subTest(amount):
                place = f":7:{len('    resources: {limits: {') + amount.index(' ') + 2}: "
                self.assert_findings(pod_yaml(f"{{limits: {{{amount}}}}}"), f"{place}.*{message}")

    def test_fractional_bytes_draw_a_warning(self):
        for amount, message in [
            ("0.1Gi", "(107374182400m); did you mean 102Mi"),
            ("1.5", "(1500m)"),
        ]:
            given = pod_yaml(f"{{limits: {{memory: {amount}}}}}")
            self.assertIn(message, self.run_command("check", "-", given=given)[1])
            self.run_command("check", "--strict", "-", given=given, status=1)

    def test_sound_amounts_pass(self):
        requests = "{cpu: 0.1001, memory: 1.5Gi, ephemeral-storage: 0}"
        limits = "{cpu: 0.1000001, memory: 1536Mi, x.io/a: '010', x.io/b: 007, x.io/c: 0o17}"
        self.assert_findings(pod_yaml(f"{{requests: {requests}, limits: {limits}}}"))

    def test_amounts_outside_containers(self):
        volumes = [
            {"emptyDir": {"sizeLimit": "1GB"}},
            {"ephemeral": {"volumeClaimTemplate": {"spec": claim("2GB")}}},
        ]
        given = [
            pod(spec=pod_spec(volumes=volumes)),
            thing("PersistentVolumeClaim", "a", claim("3GB")),
            thing("PersistentVolume", "a", {"capacity": {"storage": "4GB"}}),
            thing("StatefulSet", "a", template(volumeClaimTemplates=[{"spec": claim("5GB")}])),
            limit_range(max={"memory": "6GB"}),
            quota({"limits.memory": "7GB"}),
        ]
        self.assert_findings(given, *(f'"{size}GB"' for size in range(1, 8)))

    def test_an_anchored_amount_is_reported_once(self):
        self.assert_findings(pod_yaml("{limits: &a {memory: 1GB}, requests: *a}"), "1GB")

    def test_request_above_limit(self):
        self.assert_findings(
            pod_yaml("{requests: {cpu: 2}, limits: {cpu: 1500m}}"),
            ":7:33: cpu request 2 is above its limit 1500m ",
        )
        self.assert_findings(
            [pod(), limit_range(default={"cpu": "50m"})], "100m .* 50m, once a Lim"
        )
        self.assert_findings(
            [pod(spec=pod_spec(resources={"limits": {"cpu": "50m"}}))], "pod level"
        )

    def test_limit_ranges_that_disagree(self):
        ranges = [limit_range(name, defaultRequest={"cpu": 1}) for name in "ab"]
        self.assert_findings(ranges)
        self.assert_findings([limit_range("c", min={"cpu": 2}), *ranges], "LimitRange/c .* either")

    def test_json(self):
        given = pod_yaml("{limits: {cpu: -1}}")
        finding = {
            "file": "<stdin>",
            "line": 7,
            "column": 31,
            "message": 'cpu "-1": an amount must not be negative',
            "code": "invalid/quantity",
            "path": "spec.containers[0].resources.limits[cpu]",
            "kind": "Pod",
            "namespace": "default",
            "name": "pod",
        }
        self.assertEqual(
            json.loads(self.output("check", "-o", "json", "-", given=given, status=1)),
            {"findings": [finding], "warnings": [], "passes": False},
        )

    def test_unreadable_input_outranks_findings(self):
        given = pod_yaml("{limits: {cpu: -1}}") + "---\n["
        results, messages = self.run_command("check", "-", given=given, status=2)
        self.assertIn("negative", results)
        self.assertIn("malformed", messages)


class Quotas(Check):
    def test_each_key_at_and_below_the_total(self):
        limits = {"cpu": 2, "memory": "2Gi", "ephemeral-storage": "1Gi", "hugepages-2Mi": "4Mi"}
        spec = {"containers": [container(None, {"cpu": 1}, {**limits, "example.com/gpu": 1})]}
        claims = [{"spec": claim("10Gi", storageClassName="fast")}]
        given = [
            thing("StatefulSet", "db", template(spec, replicas=3, volumeClaimTemplates=claims)),
            thing("PersistentVolumeClaim", "logs", claim("1Gi", storageClassName="slow")),
            thing("Service", "db"),
            pod("done", status={"phase": "Succeeded"}),
            pod("elsewhere", namespace="other"),
        ]
        totals = {
            "count/pods": "4",
            "count/statefulsets.apps": "1",
            "cpu": "3",
            "ephemeral-storage": "3Gi",
            "fast.storageclass.storage.k8s.io/requests.storage": "30Gi",
            "hugepages-2Mi": "12Mi",
            "limits.cpu": "6",
            "limits.ephemeral-storage": "3Gi",
            "limits.memory": "6Gi",
            "memory": "6Gi",
            "persistentvolumeclaims": "4",
            "pods": "3",
            "requests.cpu": "3",
            "requests.example.com/gpu": "3",
            "requests.storage": "31Gi",
            "services": "1",
        }
        self.assert_findings([quota(totals), *given])
        self.assert_findings(
            [*given, quota(dict.fromkeys(totals, "0"))],
            *(
                f"of {re.escape(key)} in namespace default is {n}, above"
                for key, n in totals.items()
            ),
        )

    def test_scopes(self):
        def priority(operator, *values):
            expression = {"scopeName": "PriorityClass", "operator": operator, "values": values}
            return {"scopeSelector": {"matchExpressions": [expression]}}

        specs = {1: {"containers": [container()]}, 2: pod_spec(activeDeadlineSeconds=9)}
        specs[4] = pod_spec(priorityClassName="high")
        given = [
            thing("ReplicaSet", f"r{n}", template(spec, replicas=n)) for n, spec in specs.items()
        ]
        cases = [
            ({"scopes": ["BestEffort"]}, 1),
            ({"scopes": ["NotBestEffort"]}, 6),
            ({"scopes": ["Terminating"]}, 2),
            ({"scopes": ["NotTerminating", "NotBestEffort"]}, 4),
            (priority("In", "low", "high"), 4),
            (priority("NotIn", "high"), 3),
        ]
        for scopes, pods in cases:
            self.assert_findings([*given, quota({"pods": 0}, **scopes)], f" is {pods}, above")

    def test_an_amount_that_a_quota_requires(self):
        given = [web(4), quota({"limits.memory": "1Gi"})]
        self.assert_findings(given, "container app sets no limits.memory")

    def test_warnings_do_not_fail(self):
        for rule, warning in [
            (quota({"pods": 4}), "is 5 during a rollout"),
            (quota({"count/replicasets.apps": 9}), "is not checked"),
        ]:
            results, messages = self.run_command("check", "-", given=[web(4), rule])
            self.assertEqual(results, "")
            self.assertIn(warning, messages)


class Budgets(Check):
    def test_findings(self):
        hook = thing("Job", "migrate", template(labels={"app": "web"}))
        blocks = "PodDisruptionBudget/guard blocks every drain of Deployment/web"
        for given, message in [
            (
                [web(1), budget(minAvailable="50%")],
                f"{blocks}: minAvailable 50% lets 0 of 1 pod go",
            ),
            ([budget(maxUnavailable=0), web(3)], blocks),
            ([hook, web(2), budget(maxUnavailable=1)], f"{blocks} and 1 more: .* of a Job"),
            ([web(1), web(1, "canary"), budget(minAvailable=2)], f"{blocks} and 1 more"),
            ([web(1), budget(minAvailable=1, selector={})], blocks),
        ]:
            with self.subTest(message):
                self.assert_findings(given, message)

    def test_a_full_outage_draws_a_warning(self):
        given = [web(2), budget(maxUnavailable="80%")]
        self.assertIn("allows a full outage", self.run_command("check", "-", given=given)[1])

    def test_budgets_that_pass(self):
        for given in [
            [web(2), budget(maxUnavailable="50%")],
            [web(1), web(1, "canary"), budget(minAvailable=1)],
            [web(0), budget(minAvailable=1)],
        ]:
            self.assert_findings(given)

    def test_a_budget_that_selects_no_pod_draws_a_warning(self):
        for given in [
            [web(1, namespace="other"), budget(minAvailable=1)],
            [web(1), budget(minAvailable=1, selector=None)],
            [web(1), {**budget(minAvailable=1, selector={}), "apiVersion": "policy/v1beta1"}],
        ]:
            self.assertIn("selects no pod", self.run_command("check", "-", given=given)[1])

    def test_match_expressions(self):
        cases = [
            ("track", "In", ["canary", "beta"], 1),
            ("track", "NotIn", ["canary"], 2),
            ("absent", "NotIn", ["x"], 3),
            ("track", "Exists", None, 3),
            ("absent", "DoesNotExist", None, 3),
        ]
        given = [web(2), web(1, "canary")]
        for key, operator, values, pods in cases:
            expression = {"key": key, "operator": operator, "values": values}
            guard = budget(maxUnavailable=0, selector={"matchExpressions": [expression]})
            self.assert_findings([*given, guard], f"0 of {pods} pod")

    def test_budgets_that_kubernetes_refuses(self):
        for made, cause in [
            (budget(minAvailable="1"), "unquoted count"),
            (budget(minAvailable="101%"), "up to 100%"),
            (budget(minAvailable=1, maxUnavailable=1), "cannot both be set"),
            (budget(selector={"matchExpressions": [{"key": "a", "operator": "Is"}]}), "operator"),
        ]:
            self.assertIn(cause, self.refusal("check", "-", given=[made]))


if __name__ == "__main__":
    unittest.main()
