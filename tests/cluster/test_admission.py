"""The API server's verdict on seeded objects, against the library's."""

import json
import os
import unittest
from collections import Counter
from http import HTTPStatus

import control_plane
import library
import seeded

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


def named(kind, name, body):
    return {"apiVersion": "v1", "kind": kind, "metadata": {"name": name}} | body


def as_sent(body):
    body["spec"].pop("overhead", None)  # It is to come from the RuntimeClass.
    return named(body["kind"], "new", body)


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

    def new_namespace(self, policy):
        """Its path, and its policy as written. No controller runs, so this sets the statuses."""
        path = f"/api/v1/namespaces/{self.cluster.new_namespace()}"
        ranges = [
            named("LimitRange", f"r{i}", r) for i, r in enumerate(policy.get("limitRanges", []))
        ]
        quotas = [
            named("ResourceQuota", f"q{i}", q) for i, q in enumerate(policy.get("quotas", []))
        ]
        for body in ranges + quotas:
            self.cluster.call("POST", f"{path}/{body['kind'].lower()}s", body)
        for body in quotas:
            status = {"status": body["status"] | {"hard": body["spec"]["hard"]}}
            name = body["metadata"]["name"]
            self.cluster.call("PATCH", f"{path}/resourcequotas/{name}/status", status)
        return path, ranges + quotas

    def ask(self, namespace, body):
        """The verdict of a dry run, and the server's reply."""
        path = f"{namespace}/{body['kind'].lower()}s?dryRun=All"
        status, text = self.cluster.exchange("POST", path, body)
        reply = json.loads(text)
        if status == HTTPStatus.FORBIDDEN:
            is_quota = "exceeded quota" in reply["message"] or "failed quota" in reply["message"]
            is_range = "usage per" in reply["message"] or "ratio per" in reply["message"]
            return "quota" if is_quota else "limit-range" if is_range else reply["message"], reply
        return {HTTPStatus.CREATED: "admitted", HTTPStatus.UNPROCESSABLE_ENTITY: "invalid"}[
            status
        ], reply

    def wait_for_policies(self):
        """The server learns of changes in order, so it has them all once it acts on two more."""
        claim = named("PersistentVolumeClaim", "new", {"spec": {"accessModes": ["ReadWriteOnce"]}})
        claim["spec"]["resources"] = {"requests": {"storage": "2"}}
        item = {"type": "PersistentVolumeClaim", "max": {"storage": "9"}}
        none = {"persistentvolumeclaims": "0"}
        full = {"quotas": [{"spec": {"hard": none}, "status": {"used": none}}]}

        path, _ = self.new_namespace(full | {"limitRanges": [{"spec": {"limits": [item]}}]})
        control_plane.wait_for(lambda: self.ask(path, claim)[0] == "quota", "the quotas")
        item["max"]["storage"] = "1"
        self.cluster.call("PATCH", f"{path}/limitranges/r0", {"spec": {"limits": [item]}})
        control_plane.wait_for(lambda: self.ask(path, claim)[0] == "limit-range", "the ranges")

    def compare(self, groups):
        """Each group is a policy and the objects to try under it. Counts the verdicts by kind."""
        namespaces = [(*self.new_namespace(policy), bodies) for policy, bodies in groups]
        self.wait_for_policies()
        seen, differences = Counter(), []
        for path, policy, bodies in namespaces:
            for body in map(as_sent, bodies):
                theirs, reply = self.ask(path, body)
                ours = library.verdict(self.classes + policy, body)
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
            for verdict in library.VERDICTS:
                self.assertIn((kind, verdict), seen)
        for kind, refusal in (
            ("Service", "quota"),
            ("LimitRange", "invalid"),
            ("ResourceQuota", "invalid"),
        ):
            self.assertIn((kind, "admitted"), seen)
            self.assertIn((kind, refusal), seen)
