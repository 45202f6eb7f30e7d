"""That each part of an inventory reaches Python. The server's evictions are in test_vectors.py."""

import gc
import itertools
import pickle

import pytest
import yaml
from kubernetes import client

from libquantity import Budget, Inventory, NodeLoad, ObjectError, Pending, Policy, Total

OBJECTS = """
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {team: shop}, creationTimestamp: 2020-01-02T03:04:05Z}
spec:
  replicas: 4
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, resources: {limits: {cpu: 500m}}}]}
---
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent, namespace: system}
spec:
  template:
    spec: {containers: [{name: agent, resources: {requests: {cpu: 100m, memory: 64m}}}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {minAvailable: 4, selector: {matchLabels: {app: web}}}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: team}
spec: {hard: {requests.cpu: 1}}
"""


def load(**options):
    return Inventory(yaml.safe_load_all(OBJECTS), **options)


def test_workloads_and_totals():
    inventory = load(namespace="shop", nodes=3)
    web, agent = inventory.workloads
    assert (
        repr(inventory.workloads)
        == "(<Workload Deployment shop/web>, <Workload DaemonSet system/agent>)"
    )
    assert (web.replicas, web.peak, web.qos, web.is_evictable) == (4, 5, "Burstable", False)
    assert (web.label("team"), web.label("app"), web.label("other")) == ("shop", "web", None)
    assert (web.group, web.node_name, web.object["metadata"]["name"]) == (None, None, "web")
    assert web.total() == Total(4, {"cpu": 2}, {"cpu": 2}, ("memory",), False, False)
    assert (agent.total().pods, web.total(1).requests) == (3, {"cpu": 0.5})
    assert inventory.total == Total.of(inventory.workloads)
    assert inventory.peak == Total.of(iter(inventory.workloads), peak=True) != inventory.total
    assert (inventory.total.guesses_nodes, load().total.guesses_nodes) == (False, True)
    assert inventory.budgets == {("shop", "web"): Budget(4, 0, True, False)}


def test_a_sum_of_workloads_has_the_marks_of_the_inventory():
    storage = {"ephemeral-storage": "1Gi"}
    sizes = [{}, {"requests": storage}, {"limits": storage}, {"limits": {"cpu": 1, "memory": 1}}]
    for chosen in itertools.product(sizes, repeat=2):
        specs = ({"containers": [{"name": "app", "resources": size}]} for size in chosen)
        inventory = Inventory({"kind": "Pod", "spec": spec} for spec in specs)
        assert Total.of(inventory.workloads) == inventory.total, chosen
    assert inventory.workloads[0].total(0) == Total.of([])


def test_a_document_that_is_skipped_draws_a_warning():
    inventory = Inventory([{"replicaCount": 1}])
    assert [finding.code for finding in inventory.findings] == ["slip/not-an-object"]
    assert inventory.add({"image": "web"}) == inventory.findings == inventory.check()


def test_check():
    inventory = load(nodes=1)
    assert [finding.code for finding in inventory.findings] == ["slip/wrong-unit"]
    assert {(finding.code, finding.object["kind"]) for finding in inventory.check()} == {
        ("slip/wrong-unit", "DaemonSet"),
        ("quota/exceeded", "ResourceQuota"),
        ("budget/blocks-drain", "PodDisruptionBudget"),
    }


def test_the_pod_of_a_workload_outlives_the_inventory():
    web = load().workloads[0]
    stored, written = web.pod(), web.pod(apply_defaults=False)
    del web
    gc.collect()
    assert (stored.requests(), written.requests(), stored.validate()) == ({"cpu": 0.5}, {}, ())
    assert Policy([{"spec": {"hard": {"cpu": 2}}}]).fit_count(stored) == 4
    with pytest.raises(TypeError, match="cannot pickle"):
        pickle.dumps(stored)


