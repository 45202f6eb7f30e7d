"""Stands in for the kubelets: a placed pod becomes ready, a Job's succeeds, a deleted one goes."""

import json
import time
from contextlib import AbstractContextManager

from client import Client, path_of

READY = {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}


class Kubelets:
    def __init__(self, cluster: Client) -> None:
        self.cluster = cluster
        self.moves = 0  # How often a pod has started or gone.
        self.last_event = time.monotonic()

    def running(self, namespace: str = "") -> AbstractContextManager[None]:
        """Looks after one namespace, or all, for the length of a `with` block."""
        scope = f"/namespaces/{namespace}" if namespace else ""
        return self.cluster.watch(f"/api/v1{scope}/pods", self.handle)

    def handle(self, line: bytes) -> None:
        """A request that fails was about a pod that has changed since, so an event will follow."""
        event = json.loads(line)
        pod = event["object"]
        if event["type"] == "ERROR":
            raise RuntimeError(pod["message"])
        this_pod = {"uid": pod["metadata"]["uid"]}  # A StatefulSet's next has the same name.
        if event["type"] == "DELETED":
            self.moves += 1
        elif "deletionTimestamp" in pod["metadata"]:
            options = {"gracePeriodSeconds": 0, "preconditions": this_pod}
            self.cluster.exchange("DELETE", path_of(pod), options)
        elif "nodeName" in pod["spec"] and pod["status"]["phase"] == "Pending":
            status = READY if pod["spec"]["restartPolicy"] == "Always" else {"phase": "Succeeded"}
            change = {"metadata": this_pod, "status": status}
            self.cluster.exchange("PATCH", f"{path_of(pod)}/status", change)
            self.moves += 1
        self.last_event = time.monotonic()

    def wait_until_idle(self, seconds: float) -> None:
        self.last_event = time.monotonic()
        while (left := self.last_event + seconds - time.monotonic()) > 0:
            time.sleep(left)
