"""That scaling and patches reach Python. The rules are tested in C, and on a real server."""

import copy
import pickle
from decimal import Decimal
from fractions import Fraction

import pytest

import vectors
from libquantity import Pod, Policy, Quantity

APP = {
    "name": "app",
    "resources": {"requests": {"cpu": "300m", "memory": "1Gi"}, "limits": {"cpu": "0.6"}},
}
SETUP = {"name": "setup", "resources": {"requests": {"cpu": "100m"}}}
SOURCE = {"kind": "Pod", "spec": {"containers": [APP], "initContainers": [SETUP]}}
POD = Pod(SOURCE)


def patched(source, patch):
    result = copy.deepcopy(source)
    for operation in patch:
        *steps, last = (step.replace("~1", "/") for step in operation["path"].split("/")[1:])
        parent = result
        for step in steps:
            parent = parent[int(step) if isinstance(parent, list) else step]
        assert operation["op"] == "add" or last in parent
        parent[last] = copy.deepcopy(operation["value"])
    return result


@pytest.mark.parametrize(
    ("factor", "cpu"),
    [
        (2, "600m"),
        (1.1, "330m"),
        (1.1 * 3, "990m"),
        (1 / 3, "100m"),
        (Fraction(1, 7), "43m"),
        (Decimal("0.5"), "150m"),
        ("120%", "360m"),
    ],
)
def test_factors(factor, cpu):
    scaled = POD.scale(cpu=factor, memory=0.75)
    assert str(scaled.containers[1].requests) == f"cpu={cpu},memory=768Mi"
    assert str(POD.requests()) == "cpu=300m,memory=1Gi"


@pytest.mark.parametrize("factor", [0, -1, "0%", "half", float("nan"), None])
def test_bad_factors(factor):
    with pytest.raises(ValueError, match=r"above zero|Invalid literal"):
        POD.scale(cpu=factor)


def test_options():
    assert POD.scale(cpu=1.5).limits() == {"cpu": Quantity("900m")}
    assert POD.scale(cpu=1.5, keep_limits=True).limits() == {"cpu": Quantity("600m")}
    assert POD.scale(cpu=2).containers[0].requests == {"cpu": Quantity("100m")}
    assert POD.scale(cpu=2, new_pod=True).containers[0].requests == {"cpu": Quantity("200m")}


def test_one_container():
    resized = POD.resize_container("app", "cpu=1")
    assert POD.patch(resized) == [
        {"op": "replace", "path": "/spec/containers/0/resources/requests/cpu", "value": "1"},
        {"op": "replace", "path": "/spec/containers/0/resources/limits/cpu", "value": "1"},
    ]
    with pytest.raises(ValueError, match="cpu or memory"):
        POD.resize_container("app", "pods=1")
    with pytest.raises(KeyError):
        POD.resize_container("other", "cpu=1")


def test_a_patch_ignores_spelling_and_defaults():
    one, other = (
        Pod({"spec": {"containers": [{"name": "app", "resources": {"limits": {"cpu": cpu}}}]}})
        for cpu in ("0.5", "500m")
    )
    assert one.patch(other) == one.patch(one.scale()) == []
    with pytest.raises(ValueError, match="different containers"):
        one.patch(POD)


def test_a_scaled_pod_is_a_pod():
    scaled = POD.scale(cpu=4).resize_container(-1, {"memory": "2Gi"})
    stored = pickle.dumps(scaled)
    assert b"libquantity." not in stored
    assert pickle.loads(stored).containers == copy.deepcopy(scaled).containers == scaled.containers
    assert Policy([{"spec": {"hard": {"cpu": 3}}}]).fit_count(scaled) == 2


def test_a_patched_pod_is_the_scaled_one():
    for case in vectors.cases("pods.jsonl"):
        source = {"spec": case["spec"]}
        pod = Pod(source)
        scaled = pod.scale(cpu=1.37, memory="61%", new_pod=True)
        again = Pod(patched(source, pod.patch(scaled)))
        assert (again.containers, again.resources) == (scaled.containers, scaled.resources), case
        assert (again.qos, bool(again.validate())) == (pod.qos, bool(pod.validate())), case