def test_a_custom_kind():
    kind = {"apiVersion": "example.com/v1", "kind": "Cache"}
    cache = {
        **kind,
        "metadata": {"name": "c"},
        "spec": {"size": 3, "resources": {"limits": {"cpu": 1}}},
    }
    assert Inventory([cache]).uncounted == 1
    paths = {"resources": "spec.resources", "replicas": "spec.size", "lowerBound": True}
    inventory = Inventory([cache], kinds=[{**kind, **paths}])
    assert (inventory.total.requests, inventory.total.is_lower_bound) == ({"cpu": 3}, True)
    assert (inventory.workloads[0].group, inventory.uncounted) == ("example.com", 0)


def test_lists_and_items_of_the_official_client():
    spec = {"containers": [{"name": "app", "resources": {"requests": {"cpu": "1"}}}]}
    owner = {
        "apiVersion": "apps/v1",
        "kind": "ReplicaSet",
        "name": "set",
        "uid": "s",
        "controller": True,
    }
    metadata = {"name": "p", "uid": "p", "ownerReferences": [owner]}
    pod = client.V1Pod.from_dict({"metadata": metadata, "spec": {**spec, "nodeName": "n1"}})
    replica_set = client.V1ReplicaSet.from_dict(
        {
            "metadata": {"name": "set", "uid": "s"},
            "spec": {"replicas": 1, "selector": {}, "template": {"spec": spec}},
        }
    )
    for pods in (pod, client.V1PodList(api_version="v1", kind="PodList", items=[pod])):
        (workload,) = Inventory([pods, replica_set]).workloads
        assert (workload.kind, workload.total().requests) == ("ReplicaSet", {"cpu": 1})
        assert [(live.name, live.node_name) for live in workload.live_pods()] == [("p", "n1")]


def test_placement():
    def node(name, **spec):
        status = {"allocatable": {"cpu": 2, "pods": 9}}
        return {"kind": "Node", "metadata": {"name": name}, "spec": spec, "status": status}

    def pod(name, node_name):
        resources = {"requests": {"cpu": 1}, "limits": {"cpu": 3}}
        spec = {"nodeName": node_name, "containers": [{"name": "c", "resources": resources}]}
        return {"kind": "Pod", "metadata": {"name": name, "uid": name}, "spec": spec}

    web = next(yaml.safe_load_all(OBJECTS))
    web["spec"]["replicas"] = 7
    taints = [{"key": "gpu", "effect": "NoSchedule"}]
    nodes = [
        node("a"),
        node("b", unschedulable=True),
        node("c", taints=taints),
        node("d", taints=taints),
    ]
    inventory = Inventory([*nodes, pod("p", "a"), pod("q", "gone"), web])

    placement = inventory.place("cpu=1")
    assert placement.nodes[0] == NodeLoad(
        "a",
        1,
        False,
        {"cpu": 2, "pods": 9},
        {"cpu": 1},
        {"cpu": 3},
        {"cpu": 1, "pods": 8},
        {"cpu": 50},
        {"cpu": 150},
    )
    assert placement.nodes[1].is_cordoned
    (pending,) = placement.pending
    assert (pending.workload.name, placement.new_nodes, inventory.place().new_nodes) == (
        "web",
        3,
        0,
    )
    assert pending == Pending(pending.workload, {"cpu": 0.5}, 7, 2, 5, 1, 2, 0)
    assert [finding.code for finding in placement.findings] == ["node/missing"]
    with pytest.raises(ValueError, match="negative"):
        inventory.place("cpu=-1")


def test_an_unreadable_object_gives_no_total():
    broken = OBJECTS.replace("cpu: 500m", "cpu: half").replace("cpu: 100m", "cpu: []")
    with pytest.raises(ObjectError) as caught:
        Inventory(yaml.safe_load_all(broken))
    assert [cause.object["kind"] for cause in caught.value.findings] == ["Deployment", "DaemonSet"]
    with pytest.raises(TypeError, match="expected a list"):
        Inventory({"kind": "Pod"})
    with pytest.raises(ValueError, match="negative"):
        Inventory([], nodes=-1)
