"""Pods as the API server stores them, against pods as the library predicts them."""

import json
import random
import unittest
from collections import Counter
from http import HTTPStatus

import control_plane
import library

PODS_PER_RANGE = 400
HUGE = "hugepages-2Mi"

# Spellings in rising order of value. A request is drawn from at or below its limit.
AMOUNTS = {
    "cpu": [
        "0",
        "1n",
        "100u",
        "1001u",
        "0.1",
        "250m",
        "0.30000000000000004",
        "5e-1",
        "1000m",
        "1.5",
    ],
    "memory": ["0", "0.1Ki", "1.0001Ki", "64Mi", "0.1Gi", "129e6", "512M", "1024Mi", "1.5Gi"],
    "ephemeral-storage": ["1G", "2048Mi"],
}
POD_AMOUNTS = {"cpu": ["0", "4.0001", "8", "16000m"], "memory": ["0", "4.1Gi", "8192Mi", "16G"]}

LIMIT_RANGES = [
    {},
    {"defaultRequest": {"cpu": "100u", "memory": "0.1Ki"}},
    {"default": {"cpu": "2", "memory": "2048Mi"}},
    {"min": {"cpu": "1n"}, "max": {"memory": "2Gi", "ephemeral-storage": "4G"}},
    {"default": {"cpu": "1.5"}, "defaultRequest": {"cpu": "0.1"}, "max": {"cpu": "2"}},
]


def random_resources(rng, amounts, huge):
    """Mostly valid, and one time in four as a Guaranteed pod would have them."""
    requests, limits = {}, {}
    only_limits = rng.random() < 0.25
    for name, spellings in amounts.items():
        low, high = sorted(rng.choices(range(len(spellings)), k=2))
        if not only_limits and rng.random() < 0.4:
            requests[name] = spellings[low]
        if only_limits or rng.random() < 0.4:
            limits[name] = spellings[high]
    if rng.random() < 0.1:
        limits[HUGE] = huge
    return {"requests": requests, "limits": limits}


def container(name, resources):
    return {"name": name, "image": "unused", "resources": resources}


def random_spec(rng):
    def containers(prefix, count):
        return [
            container(f"{prefix}{i}", random_resources(rng, AMOUNTS, "4096Ki") if asks else {})
            for i in range(count)
            for asks in [rng.random() < 0.8]
        ]

    spec = {
        "initContainers": containers("init", rng.choice([0, 0, 1, 2, 3])),
        "containers": containers("app", rng.choice([1, 1, 2, 3])),
    }
    for init in spec["initContainers"]:
        if rng.random() < 0.5:
            init["restartPolicy"] = "Always"
    pod_level = random_resources(rng, POD_AMOUNTS, "32Mi")
    if any(pod_level.values()) and rng.random() < 0.5:
        spec["resources"] = pod_level
    return spec


def stored(pod):
    spec = pod["spec"]
    return {
        "qos": pod["status"]["qosClass"],
        "pod": spec.get("resources", {}),
        "containers": [c["resources"] for c in spec.get("initContainers", []) + spec["containers"]],
    }


class PodTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.cluster = control_plane.shared()

    def predict(self, spec, limit_range):
        return library.predict(self.cluster.release, spec, limit_range)

    def namespace_with(self, limit_range):
        path = f"/api/v1/namespaces/{self.cluster.new_namespace()}"
        if limit_range:
            spec = {"limits": [{"type": "Container", **limit_range}]}
            self.cluster.call(
                "POST", f"{path}/limitranges", {"metadata": {"name": "a"}, "spec": spec}
            )
        return path

    def create(self, namespace, spec):
        """What the server would store, or None if it found the pod invalid."""
        pod = {"metadata": {"generateName": "pod-"}, "spec": spec}
        status, reply = self.cluster.exchange("POST", f"{namespace}/pods?dryRun=All", pod)
        if status in (HTTPStatus.UNPROCESSABLE_ENTITY, HTTPStatus.FORBIDDEN):
            return None
        self.assertEqual(status, HTTPStatus.CREATED, reply)
        return stored(json.loads(reply))

    def test_seeded_pods_are_stored_as_predicted(self):
        rng = random.Random(1)
        classes = Counter()
        for limit_range in LIMIT_RANGES:
            namespace = self.namespace_with(limit_range)
            for _ in range(PODS_PER_RANGE):
                spec = random_spec(rng)
                if actual := self.create(namespace, spec):
                    self.assertEqual(self.predict(spec, limit_range), actual, (spec, limit_range))
                    classes[actual["qos"], "resources" in spec] += 1
        self.assertEqual(len(classes), 6, "each class must occur with and without a pod level")
        self.assertGreater(sum(classes.values()), PODS_PER_RANGE * len(LIMIT_RANGES) / 2)

    def need_pod_level(self):
        if self.cluster.release == 33:
            self.skipTest("1.33 drops pod-level resources")

    def test_the_pod_level_is_defaulted_before_and_after_the_limit_range(self):
        self.need_pod_level()
        limit_range = {"defaultRequest": {"cpu": "100m"}}
        namespace = self.namespace_with(limit_range)
        for limits, cpu in ({"cpu": "2"}, "2"), ({"memory": "2Gi"}, "100m"):
            spec = {"containers": [container("app", {})], "resources": {"limits": limits}}
            actual = self.create(namespace, spec)
            self.assertEqual(actual["pod"]["requests"]["cpu"], cpu)
            self.assertEqual(self.predict(spec, limit_range), actual)

    def test_an_empty_pod_level_differs_as_documented(self):
        self.need_pod_level()
        limits = {"limits": {"cpu": "1", "memory": "1Gi"}}
        spec = {"containers": [container("app", limits)], "resources": {}}
        predicted = self.predict(spec, {})
        self.assertEqual(predicted["qos"], "Guaranteed")
        self.assertEqual(
            self.create(self.namespace_with({}), spec), predicted | {"qos": "BestEffort"}
        )

    def test_a_request_added_after_the_class_is_set_differs_as_documented(self):
        self.need_pod_level()
        limit_range = {"defaultRequest": {"cpu": "100m"}}
        spec = {"containers": [container("app", {})], "resources": {"limits": {"memory": "0"}}}
        predicted = self.predict(spec, limit_range)
        self.assertEqual(predicted["qos"], "Burstable")
        actual = self.create(self.namespace_with(limit_range), spec)
        self.assertEqual(actual, predicted | {"qos": "BestEffort"})
