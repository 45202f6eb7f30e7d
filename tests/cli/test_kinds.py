"""The kinds that are built in, and the same descriptions in a file for `--kinds`."""

import json
import unittest
from pathlib import Path

from harness import CommandTest, pod, thing

DESCRIPTIONS = """
apiVersion: copy.io/v1
kind: RayCluster
lowerBound: true
suspend: spec.suspend
autoscaled: spec.enableInTreeAutoscaling
groups:
- {path: spec.headGroupSpec, template: template, podLabel: ray.io/group=headgroup}
- path: spec.workerGroupSpecs
  name: groupName
  template: template
  replicas: replicas
  zeroByDefault: true
  minReplicas: minReplicas
  maxReplicas: maxReplicas
  shards: numOfHosts
  suspend: suspend
  podLabel: ray.io/group={group}
---
apiVersion: copy.io/v1
kind: Elasticsearch
lowerBound: true
groups:
- path: spec.nodeSets
  name: name
  template: podTemplate
  replicas: count
  zeroByDefault: true
  container: elasticsearch
  memoryLimit: 2Gi
  volumes:
  - path: volumeClaimTemplates
    name: metadata.name
    size: spec.resources.requests.storage
    claimName: '{volume}-{name}-es-{group}-{number}'
    defaultName: elasticsearch-data
    defaultSize: 1Gi
---
apiVersion: copy.io/v1
kind: Cluster
lowerBound: true
resources: spec.resources
replicas: spec.instances
suspendAnnotation: cnpg.io/hibernation=on
volumes:
- {path: spec.storage, size: [size, pvcTemplate.resources.requests.storage]}
"""

OBJECTS = """
apiVersion: v1
kind: ResourceQuota
metadata: {name: q}
spec: {hard: {requests.storage: 5Gi, pods: 9}}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: r}
spec:
  enableInTreeAutoscaling: true
  headGroupSpec:
    template: &pod {spec: {containers: [{name: ray, resources: {limits: {cpu: 1}}}]}}
  workerGroupSpecs:
  - {groupName: small, minReplicas: 2, maxReplicas: 3, numOfHosts: 2, template: *pod}
---
apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata: {name: e}
spec: {nodeSets: [{name: hot, count: 3}]}
---
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: pg, annotations: {cnpg.io/hibernation: 'on'}}
spec: {instances: 2, storage: {pvcTemplate: {resources: {requests: {storage: 10Gi}}}}}
"""


class Kinds(CommandTest):
    def answers(self, given, *words):
        pods = self.pods(given, *words)
        checked, _ = self.run_command("check", "-o", "json", "-", *words, given=given, status=1)
        return (
            [(each["name"], each["replicas"], each["requests"]) for each in pods["workloads"]],
            [each["message"] for each in json.loads(checked)["findings"]],
        )

    def test_a_kind_that_holds_a_nul_is_not_taken_for_the_next(self):
        given = [thing("Pod\0x", "odd"), pod("plain")]
        results, _ = self.run_command("pods", "-o", "json", "-", given=given)
        self.assertEqual([row["name"] for row in json.loads(results)["workloads"]], ["plain"])

    def test_a_file_can_say_what_is_built_in(self):
        rows, messages = self.answers(OBJECTS)
        self.assertEqual([row[:2] for row in rows], [("r", 1), ("r", 4), ("e", 3), ("pg", 0)])
        self.assertRegex("\n".join(messages), "requests.storage.*23Gi")

        copied = OBJECTS
        for group in "ray.io/v1", "elasticsearch.k8s.elastic.co/v1", "postgresql.cnpg.io/v1":
            copied = copied.replace(group, "copy.io/v1")
        kinds = Path(self.folder({"kinds.yaml": DESCRIPTIONS}), "kinds.yaml")
        self.assertEqual(self.answers(copied, "--kinds", str(kinds)), (rows, messages))


if __name__ == "__main__":
    unittest.main()
