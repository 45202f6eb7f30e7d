"""The example exporter follows a real watch, and agrees with the quota controller and scheduler."""

import json
import re
import subprocess
import threading
import unittest
from collections import defaultdict
from contextlib import ExitStack, suppress
from decimal import Decimal

import control_plane
from client import Json, collection, path_of
from control_plane import FOLDER, wait_for
from kubelets import Kubelets
from namespaces import present
from objects import HOSTNAME, is_rolled_out, make, node, pod_spec, workload

from libquantity import Quantity

CONTROLLERS = ["deployment", "replicaset", "job", "resourcequota"]
HARD = {"requests.cpu": "20", "pods": "20", "count/pods": "40"}


class Exporter:
    def __init__(self, stack: ExitStack, name: str) -> None:
        self.folder = control_plane.shared().folder / name
        self.folder.mkdir()
        with open(self.folder / "errors.log", "w") as log:
            self.process = subprocess.Popen(
                [FOLDER / "exporter"], stdin=subprocess.PIPE, stderr=log, cwd=self.folder
            )
        self.lock = threading.Lock()
        stack.callback(control_plane.kill, self.process)

    def feed(self, line: bytes) -> None:
        assert self.process.stdin
        with self.lock:
            self.process.stdin.write(line)
            self.process.stdin.flush()

    def finish(self) -> tuple[int, str]:
        self.process.communicate(timeout=30)
        return self.process.returncode, (self.folder / "errors.log").read_text()

    def figures(self) -> dict[tuple[str, str], dict[str, float]]:
        """By metric and the name of the node or quota, and then by resource."""
        figures: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
        with suppress(FileNotFoundError):
            for line in (self.folder / "quantity.prom").read_text().splitlines():
                *_, name, resource = re.findall(r'="([^"]*)"', line)
                figures[line.split("{")[0], name][resource] = float(line.split()[-1])
        return figures


def as_numbers(amounts: Json) -> dict[str, float]:
    return {name: float(Quantity(text)) for name, text in amounts.items()}


