"""What pods reports for each kind of workload."""

import unittest

from harness import ROOT, CommandTest, container, limit_range, pod, pod_spec, template, thing

SIDECAR_THEN_INIT = {
    "initContainers": [
        container("proxy", {"cpu": 1}, restartPolicy="Always"),
        container("setup", {"cpu": 2}),
        container("late", {"cpu": "100m"}, restartPolicy="Always"),
    ],
    "containers": [container("app", {"cpu": 1}, {"memory": "1Gi"})],
    "overhead": {"cpu": "250m"},
}


def condition(kind, status="True", **fields):
    return {"conditions": [{"type": kind, "status": status, **fields}]}


class Pods(CommandTest):
    def test_the_example_is_clean(self):
        self.assertEqual(self.output("check", ROOT / "docs/examples/shop"), "")

    def test_json(self):
        spec = {"containers": [container(requests={"cpu": 0.25}, limits={"memory": "0.5Gi"})]}
        given = [thing("Deployment", "web", template(spec, replicas=10))]
        self.assertEqual(
            self.pods(given),
            {
                "workloads": [
                    {
                        "file": "<stdin>",
                        "line": 1,
                        "kind": "Deployment",
                        "namespace": "default",
                        "name": "web",
                        "replicas": 10,
                        "peakReplicas": 13,
                        "qos": "Burstable",
                        "requests": {"cpu": "250m", "memory": "512Mi"},
                        "limits": {"memory": "512Mi"},
                        "unbounded": ["cpu"],
                    }
                ],
                "total": {
                    "pods": 10,
                    "requests": {"cpu": "2500m", "memory": "5Gi"},
                    "limits": {"memory": "5Gi"},
                    "unbounded": ["cpu"],
                },
                "peak": {
                    "pods": 13,
                    "requests": {"cpu": "3250m", "memory": "6656Mi"},
                    "limits": {"memory": "6656Mi"},
                    "unbounded": ["cpu"],
                },
            },
        )

    def test_replicas(self):
        target = {"scaleTargetRef": {"kind": "Deployment", "name": "scaled"}, "minReplicas": 3}
        cases = [
            (1, thing("Deployment", "unstated", template())),
            (0, thing("Deployment", "stopped", template(replicas=0))),
            (3, thing("Deployment", "scaled", template())),
            (2, thing("ReplicaSet", "set", template(replicas=2.0))),
            (4, thing("ReplicationController", "controller", template(replicas=4))),
            (5, thing("StatefulSet", "stateful", template(replicas=5))),
            (6, thing("DaemonSet", "daemon", template(), {"desiredNumberScheduled": 6})),
            (1, thing("Job", "serial", template(completions=9))),
            (3, thing("Job", "queue", template(parallelism=3))),
            (2, thing("Job", "short", template(parallelism=3, completions=2))),
            (1, thing("Job", "ending", template(parallelism=3, completions=5), {"succeeded": 4})),
            (0, thing("Job", "suspended", template(suspend=True))),
            (0, thing("Job", "complete", template(), condition("Complete"))),
            (0, thing("Job", "failed", template(), condition("Failed"))),
            (1, thing("Job", "running", template(), condition("Failed", "False"))),
            (2, thing("CronJob", "cron", {"jobTemplate": {"spec": template(parallelism=2)}})),
            (0, thing("CronJob", "off", {"jobTemplate": {"spec": template()}, "suspend": True})),
            (1, pod("pending", status={"phase": "Pending"})),
            (0, pod("succeeded", status={"phase": "Succeeded"})),
            (0, pod("evicted", status={"phase": "Failed"})),
        ]
        given = [*(made for _, made in cases), thing("HorizontalPodAutoscaler", "hpa", target)]
        expected = {made["metadata"]["name"]: count for count, made in cases}
        self.assertEqual(self.replicas(given), expected)
        self.assertEqual(self.pods(given)["total"]["requests"], {"cpu": "3200m"})

    def test_daemon_set_nodes(self):
        given = [thing("DaemonSet", "agent", template(), {"desiredNumberScheduled": 0})]
        self.assertEqual(self.replicas(given, "--nodes", "12"), {"agent": 12})
        self.assertEqual(self.pods_with_warning(given, "give --nodes N")["total"]["pods"], 1)

    def test_peaks(self):
        def surging(surge):
            return template(updateStrategy={"rollingUpdate": {"maxSurge": surge}})

        given = [
            thing("Deployment", "a", template(replicas=4, strategy={"type": "Recreate"})),
            thing("StatefulSet", "b", template(replicas=4)),
            thing("DaemonSet", "c", template()),
            thing("DaemonSet", "d", surging("10%")),
            thing("DaemonSet", "e", surging(9)),
        ]
        workloads = self.pods(given, "--nodes=4")["workloads"]
        self.assertEqual([workload["peakReplicas"] for workload in workloads], [4, 4, 4, 5, 8])

    def test_defaults_apply_in_any_order_within_their_namespace(self):
        spec = {"containers": [container()], "runtimeClassName": "sandbox"}
        given = [
            pod("inside", spec),
            pod("outside", spec, namespace="other"),
            pod("live", spec, uid="1", creationTimestamp="2024-01-01T00:00:00Z"),
            limit_range(namespace="team", default={"cpu": "1"}),
            {**thing("RuntimeClass", "sandbox"), "overhead": {"podFixed": {"cpu": "250m"}}},
        ]
        for objects in given, given[::-1]:
            workloads = self.pods(objects, "-n", "team")["workloads"]
            self.assertEqual(
                {workload["name"]: workload["requests"] for workload in workloads},
                {"inside": {"cpu": "1250m"}, "outside": {"cpu": "250m"}, "live": {}},
            )

    def test_a_pod_being_resized(self):
        reported = {"allocatedResources": {"cpu": "2"}, "resources": {"requests": {"cpu": "2"}}}
        status = {"containerStatuses": [{"name": "app", **reported}]}
        infeasible = {**status, **condition("PodResizePending", reason="Infeasible")}
        given = [pod("down", pod_spec("1"), status), pod("stuck", pod_spec("64"), infeasible)]
        self.assertEqual(self.pods(given)["total"]["requests"], {"cpu": "4"})
        self.assertIn(
            "cpu request 2: app 1, but the pod is being resized",
            self.output("pods", "--explain", "-", given=given),
        )

    def test_one_container_without_a_limit_leaves_the_pod_unbounded(self):
        limits = {"cpu": 1, "memory": "1Gi", "ephemeral-storage": "1Gi", "example.com/gpu": 1024}
        containers = [container(limits=limits), container("log", limits={"memory": "1Gi"})]
        given = [pod(spec={"containers": containers})]
        self.assertEqual(self.pods(given)["total"]["unbounded"], ["cpu", "ephemeral-storage"])
        self.assertEqual(
            self.output("pods", "-", given=given).splitlines()[1].split()[4:],
            [
                "1",
                "unbounded",
                "2Gi",
                "2Gi",
                "ephemeral-storage=1Gi/unbounded",
                "example.com/gpu=1024",
            ],
        )

    def test_explain(self):
        pod_level = pod_spec(resources={"requests": {"cpu": 2}})
        given = [pod("a", SIDECAR_THEN_INIT), pod("b", pod_level)]
        lines = self.output("pods", "--explain", "-", given=given).splitlines()
        for line in [
            "  cpu request 3.25: sidecar proxy 1 + init container setup 2 + overhead 250m",
            "  memory request 1Gi: app 1Gi (defaulted)",
            "  memory limit unbounded: none on sidecar proxy, init container setup, sidecar late",
            "  cpu request 2: pod level 2",
        ]:
            self.assertIn(line, lines)
        self.assertEqual(
            self.pods(given, "--explain")["workloads"][0]["explain"]["requests"]["cpu"],
            {"source": "initContainer", "containers": ["proxy", "setup"], "overhead": "250m"},
        )

    def test_names_are_escaped(self):
        name = 'a"\\\x1b[2J\n\0\x7f\x9b\u202e\u00e9\U0001f600'
        resource = name.replace("\0", "")
        spec = {"containers": [container(name, {resource: 1})]}
        given = [pod(name, spec, namespace=name)]
        workload = self.pods(given)["workloads"][0]
        self.assertEqual((workload["name"], workload["requests"]), (name, {resource: "1"}))
        shown = [
            self.output("pods", "--explain", "-", given=given),
            self.output("pods", "--explain", "-o", "json", "-", given=given),
            self.refusal("pods", "-", given=[pod(name, pod_spec(name))]),
            self.output("check", "-", given=[pod(name, pod_spec(name))], status=1),
        ]
        for text in shown:
            self.assertNotRegex(text, "[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")
            self.assertIn("\u00e9\U0001f600", text)


class LivePods(CommandTest):
    def test_a_row_shows_its_pods_where_they_differ_from_its_template(self):
        owners = [{"kind": "StatefulSet", "name": "db", "controller": True}]
        live = thing("StatefulSet", "db", template(pod_spec("1"), replicas=2), uid="db")
        for cpu, lines in ("1", 0), ("3", 1):
            given = [live, pod("db-0", pod_spec(cpu), uid="0", ownerReferences=owners)]
            text, _ = self.run_command("pods", "-", given=given)
            self.assertEqual(text.count("as they run"), lines)
        self.assertRegex(text, r"db +2 +Burstable +1 .*\n +all its pods, as they run +2 +4 ")
        self.assertRegex(text, "total of all pods +2 +4 ")


if __name__ == "__main__":
    unittest.main()
