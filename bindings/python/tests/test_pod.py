"""How a pod is read, and that each option reaches the library. Totals are in test_vectors.py."""

import copy
import json
from collections import OrderedDict
from decimal import Decimal
from fractions import Fraction
from types import MappingProxyType, SimpleNamespace

import numpy
import pytest
from kubernetes import client
from kubernetes.dynamic.resource import ResourceInstance

import vectors
from libquantity import Explanation, ObjectError, ParseError, Pod, Quantity, ResourceList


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


@pytest.mark.parametrize(
    "half", [Quantity("500m"), Decimal("0.5"), Fraction(1, 2), numpy.float32(0.5), numpy.str_(".5")]
)
@pytest.mark.parametrize("mapping", [dict, OrderedDict, MappingProxyType, ResourceList])
@pytest.mark.parametrize("sequence", [list, tuple, iter])
def test_any_kind_of_container_and_number(half, mapping, sequence):
    containers = sequence([container(requests=mapping(cpu(half)))] * 100)
    assert Pod(SimpleNamespace(containers=containers)).requests() == cpu(50)


def test_it_holds_a_copy():
    source = {"containers": [container(requests=cpu(1))]}
    pod = Pod(source)
    source["containers"][0]["resources"]["requests"]["cpu"] = 2
    assert pod.requests() == copy.deepcopy(pod).requests() == cpu(1)


def test_what_the_object_raises_is_passed_on():
    class Broken:
        @property
        def resources(self):
            raise KeyError("broken")

    with pytest.raises(KeyError, match="broken"):
        Pod({"containers": [Broken(), container()]})
    with pytest.raises(TypeError, match="key must be a str"):
        Pod({"containers": [container(limits={1: 1})]})


def test_strictness():
    def read(amount, **options):
        return Pod({"containers": [container(requests=cpu(amount))]}, **options).requests().cpu

    assert (read("m"), read("0.1n", require_digit=True)) == (0, Quantity("1m"))
    assert read("1.5", strict=True) == 1.5
    for amount, option in (("m", "require_digit"), ("m", "strict"), ("0.1n", "strict")):
        with pytest.raises(ParseError, match=r"^containers\[0\].resources.requests.cpu"):
            read(amount, **{option: True})
    with pytest.raises(ObjectError, match="null has no digit"):
        read(None, strict=True)


def test_a_list_as_the_server_reads_it():
    assert str(ResourceList.read({"cpu": " 1 ", "memory": None})) == "cpu=1,memory=0"
    assert ResourceList.read(None) == {}
    with pytest.raises(ParseError, match=r"^memory: cannot parse 'Mi'"):
        ResourceList.read({"memory": "Mi"}, require_digit=True)


def test_containers_after_defaults():
    ranges = [{"limits": [{"type": "Container", "default": {"memory": "1Gi"}}]}]
    proxy, app = Pod(RESIZING, limit_ranges=ranges).containers
    assert (proxy.name, proxy.kind, app.name, app.kind) == ("proxy", "sidecar", "app", "app")
    assert (str(proxy.requests), str(proxy.limits)) == ("cpu=1,memory=1Gi", "memory=1Gi")
    assert (proxy.allocated, proxy.actuated_requests, proxy.actuated_limits) == (
        cpu(5),
        cpu(1),
        None,
    )
    assert (app.allocated, app.actuated_limits) == (None, cpu(7))


def test_explanations():
    spec = {
        "initContainers": [container("setup", requests=cpu(3))],
        "containers": [container(limits={"cpu": 1, "memory": "1Gi"})],
        "resources": {"limits": {"memory": "2Gi"}},
        "overhead": cpu("250m"),
    }
    pod = Pod(spec, apply_defaults=False)
    assert (pod.overhead, pod.resources.requests, pod.resources.limits) == (
        cpu(0.25),
        {},
        {"memory": 2**31},
    )
    setup = pod.containers[0]
    assert setup.kind == "init"
    assert pod.explain_request("cpu") == Explanation(
        "init-container", setup, Quantity("250m"), False
    )
    assert pod.explain_request("cpu", missing="cpu=4").source == "steady-state"
    assert pod.explain_limit("memory") == Explanation("pod-level", None, None, True)
    assert not pod.explain_limit("memory", skip_pod_level=True).is_bound
    assert pod.explain_request("pods").source == "none"


def test_releases():
    spec = {"containers": [container(limits=cpu(1)), container("unlimited")]}
    assert Pod(spec).limits() == Pod(spec, release="1.37").limits() == cpu(1)
    assert Pod(spec, release="v1.38.0-gke.100").limits() == {}
    with pytest.raises(ValueError, match="expected a release"):
        Pod(spec, release="latest")
    with pytest.raises(TypeError):
        Pod(spec, release=1.4)


def test_the_resize_condition_as_the_command_reads_it():
    source = json.loads((vectors.ROOT / "tests/cases/input/resize-condition.json").read_text())
    assert Pod(source).requests(use_status=True) == cpu(1)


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
    named = [
        {"metadata": {"name": name}, "spec": {"limits": [{"type": "Container", "default": cpu(n)}]}}
        for name, n in (("z", 1), ("a", 2))
    ]
    assert Pod(spec, limit_ranges=iter(named)).limits() == cpu(1)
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
        TypeError, match=r"^containers\[0\].resources: .*must be a mapping, not a list"
    ):
        Pod({"containers": [{"resources": []}]})
    with pytest.raises(TypeError, match=r"^containers: .*must be a list, not a mapping"):
        Pod({"containers": container()})
    with pytest.raises(TypeError, match=r"^overhead: .*must be a mapping, not the text"):
        Pod({"containers": [], "overhead": "1"})


@pytest.mark.parametrize("source", [None, {}, {"spec": {"template": RESIZING}}])
def test_what_is_no_pod_does_not_cost_nothing(source):
    with pytest.raises(ValueError, match=r"no containers|must be a mapping"):
        Pod(source)


@pytest.mark.parametrize("kind", [{}, {"kind": "PodMetrics"}])
def test_a_reading_is_no_pod(kind):
    with pytest.raises(ObjectError, match="PodMetrics"):
        Pod({**kind, "window": "15s", "containers": [{"name": "app", "usage": cpu("1n")}]})
