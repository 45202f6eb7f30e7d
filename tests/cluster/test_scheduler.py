"""Pods as a real kube-scheduler places them, against what `quantity nodes` said beforehand."""

import json
import random
import re
import subprocess
import unittest
from collections import Counter

import control_plane

CASES = 150
# Keeps the pods of other tests off these nodes.
RESERVED = {"key": "scheduler-test", "value": "yes", "effect": "NoSchedule"}

AMOUNTS = {
    "cpu": ["0", "100u", "250m", "0.5", "1", "1430m"],
    "memory": ["0", "0.1Gi", "0.4Gi", "512Mi", "1G"],
    "ephemeral-storage": ["1Gi", "4Gi"],
    "example.com/device": ["0", "1"],
}
TAINTS = [
    {"key": "gpu", "value": "a", "effect": effect}
    for effect in ("NoSchedule", "NoExecute", "PreferNoSchedule")
]
TOLERATIONS = [
    {"operator": "Exists"},
    {"key": "gpu", "operator": "Exists", "effect": "NoExecute"},
    {"key": "gpu", "value": "a"},
    {"key": "gpu", "value": "b"},
    {"key": "node.kubernetes.io/unschedulable", "operator": "Exists"},
]
EXPRESSIONS = [
    {"key": "zone", "operator": "In", "values": ["a", "b"]},
    {"key": "zone", "operator": "NotIn", "values": ["a"]},
    {"key": "disk", "operator": "Exists"},
    {"key": "disk", "operator": "DoesNotExist"},
    {"key": "cores", "operator": "Gt", "values": ["4"]},
    {"key": "cores", "operator": "Lt", "values": ["16"]},
]


def some(rng, choices, chance):
    """One of the values for some of the names."""
    return {name: rng.choice(values) for name, values in choices.items() if rng.random() < chance}


def make_node(rng, name):
    labels = some(rng, {"zone": "abc", "disk": ["ssd"], "cores": ["4", "8", "16", "many"]}, 0.8)
    sizes = {"cpu": ["1930m", "4"], "memory": ["1536Mi", "4Gi"], "pods": ["2", "110", "110"]}
    extras = {"ephemeral-storage": ["5Gi"], "example.com/device": ["1", "2"]}
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": name, "labels": {"case": name, **labels}},
        "spec": {
            "unschedulable": rng.random() < 0.1,
            "taints": [RESERVED, *rng.sample(TAINTS, rng.random() < 0.3)],
        },
        "status": {"capacity": some(rng, sizes, 1) | some(rng, extras, 0.8)},
    }


def make_pod(rng, name, **spec):
    def container(name):
        return {"name": name, "image": "unused", "resources": {"limits": some(rng, AMOUNTS, 0.5)}}

    spec["containers"] = [container("app")]
    if rng.random() < 0.4:
        spec["initContainers"] = [container("init") | some(rng, {"restartPolicy": ["Always"]}, 0.5)]
    return {"metadata": {"name": name}, "spec": spec}


def make_candidate(rng, name):
    """A pod that only the node of its own name could take."""
    spec = {"nodeSelector": {"case": name}, "tolerations": [RESERVED, rng.choice(TOLERATIONS)]}
    if rng.random() < 0.5:
        terms = [
            {"matchExpressions": rng.sample(EXPRESSIONS, rng.randrange(3))}
            for _ in range(rng.randint(1, 3))
        ]
        required = {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}
        spec["affinity"] = {"nodeAffinity": required}
    return make_pod(rng, name, **spec)


def verdict(pod):
    """Whether the scheduler placed a pod, and what it found lacking; None until it has tried."""
    for condition in pod["status"].get("conditions", []):
        if condition["type"] == "PodScheduled":
            message = condition.get("message", "").split(" preemption:")[0]
            lacking = re.findall(r"(?:Insufficient|Too many) (\S+?)[,.]?(?: |$)", message)
            return condition["status"] == "True", sorted(lacking)
    return None


class SchedulerTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.cluster = control_plane.shared()
        self.pods = f"/api/v1/namespaces/{self.cluster.new_namespace()}/pods"
        self.addCleanup(self.cluster.call, "DELETE", "/api/v1/nodes?labelSelector=case")

    def add_case(self, rng, name):
        self.cluster.create(make_node(rng, name))
        for index in range(rng.randrange(3)):
            self.cluster.call("POST", self.pods, make_pod(rng, f"{name}-{index}", nodeName=name))
            status = {"status": {"phase": rng.choice(["Pending", "Running", "Succeeded"])}}
            self.cluster.call("PATCH", f"{self.pods}/{name}-{index}/status", status)
        self.cluster.call("POST", self.pods, make_candidate(rng, name))

    def predict(self):
        lists = [self.cluster.exchange("GET", path)[1] for path in ("/api/v1/nodes", self.pods)]
        command = [control_plane.QUANTITY, "nodes", "-o", "json", "-"]
        done = subprocess.run(command, input=b"".join(lists), capture_output=True, check=False)
        self.assertEqual((done.returncode, done.stderr), (1, b""))
        pending = json.loads(done.stdout)["pending"]
        return {pod["name"]: (pod["placed"] == 1, pod["lacking"]) for pod in pending}

    def verdicts(self, names):
        pods = self.cluster.call("GET", self.pods)["items"]
        return {name: verdict(pod) for pod in pods if (name := pod["metadata"]["name"]) in names}

    def test_the_scheduler_agrees(self):
        rng = random.Random(1)
        names = [f"case-{index:03}" for index in range(CASES)]
        for name in names:
            self.add_case(rng, name)
        predicted = self.predict()

        with self.cluster.scheduler():
            control_plane.wait_for(lambda: all(self.verdicts(names).values()), "the scheduler")
        self.assertEqual(predicted, self.verdicts(names))

        # Placed, lacking room, and kept off: each must be common for this to show anything.
        outcomes = Counter((placed, bool(lacking)) for placed, lacking in predicted.values())
        self.assertEqual([count > CASES / 10 for count in outcomes.values()], [True] * 3)
