"""The API server's verdict on seeded objects, against the library's."""

import json
import os
import unittest
from collections import Counter

import control_plane
import library
import namespaces
import seeded
from client import collection
from objects import make
from seeded_updates import policy_objects

SEED = int(os.environ.get("QUANTITY_SEED", "2"))
NAMESPACES = int(os.environ.get("QUANTITY_NAMESPACES", "200"))
OBJECTS_PER_NAMESPACE = 10

DEFAULT_STORAGE = {"storageclass.kubernetes.io/is-default-class": "true"}
CLASSES = {
    "scheduling.k8s.io/v1/priorityclasses": [
        {"kind": "PriorityClass", "metadata": {"name": "high"}, "value": 1},
        {"kind": "PriorityClass", "metadata": {"name": "low"}, "value": 0},
    ],
    "node.k8s.io/v1/runtimeclasses": [
        {
            "kind": "RuntimeClass",
            "metadata": {"name": "sandbox"},
            "handler": "unused",
            "overhead": {"podFixed": seeded.OVERHEAD},
        }
    ],
}
DEFAULT_CLASSES = {
    "scheduling.k8s.io/v1/priorityclasses": [
        {"kind": "PriorityClass", "metadata": {"name": "usual"}, "value": 0, "globalDefault": True}
    ],
    "storage.k8s.io/v1/storageclasses": [
        {
            "kind": "StorageClass",
            "metadata": {"name": "fast", "annotations": DEFAULT_STORAGE},
            "provisioner": "example.com/unused",
        }
    ],
}


def as_sent(namespace, body):
    body["spec"].pop("overhead", None)  # It is to come from the RuntimeClass.
    return make(body["kind"], "new", namespace, spec=body["spec"])


def seeded_namespaces(draw):
    return [
        (seeded.policy(draw), [seeded.new_object(draw) for _ in range(OBJECTS_PER_NAMESPACE)])
        for _ in range(NAMESPACES // 2)
    ]


class AdmissionTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.cluster = control_plane.shared()
        self.classes = []

    def add_classes(self, classes):
        for resource, bodies in classes.items():
            for body in bodies:
                path = f"/apis/{resource}"
                self.classes.append(self.cluster.call("POST", path, body))
                self.addCleanup(self.cluster.call, "DELETE", f"{path}/{body['metadata']['name']}")

    def compare(self, groups):
        """Each group is a policy and the objects to try under it. Counts the verdicts by kind."""
        places = [self.cluster.new_namespace() for _ in groups]
        for namespace, (policy, _) in zip(places, groups, strict=True):
            namespaces.add_policy(self.cluster, namespace, policy)
        namespaces.wait_for_policies(self.cluster)
        seen, differences = Counter(), []
        for namespace, (policy, bodies) in zip(places, groups, strict=True):
            written = self.classes + policy_objects(policy)
            for body in (as_sent(namespace, body) for body in bodies):
                theirs, reply = namespaces.ask(self.cluster, "POST", collection(body), body)
                ours = library.verdict(self.cluster.release, written, body)
                seen[body["kind"], theirs] += 1
                if ours != theirs:
                    differences.append((ours, reply.get("message"), body, policy))
        if differences:
            self.fail(f"{len(differences)} differ, such as {json.dumps(differences[:3])}")
        return seen

    def test_the_corners_get_the_servers_verdict(self):
        self.compare([(case, [case["object"]]) for case in seeded.corners()])

    def test_seeded_objects_get_the_servers_verdict(self):
        draw = seeded.Draw(SEED)
        self.add_classes(CLASSES)
        seen = self.compare(seeded_namespaces(draw))
        self.add_classes(DEFAULT_CLASSES)
        seen += self.compare(seeded_namespaces(draw))

        for kind in "Pod", "PersistentVolumeClaim":
            for verdict in "admitted", "invalid", "limit-range", "quota":
                self.assertIn((kind, verdict), seen)
        for kind, refusal in (
            ("Service", "quota"),
            ("LimitRange", "invalid"),
            ("ResourceQuota", "invalid"),
        ):
            self.assertIn((kind, "admitted"), seen)
            self.assertIn((kind, refusal), seen)
