"""Input that holds both workloads and what they own, as from `kubectl get all`."""

import json
import unittest

from harness import CommandTest, container, pod, pod_spec, template, thing


def owned_by(kind, name, **fields):
    return {"ownerReferences": [{"kind": kind, "name": name, "controller": True, **fields}]}


HASH = {"pod-template-hash": "5d4f"}
DEPLOYMENT = thing("Deployment", "web", template(replicas=2), uid="d")
REPLICA_SETS = [
    thing("ReplicaSet", name, template(replicas=count), **owned_by("Deployment", "web", uid="d"))
    for name, count in [("web-5d4f", 2), ("web-77c9", 0)]
]
WEB_PODS = [pod(name, labels=HASH, **owned_by("ReplicaSet", "web-5d4f")) for name in "ab"]

CRON_JOB = thing("CronJob", "report", {"jobTemplate": {"spec": template()}})
JOBS = [thing("Job", f"report-2{i}", template(), **owned_by("CronJob", "report")) for i in (1, 2)]
JOB_PODS = [pod(f"run{i}", **owned_by("Job", f"report-2{i}")) for i in (1, 2)]


class Owners(CommandTest):
    def test_the_topmost_owner_counts_in_any_order(self):
        given = [*WEB_PODS, DEPLOYMENT, *REPLICA_SETS]
        self.assertEqual(self.replicas(given), {"web": 2})
        self.assertEqual(self.replicas(given[::-1]), {"web": 2})

    def test_objects_without_their_owner_count(self):
        self.assertEqual(self.replicas(WEB_PODS + REPLICA_SETS), {"web-5d4f": 2, "web-77c9": 0})
        self.assertEqual(self.replicas(WEB_PODS), {"a": 1, "b": 1})

    def test_a_missing_link_is_found_by_name(self):
        self.assertEqual(self.replicas([DEPLOYMENT, *WEB_PODS]), {"web": 2})
        self.assertEqual(self.replicas([CRON_JOB, JOB_PODS[0]]), {"report": 1})

    def test_overlapping_runs_of_a_cron_job_all_count(self):
        self.assertEqual(self.replicas([CRON_JOB, *JOBS, *JOB_PODS]), {"report": 2})

    def test_a_daemon_set_without_a_status_counts_its_pods(self):
        pods = [pod(name, **owned_by("DaemonSet", "agent")) for name in "abc"]
        given = [thing("DaemonSet", "agent", template()), *pods]
        self.assertEqual(self.replicas(given), {"agent": 3})

    def test_look_alike_owners_hide_nothing(self):
        strangers = [
            pod("elsewhere", namespace="other", **owned_by("StatefulSet", "db")),
            pod("older", **owned_by("StatefulSet", "db", uid="gone")),
            pod("custom", **owned_by("StatefulSet", "db", apiVersion="apps.example.com/v1")),
            pod("executor", **owned_by("Pod", "older")),
            pod("itself", **owned_by("Pod", "itself")),
            pod("unhashed", **owned_by("ReplicaSet", "web-canary")),
        ]
        given = [DEPLOYMENT, thing("StatefulSet", "db", template(), uid="s"), *strangers]
        self.assertEqual(self.pods(given)["total"]["pods"], 3 + len(strangers))

    def test_a_pod_larger_than_its_template_is_reported(self):
        injected = pod("a", pod_spec("150m"), **owned_by("ReplicaSet", "web-5d4f"))
        given = [DEPLOYMENT, *REPLICA_SETS, injected]
        report = self.pods_with_warning(given, "Pod/a requests more than the template")
        self.assertEqual(report["total"]["requests"], {"cpu": "250m"})

    def test_only_a_uid_makes_two_objects_one(self):
        self.assertEqual(self.pods([DEPLOYMENT, DEPLOYMENT])["total"]["pods"], 2)
        results, messages = self.run_command("pods", "-o", "json", "-", given=[pod(), pod()])
        self.assertRegex(messages, "(?s):1:5: .*Pod/pod is in the input more than once.*:2:5: ")
        self.assertEqual(json.loads(results)["total"]["pods"], 2)

    def test_a_new_version_takes_the_place_of_the_live_one(self):
        given = [DEPLOYMENT, *REPLICA_SETS, thing("Deployment", "web", template(replicas=5))]
        self.assertEqual(self.replicas(given), {"web": 5})

    def test_limits_that_only_the_live_pods_have_are_reported(self):
        limited = {"containers": [container(limits={"cpu": "100m"})]}
        given = [DEPLOYMENT, *REPLICA_SETS, pod("a", limited, **owned_by("ReplicaSet", "web-5d4f"))]
        report = self.pods_with_warning(
            given, "Pod/a has limits that are missing from the template"
        )
        self.assertIn("cpu", report["total"]["unbounded"])


if __name__ == "__main__":
    unittest.main()