class ExporterTest(unittest.TestCase):
    def setUp(self) -> None:
        self.cluster = cluster = control_plane.shared()
        self.namespace = cluster.new_namespace()
        self.stack = stack = ExitStack()
        self.addCleanup(stack.close)
        self.nodes = [node(f"exported-{i}", 4000, {"pool": "exported"}) for i in range(2)]
        self.quotas = [
            make("ResourceQuota", "all", self.namespace, spec={"hard": HARD}),
            make("ResourceQuota", "brief", self.namespace, spec={"hard": {"pods": "5"}}),
        ]
        self.quotas[1]["spec"]["scopes"] = ["Terminating"]
        # The second is never told what the quota controller has counted.
        self.full = Exporter(stack, f"{self.namespace}-full")
        self.blind = Exporter(stack, f"{self.namespace}-blind")

    def spec(self, millicores: int, image: str = "i:1", **more: object) -> Json:
        return pod_spec(millicores, image, **{"nodeSelector": {"pool": "exported"}, **more})

    def follow(self, stack: ExitStack) -> None:
        self.pods = collection(make("Pod", "", self.namespace))
        for path in "/api/v1/nodes", self.pods, collection(self.quotas[0]):
            stack.enter_context(self.cluster.watch(path, self.full.feed))
        stack.enter_context(self.cluster.watch(self.pods, self.blind.feed))
        for quota in self.quotas:
            self.blind.feed(json.dumps(quota).encode() + b"\n")

    def quotas_agree(self) -> bool:
        full, blind = self.full.figures(), self.blind.figures()
        for quota in self.quotas:
            name, status = quota["metadata"]["name"], self.get(quota)["status"]
            hard, used = (as_numbers(status.get(field, {})) for field in ("hard", "used"))
            ours = full["quota_hard", name], full["quota_used", name], blind["quota_needed", name]
            if not hard or ours != (hard, used, used):
                return False
        return True

    def nodes_agree(self) -> bool:
        """These pods have one container, whose request only grows."""
        free = {body["metadata"]["name"]: [Decimal(4), Decimal(110)] for body in self.nodes}
        for pod in self.cluster.call("GET", self.pods)["items"]:
            if "nodeName" in pod["spec"] and pod["status"]["phase"] != "Succeeded":
                cpu = pod["spec"]["containers"][0]["resources"]["requests"]["cpu"]
                free[pod["spec"]["nodeName"]][0] -= Decimal(cpu.removesuffix("m")) / 1000
                free[pod["spec"]["nodeName"]][1] -= 1
        figures = self.full.figures()
        return all(
            figures["node_available", name] == {"cpu": float(cpu), "pods": pods}
            for name, (cpu, pods) in free.items()
        )

    def get(self, body: Json) -> Json:
        return dict(self.cluster.call("GET", path_of(body)))

    def require_agreement(self, step: str) -> None:
        wait_for(self.quotas_agree, f"the quotas' figures after {step}")
        wait_for(self.nodes_agree, f"the nodes' figures after {step}")

    def is_placed(self, name: str, host: str, millicores: int) -> bool:
        pod = make("Pod", name, self.namespace, spec=self.spec(millicores))
        pod["spec"]["nodeSelector"] = {HOSTNAME: host}
        self.cluster.create(pod)
        wait_for(lambda: self.get(pod)["status"].get("conditions"), "the scheduler")
        return "nodeName" in self.get(pod)["spec"]

    def change_the_cluster(self) -> None:
        cluster, namespace = self.cluster, self.namespace
        web = workload("Deployment", "web", namespace, self.spec(330), replicas=4)
        cluster.create(web)
        wait_for(lambda: is_rolled_out(self.get(web)), "the first version")
        self.require_agreement("an install")

        web = workload("Deployment", "web", namespace, self.spec(510, "i:2"), replicas=3)
        cluster.call("PUT", path_of(web), web)
        wait_for(lambda: is_rolled_out(self.get(web)), "the second version")
        self.require_agreement("a rollout")

        job = workload("Job", "job", namespace, self.spec(700, restartPolicy="Never"))
        cluster.create(job)
        wait_for(lambda: "completionTime" in self.get(job)["status"], "the Job")
        self.require_agreement("a Job")

        brief = make("Pod", "brief", namespace, spec=self.spec(125, activeDeadlineSeconds=600))
        cluster.create(brief)
        wait_for(lambda: self.get(brief)["status"]["phase"] == "Running", "the pod")
        cpu = {"op": "add", "path": "/spec/containers/0/resources/requests/cpu", "value": "450m"}
        cluster.call("PATCH", f"{path_of(brief)}/resize", [cpu])
        self.require_agreement("a resize")

        cluster.call("DELETE", path_of(brief))
        wait_for(lambda: b"NotFound" in cluster.exchange("GET", path_of(brief))[1], "the pod to go")
        cluster.call("PATCH", path_of(self.quotas[0]), {"spec": {"hard": {"requests.cpu": "40"}}})
        wait_for(lambda: self.full.figures()["quota_hard", "all"]["requests.cpu"] == 40, "a raise")
        self.require_agreement("a deletion")

    def test_its_figures_follow_the_cluster(self) -> None:
        with ExitStack() as stack:
            self.follow(stack)
            stack.enter_context(present(self.cluster, self.nodes + self.quotas))
            stack.enter_context(self.cluster.controllers(*CONTROLLERS))
            stack.enter_context(self.cluster.scheduler())
            stack.enter_context(Kubelets(self.cluster).running(self.namespace))
            self.require_agreement("the start")
            self.change_the_cluster()

            for host in (body["metadata"]["name"] for body in self.nodes):
                room = round(self.full.figures()["node_available", host]["cpu"] * 1000)
                self.assertFalse(self.is_placed(f"{host}-over", host, room + 1))
                self.assertTrue(self.is_placed(f"{host}-exact", host, room))
        self.assertEqual([self.full.finish(), self.blind.finish()], [(0, "")] * 2)

    def test_a_failed_watch_ends_it(self) -> None:
        expired = {"kind": "Status", "apiVersion": "v1", "status": "Failure", "code": 410}
        error = json.dumps({"type": "ERROR", "object": expired})
        for exporter, line in (self.full, error), (self.blind, '{"type": "ADD'):
            exporter.feed(line.encode())
            self.assertEqual(exporter.finish(), (1, f"exporter: {line}\n"))
