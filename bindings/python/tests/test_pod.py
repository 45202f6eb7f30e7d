"""How a pod is read, and that each option reaches the library. Totals are in test_vectors.py."""

import pytest
from kubernetes import client
from kubernetes.dynamic.resource import ResourceInstance

from libquantity import ParseError, Pod


def container(name="app", **resources):
    return {"name": name, "resources": resources}


def cpu(amount):
    return {"cpu": amount}


RESIZING = {
    "kind": "Pod",
    "spec": {
        "initContainers": [{**container("proxy", requests=cpu("1")), "restartPolicy": "Always"}],
        "containers": [container(requests=cpu("2"), limits=cpu("2"))],
    },
    "status": {
        "containerStatuses": [
            {"name": "app", "resources": {"requests": cpu("1"), "limits": cpu("7")}}
        ],
        "initContainerStatuses": [
            {"name": "proxy", "allocatedResources": cpu("5"), "resources": {"requests": cpu("1")}}
        ],
    },
}


def test_pod_template_and_spec():
    spec = client.V1PodSpec(
        containers=[
            client.V1Container(name="app", resources=client.V1ResourceRequirements(limits=cpu("1")))
        ]
    )
    for source in (spec, client.V1Pod(spec=spec), client.V1PodTemplateSpec(spec=spec)):
        assert Pod(source).requests() == cpu(1)
        assert Pod(source, apply_defaults=False).requests() == {}


def test_objects_of_the_dynamic_client():
    pod = Pod(ResourceInstance(None, RESIZING))
    assert pod.requests() == cpu(3)
    assert pod.requests(use_status=True) == Pod(RESIZING).requests(use_status=True)


def test_amounts_as_yaml_gives_them():
    requests = {"cpu": 0.1, "memory": " 1Gi ", "example.com/a": None, "example.com/b": 2}
    pod = Pod({"containers": [container(requests=requests), {"resources": None}]})
    assert str(pod.requests()) == "cpu=100m,example.com/a=0,example.com/b=2,memory=1Gi"


def test_options():
    pod = Pod(
        {
            "containers": [container(limits=cpu("1")), container("other")],
            "resources": {"requests": cpu("2"), "limits": cpu("4")},
            "overhead": cpu("250m"),
        }
    )
    assert (pod.requests(), pod.limits()) == (cpu(2.25), cpu(4.25))
    assert (pod.requests(exclude_overhead=True), pod.limits(exclude_overhead=True)) == (
        cpu(2),
        cpu(4),
    )
    assert pod.requests(skip_pod_level=True) == pod.limits(skip_pod_level=True) == cpu(1.25)
    assert pod.requests(skip_pod_level=True, skip_containers=True) == cpu(0.25)
    assert pod.requests(skip_pod_level=True, missing="cpu=3") == cpu(4.25)
    assert (
        str(pod.requests(skip_pod_level=True, scheduler_defaults=True)) == "cpu=1350m,memory=400Mi"
    )


def test_a_limit_that_is_no_bound():
    pod = Pod(
        {"containers": [container(limits={"cpu": 1, "memory": 1}), container("b", limits=cpu(1))]}
    )
    assert (pod.is_bounded("cpu"), pod.is_bounded("memory")) == (True, False)
    assert repr(pod) == "<Pod Burstable, requests {'cpu': '2', 'memory': '1'}>"


def test_resize():
    pod = Pod(RESIZING)
    assert (pod.requests(), pod.limits()) == (cpu(3), cpu(2))
    assert (pod.requests(use_status=True), pod.limits(use_status=True)) == (cpu(7), cpu(7))


def test_infeasible_resize():
    def requests(reason):
        state = {"name": "app", "allocatedResources": cpu(1), "resources": {"requests": cpu(1)}}
        status = {
            "containerStatuses": [state],
            "conditions": [{"type": "Ready"}, {"type": "PodResizePending", "reason": reason}],
        }
        pod = {"spec": {"containers": [container(requests=cpu(9))]}, "status": status}
        return Pod(pod).requests(use_status=True)

    assert (requests("Deferred"), requests("Infeasible")) == (cpu(9), cpu(1))


def test_pod_level_status():
    spec = {"containers": [container()], "resources": {"requests": cpu(1), "limits": cpu(1)}}
    status = {"allocatedResources": cpu(3), "resources": {"requests": cpu(2), "limits": cpu(4)}}
    pod = Pod({"spec": spec, "status": status})
    assert pod.requests(use_status=True) == cpu(1)
    assert (pod.requests(use_pod_status=True), pod.limits(use_pod_status=True)) == (cpu(3), cpu(4))


def test_limit_ranges():
    spec = {"containers": [container()]}
    limits = [{"type": "Pod", "max": cpu(9)}, {"type": "Container", "default": cpu(2)}]
    assert Pod(spec, limit_ranges=[{"spec": {"limits": limits}}]).limits() == cpu(2)
    with pytest.raises(TypeError, match="limit_ranges: expected a list"):
        Pod(spec, limit_ranges={"limits": limits})
    with pytest.raises(ValueError, match=r"limit_ranges\[0\]: expected a LimitRange"):
        Pod(spec, limit_ranges=limits)
    with pytest.raises(ValueError, match="apply_defaults"):
        Pod(spec, limit_ranges=[{"limits": limits}], apply_defaults=False)


def test_errors_name_the_field():
    with pytest.raises(ParseError) as caught:
        Pod({"spec": {"containers": [container(), container(limits={"memory": "1GB"})]}})
    assert caught.value.field == "spec.containers[1].resources.limits.memory"
    with pytest.raises(TypeError, match=r"^containers\[0\].resources.requests.*cpu.*not bool"):
        Pod({"containers": [container(requests=cpu(True))]})
    with pytest.raises(
        TypeError, match=r"^containers\[0\].resources: expected an object, not list"
    ):
        Pod({"containers": [{"resources": []}]})
    with pytest.raises(TypeError, match=r"^containers: expected a list, not dict"):
        Pod({"containers": container()})
    with pytest.raises(TypeError, match=r"^overhead: expected a mapping, not str"):
        Pod({"containers": [], "overhead": "1"})


@pytest.mark.parametrize("source", [None, {}, {"spec": {"template": RESIZING}}])
def test_what_is_no_pod_does_not_cost_nothing(source):
    with pytest.raises(ValueError, match="no containers"):
        Pod(source)
