"""That each option reaches the library's reports, and that their JSON has the declared types."""

import types
import typing

import pytest

from libquantity import Inventory, ObjectError, reports


def conforms(value, kind):
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if typing.is_typeddict(kind):
        hints = typing.get_type_hints(kind)
        assert kind.__required_keys__ <= value.keys() <= hints.keys(), kind
        return all(conforms(member, hints[key]) for key, member in value.items())
    if origin in (typing.Union, types.UnionType):
        return any(conforms(value, choice) for choice in arguments)
    if origin is typing.Literal:
        return value in arguments
    if origin in (list, dict) and isinstance(value, origin):
        items = value.values() if origin is dict else value
        return all(conforms(item, arguments[-1]) for item in items)
    return type(value) is kind


def checked(report, kind):
    assert conforms(report, kind), report
    return report


def make(kind, name, api_version="v1", labels=None, **fields):
    metadata = {"name": name, "uid": name, "labels": labels}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def spec(cpu):
    return {"containers": [{"name": "app", "resources": {"limits": {"cpu": cpu}}}]}


def deployment(replicas):
    labels = {"app": "web"}
    template = {"metadata": {"labels": labels}, "spec": spec(1)}
    body = {"replicas": replicas, "selector": {"matchLabels": labels}, "template": template}
    return {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": "web"},
        "spec": body,
    }


NODES = [
    make("Node", name, labels={"zone": name[0]}, status={"allocatable": {"cpu": 2, "pods": 9}})
    for name in ("a1", "b1")
]
POD = make("Pod", "alone", spec={**spec(2), "nodeName": "a1"}, status={"phase": "Running"})
QUOTA = make("ResourceQuota", "team", spec={"hard": {"requests.cpu": 10}})
OBJECTS = [*NODES, POD, QUOTA, deployment(4)]


def test_pods():
    inventory = Inventory(OBJECTS)
    report = checked(inventory.report_pods(sort="cpu", explain=True), reports.PodsReport)
    assert [row["name"] for row in report["workloads"]] == ["web", "alone"]
    assert report["workloads"][0]["explain"]["requests"]["cpu"]["containers"] == ["app"]
    assert report["total"]["requests"] == inventory.total.requests.to_dict() == {"cpu": "6"}

    (group,) = checked(inventory.report_pods(by="namespace"), reports.PodsReport)["groups"]
    assert (group["name"], group["pods"]) == ("default", 5)
    for baseline, change in ((Inventory([deployment(1)]), 4), (inventory, 0)):
        report = checked(inventory.report_pods(baseline=baseline), reports.PodsReport)
        assert report["change"]["pods"] == change


def test_groups_of_pods():
    template = {"spec": spec(1)}
    workers = [{"groupName": "small", "replicas": 2, "template": template}]
    groups = {"headGroupSpec": {"template": template}, "workerGroupSpecs": workers}
    inventory = Inventory([make("RayCluster", "ray", "ray.io/v1", spec=groups)])
    rows = checked(inventory.report_pods(), reports.PodsReport)["workloads"]
    assert [row["podGroup"] for row in rows] == [each.pod_group for each in inventory.workloads]
    assert (rows[-1]["podGroup"], rows[-1]["replicas"]) == ("small", 2)


def test_check():
    inventory = Inventory([QUOTA, deployment(11)])
    report = checked(inventory.report_check(), reports.CheckReport)
    assert ("quota/exceeded" in {f["code"] for f in report["findings"]}, report["passes"]) == (
        True,
        False,
    )
    assert inventory.report_check(ignore=["budget", "quota"])["passes"]
    doubtful = Inventory([deployment(1)], release="1.99")
    assert [doubtful.report_check(strict=strict)["passes"] for strict in (False, True)] == [
        True,
        False,
    ]


def test_nodes():
    inventory = Inventory(OBJECTS)
    report = inventory.report_nodes(by="label:zone", node={"cpu": 1})
    assert [group["name"] for group in checked(report, reports.NodesReport)["groups"]] == ["a", "b"]
    assert (report["pending"][0]["placed"], report["newNodes"]) == (2, 2)
    for options, nodes in (({"drain": "zone=a"}, ["a1"]), ({"lose": ["a1", "b1"]}, ["a1", "b1"])):
        drain = checked(inventory.report_nodes(**options), reports.NodesReport)["drain"]
        assert (drain["nodes"], drain["recovers"]) == (nodes, False)
        assert [(pod["name"], pod["outcome"]) for pod in drain["pods"]] == [("alone", "lost")]


def test_quota():
    inventory = Inventory(OBJECTS)
    (quota,) = checked(inventory.report_quota(), reports.QuotaReport)["quotas"]
    assert (quota["needed"], quota["peak"]) == ({"requests.cpu": "6"}, {"requests.cpu": "7"})
    for headroom, cpu in ((None, "7"), ("100%", "14")):
        report = inventory.report_quota(suggest=True, headroom=headroom)
        assert checked(report, reports.QuotaReport)["suggestions"][0]["hard"]["requests.cpu"] == cpu


def test_top():
    containers = [{"name": "app", "usage": {"cpu": "500000000n"}}]
    reading = make("PodMetrics", "alone", "metrics.k8s.io/v1beta1", containers=containers)
    inventory = Inventory([POD, reading, reading])
    report = checked(inventory.report_top(sort="cpu"), reports.TopReport)
    assert (report["sum"]["cpu"], report["items"][0]["requestsPercent"]) == ("500m", {"cpu": 25})
    assert checked(inventory.report_top(by="node"), reports.TopReport)["groups"][0]["name"] == "a1"


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("pods", {"by": "colour"}, "by does not take 'colour'"),
        ("pods", {"by": "namespace", "explain": True}, "together"),
        ("check", {"ignore": "no/such"}, "ignore does not take"),
        ("nodes", {"drain": "c1"}, "no node"),
        ("nodes", {"node": "cpu=-1"}, "node does not take"),
        ("quota", {"headroom": "much"}, "headroom does not take"),
    ],
)
def test_bad_options(name, options, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(Inventory(OBJECTS), f"report_{name}")(**options)


def test_no_report_while_an_object_is_unreadable():
    inventory = Inventory(OBJECTS)
    with pytest.raises(ObjectError):
        inventory.add(make("Pod", "bad", spec=spec("much")))
    with pytest.raises(ObjectError) as caught:
        inventory.report_pods()
    assert [(f.code, f.name) for f in caught.value.findings] == [("invalid/quantity", "bad")]
    inventory.remove(make("Pod", "bad"))
    assert inventory.report_pods()["total"]["pods"] == 5
