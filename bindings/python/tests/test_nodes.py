"""That each argument of the node, cgroup and autoscaling calls reaches the library."""

import pytest
from kubernetes import client

from libquantity import (
    Cgroup,
    Node,
    ParseError,
    Pod,
    PodReading,
    Quantity,
    cpu_quota,
    cpu_shares,
    cpu_weight,
    desired_replicas,
    eviction_threshold,
    node_allocatable,
)

RESOURCES = {"requests": {"cpu": "500m", "memory": "1Gi"}, "limits": {"cpu": "2"}}
POD = Pod({"containers": [{"name": "app", "resources": RESOURCES}]})


def test_a_node_counts_pods_too():
    node = Node("cpu=4,memory=16Gi,pods=5")
    assert node.fit_count(POD) == 5
    node.add(POD, 4)
    node.add({"cpu": 3})
    assert repr(node) == "<Node, available {'cpu': '-1', 'memory': '12Gi', 'pods': '0'}>"
    assert str(node.lacking(POD)) == "cpu=1500m,pods=1"
    node.remove("cpu=3")
    assert node.fits(POD)
    with pytest.raises(ValueError, match="only what a node holds"):
        node.remove(POD, 5)
    for call in (Node, node.add, node.lacking, node.fit_count):
        with pytest.raises(ValueError, match="negative"):
            call("cpu=-1")


def test_a_resizing_pod_holds_the_larger_amount():
    status = {"containerStatuses": [{"name": "app", "resources": {"requests": {"cpu": 3}}}]}
    node = Node("cpu=4,memory=1Gi,pods=9")
    node.add(
        Pod({"spec": {"containers": [{"name": "app", "resources": RESOURCES}]}, "status": status})
    )
    assert node.available.cpu == 1


@pytest.mark.parametrize(
    "form", [lambda model, source: source, lambda model, source: model.from_dict(source)]
)
def test_a_node_takes_objects(form):
    node = Node(
        form(client.V1Node, {"status": {"allocatable": {"cpu": "4", "memory": "4Gi", "pods": "9"}}})
    )
    spec = {"containers": [{"name": "app", "resources": RESOURCES}]}
    node.add(form(client.V1Pod, {"spec": spec}), 2)
    node.add(form(client.V1Pod, {"spec": spec, "status": {"phase": "Succeeded"}}))
    node.remove(form(client.V1PodSpec, spec))
    assert str(node.available) == "cpu=3500m,memory=3Gi,pods=8"
    assert node.fit_count(form(client.V1PodTemplateSpec, {"spec": spec})) == 3
    with pytest.raises(ValueError, match=r"status\.allocatable"):
        Node(form(client.V1Node, {"metadata": {"name": "new"}}))


@pytest.mark.parametrize("hard", ["memory.available<25%", {"memory.available": Quantity("4Gi")}])
def test_allocatable(hard):
    left = node_allocatable(
        "cpu=4,memory=16Gi", kube_reserved="cpu=1", system_reserved="memory=1Gi", eviction_hard=hard
    )
    assert str(left) == "cpu=3,memory=11Gi"


def test_bad_thresholds():
    assert eviction_threshold(1024, "1Gi") == 1024
    with pytest.raises(ParseError, match=r"'memory\.free<1'"):
        node_allocatable("cpu=1", eviction_hard={"memory.free": 1})
    with pytest.raises(ValueError, match="negative"):
        node_allocatable("cpu=-1")
    with pytest.raises(ParseError, match="'101%'"):
        eviction_threshold("101%", "1Gi")


def test_cgroups():
    assert (cpu_quota("500m", 50_000), cpu_weight(1024), cpu_weight(1024, linear=True)) == (
        25_000,
        100,
        39,
    )
    assert POD.cgroup() == Cgroup(cpu_shares=512, cpu_quota=200_000, memory=None)
    assert POD.cgroup(10_000).cpu_quota == 20_000
    for call in (lambda: cpu_shares(-1), lambda: cpu_quota(1, 1), lambda: cpu_weight(-1)):
        with pytest.raises(ValueError, match="negative"):
            call()


def test_what_a_container_is_given():
    assert POD.oom_score_adjustment("app", "4Gi") == POD.oom_score_adjustment(0, "4Gi") == 750
    assert POD.oom_score_adjustment("app", "4Gi", node_critical=True) == -997
    assert POD.downward_value("app", "requests.cpu") == 1
    assert (
        POD.downward_value("app", "limits.memory", divisor="1Mi", allocatable="memory=2Gi") == 2048
    )
    with pytest.raises(ValueError, match=r"limits\.memory"):
        POD.downward_value("app", "memory")
    with pytest.raises(KeyError):
        POD.downward_value("other", "requests.cpu")
    with pytest.raises(IndexError):
        POD.oom_score_adjustment(1, "4Gi")


def test_autoscaling():
    def wanted(pods, target, **options):
        return desired_replicas(4, pods, target=target, **{"max_replicas": 20, **options})

    busy = [PodReading("900m", request=1)] * 4
    assert (wanted(busy, 60), wanted(busy, 60, max_replicas=5)) == (6, 5)
    assert (wanted(busy, 360), wanted(busy, 360, min_replicas=2)) == (1, 2)
    assert (wanted(busy, 85), wanted(busy, 85, tolerance_up=0.01)) == (4, 5)
    assert (wanted(busy, 180), wanted(busy, 180, tolerance_down=0.6)) == (2, 4)
    assert wanted([*busy[:3], PodReading(request=1, ready=False)], 30) == 9
    assert wanted(busy, "450m", kind="average-value") == 8
    assert wanted([PodReading()] * 4, 10, kind="value", value=30) == 12
    assert wanted([], 10, kind="value-per-replica", value=30) == 3
    for pods, target, cause in (
        ([], 60, "pod"),
        (busy, 0, "target"),
        ([PodReading(1)], 60, "request"),
    ):
        with pytest.raises(ValueError, match=cause):
            wanted(pods, target)
