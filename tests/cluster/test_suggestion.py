"""Under the quota that `quantity quota --suggest` prints, real workloads scale and roll out."""

import json
import subprocess
import unittest

import control_plane
from client import Json, collection, path_of
from control_plane import wait_for
from kubelets import Kubelets
from objects import is_rolled_out, make, workload

MOST_REPLICAS = 5


def release(namespace: str, image: str) -> list[Json]:
    def pod(**limits: str) -> Json:
        resources = {"requests": {"cpu": "130m", "memory": "100M"}, "limits": limits}
        app = {"name": "app", "image": image, "resources": resources}
        return {"containers": [app], "nodeName": "absent"}

    disk = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1500M"}}}
    claims = [{"metadata": {"name": "data"}, "spec": disk | {"storageClassName": "fast"}}]
    trainer = pod(cpu="1", memory="1Gi", **{"example.com/gpu": "1", "hugepages-2Mi": "6Mi"})
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
    scaling = {"scaleTargetRef": target, "maxReplicas": MOST_REPLICAS}
    return [
        workload("Deployment", "web", namespace, pod(memory="0.3Gi"), replicas=2),
        workload("Deployment", "trainer", namespace, trainer, replicas=1),
        workload("StatefulSet", "db", namespace, pod(), replicas=2, volumeClaimTemplates=claims),
        make("HorizontalPodAutoscaler", "web", namespace, spec=scaling),
    ]


class SuggestionTest(unittest.TestCase):
    def test_the_server_accepts_the_suggestion_and_the_workloads_under_it(self) -> None:
        cluster = control_plane.shared()
        namespace = cluster.new_namespace()
        first, second = release(namespace, "i:1"), release(namespace, "i:2")[:-1]
        suggestion = subprocess.run(
            [control_plane.QUANTITY, "quota", "--suggest", "-"],
            input="".join(map(json.dumps, first)).encode(),
            stdout=subprocess.PIPE,
            check=True,
        ).stdout
        quotas = collection(make("ResourceQuota", "", namespace))
        quota = cluster.call("POST", f"{quotas}?fieldValidation=Strict", suggestion)
        self.assertLessEqual({"requests.cpu", "requests.memory"}, set(quota["spec"]["hard"]))

        def are_rolled_out() -> bool:
            return all(is_rolled_out(cluster.call("GET", path_of(body))) for body in second)

        controllers = cluster.controllers(
            "deployment", "replicaset", "statefulset", "resourcequota"
        )
        with controllers, Kubelets(cluster).running(namespace):
            wait_for(lambda: cluster.call("GET", path_of(quota))["status"], "the quota's status")
            first[0]["spec"]["replicas"] = second[0]["spec"]["replicas"] = MOST_REPLICAS
            for body in first:
                cluster.create(body)
            wait_for(are_rolled_out, "the first version")
            for body in second:
                cluster.call("PUT", path_of(body), body)
            wait_for(are_rolled_out, "the second version")
