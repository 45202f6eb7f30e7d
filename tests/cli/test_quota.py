"""quantity quota."""

import json
import os
import pty
import random
import unittest

from harness import CommandTest, container, template, thing, value

SIZES = {"cpu": "500m", "memory": "1Gi"}


def workload(name, kind="Deployment", home="shop", requests=SIZES, limits=SIZES, **fields):
    spec = {"containers": [container(requests=requests, limits=limits)]}
    return thing(kind, name, template(spec, **fields), namespace=home)


def autoscaler(name, most, kind="Deployment", home="shop"):
    target = {"apiVersion": "apps/v1", "kind": kind, "name": name}
    spec = {"scaleTargetRef": target, "maxReplicas": most}
    return thing("HorizontalPodAutoscaler", name, spec, namespace=home)


def quota(hard, used=None, name="compute", **spec):
    status = {"used": used} if used else None
    return thing("ResourceQuota", name, {"hard": hard, **spec}, status, namespace="shop")


WEB = [workload("web", replicas=4), autoscaler("web", 8)]
HARD = {"requests.cpu": "4", "requests.memory": "6Gi", "limits.memory": "4Gi", "pods": "3"}

TABLE = """\
NAMESPACE  QUOTA    KEY              HARD  USED  NEEDED        ROLLOUT  SCALED UP  LEFT
shop       compute  limits.memory     4Gi     -     4Gi  100%      5Gi        8Gi     0  exceeded in a rollout
                    pods                3     -       4  133%        5          8    -1  exceeded
                    requests.cpu        4  250m    2.25   56%     2.75       4.25  1.75  exceeded when scaled up
                    requests.memory   6Gi     -     4Gi   66%      5Gi        8Gi   2Gi  exceeded when scaled up
"""  # noqa: E501

SUGGESTION = """\
---
# No limits.cpu: StatefulSet/db leaves it out, and would be refused.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: workloads
  namespace: data
spec:
  hard:
    limits.memory: "1280Mi"
    pods: "2"
    requests.cpu: "600m"
    requests.memory: "1280Mi"
---
# This replaces the namespace's quota of the same name, and keeps its other keys.
# The namespace is also held to 1 other quota.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: compute
  namespace: shop
spec:
  hard:
    limits.cpu: "6"
    limits.memory: "12Gi"
    pods: "12"
    requests.cpu: "6"
    requests.memory: "12Gi"
    secrets: "5"
"""


def random_namespace(draw, home):
    """Workloads of each kind, with amounts that are not tidy."""
    for i in range(draw.randint(1, 5)):
        name, kind = f"w{i}", draw.choice(["Deployment", "StatefulSet", "Job", "CronJob"])
        sizes = {"cpu": f"{draw.randint(1, 4000)}m", "memory": f"{draw.randint(32, 9000)}M"}
        sizes.update(draw.choice([{}, {}, {"nvidia.com/gpu": "1"}, {"ephemeral-storage": "3G"}]))
        amounts = draw.choice([(sizes, sizes), (None, sizes), ({"cpu": sizes["cpu"]}, None)])
        made = workload(name, kind, home, *amounts)
        spec = made["spec"]
        spec["parallelism" if "Job" in kind else "replicas"] = draw.randint(1, 40)
        if kind == "CronJob":
            made["spec"] = {"jobTemplate": {"spec": spec}}
        if kind == "Deployment":
            spec["strategy"] = {"rollingUpdate": {"maxSurge": draw.choice([1, 7, "25%", "100%"])}}
        if kind == "StatefulSet":
            claim = {"resources": {"requests": {"storage": "7G"}}}
            spec["volumeClaimTemplates"] = [{"metadata": {"name": "data"}, "spec": claim}]
        yield made
        if "Job" not in kind and draw.random() < 0.5:
            yield autoscaler(name, draw.randint(1, 90), kind, home)


class Quota(CommandTest):
    def report(self, given, *words):
        return json.loads(self.output("quota", "-o", "json", "-", *words, given=given))

    def test_the_table(self):
        given = [*WEB, quota(HARD, {"requests.cpu": "250m"})]
        self.assertEqual(self.output("quota", "-", given=given), TABLE)

    def test_json(self):
        self.assertEqual(
            self.report([*WEB, quota({"cpu": "3"})])["quotas"],
            [
                {
                    "namespace": "shop",
                    "name": "compute",
                    "hard": {"cpu": "3"},
                    "used": None,
                    "needed": {"cpu": "2"},
                    "peak": {"cpu": "2500m"},
                    "most": {"cpu": "4"},
                    "left": {"cpu": "1"},
                    "neededPercent": {"cpu": 66},
                }
            ],
        )

    def test_only_a_terminal_gets_bars(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.run_command("quota", "-", given=[*WEB, quota({"cpu": "8"})], stdout=terminal)
        with open(screen, encoding="utf-8", closefd=False) as lines:
            next(lines)
            self.assertRegex(next(lines), "^shop +compute +cpu .* 25% .* █{5}░{15}$")

    def test_without_a_quota(self):
        self.assertIn("--suggest", self.output("quota", "-", given=WEB))
        self.assertEqual(self.report(WEB), {"quotas": []})

    def test_a_suggestion(self):
        given = [
            *WEB,
            quota({"cpu": "1", "secrets": "5"}),
            quota({"pods": "0"}, name="idle", scopes=["BestEffort"]),
            workload("db", "StatefulSet", "data", limits={"memory": "1Gi"}),
        ]
        words = "quota", "--suggest", "--headroom", "20%", "-"
        self.assertEqual(self.output(*words, given=given), SUGGESTION)

    def test_check_has_no_quota_finding_under_a_suggestion(self):
        draw = random.Random(21)
        given = [each for i in range(150) for each in random_namespace(draw, f"n{i}")]
        suggested = self.output("quota", "--suggest", "-", given=given)
        self.assertEqual(suggested.count("kind: ResourceQuota"), 150)

        folder = self.folder({"all.yaml": given, "quotas.yaml": suggested})
        self.assertEqual(self.output("check", "--strict", folder), "")

        # Each is tight, too: under a third of its pods, something is exceeded.
        thirds = [
            thing("ResourceQuota", "third", {"hard": {"pods": pods}}, namespace=each["namespace"])
            for each in self.report(given, "--suggest")["suggestions"]
            for pods in [int(value(each["hard"]["pods"])) // 3]
        ]
        words = "check", "--strict", "-o", "json", "-"
        found = json.loads(self.run_command(*words, given=given + thirds, status=1)[0])
        homes = {each["namespace"] for each in found["findings"] + found["warnings"]}
        self.assertEqual(len(homes), 150)

    def test_odd_names_stay_text_in_a_suggestion(self):
        homes = ["no", "123", "a\nkind: Pod", 'é"\\ #']
        suggested = self.output(
            "quota", "--suggest", "-", given=[workload("w", home=h) for h in homes]
        )
        self.assertEqual(
            [each["namespace"] for each in self.report(suggested)["quotas"]], sorted(homes)
        )

    def test_bad_usage(self):
        for words, cause in [
            ("--headroom 20%", "only with --suggest"),
            ("--suggest --headroom 20", 'such as 20%, not "20"'),
            ("--suggest --headroom=-5%", "--headroom takes"),
        ]:
            self.assertIn(cause, self.refusal("quota", "-", *words.split(), given=WEB))


if __name__ == "__main__":
    unittest.main()
