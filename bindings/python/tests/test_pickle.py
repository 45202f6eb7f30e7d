"""Pickling and copying. The files in pickles/ are from earlier releases and must always load."""

import copy
import pickle
from pathlib import Path

import pytest

import vectors
from libquantity import Budget, ObjectError, ParseError, Pod, Quantity, ResourceList, Rollout
from pod_samples import sample_pods

PROTOCOLS = range(pickle.HIGHEST_PROTOCOL + 1)
SAMPLE = [
    Quantity("1.5Gi"),
    Quantity("-100m"),
    Quantity("129e6"),
    Quantity(1000, "BinarySI"),
    Quantity("123456789012345678901234567890.000000001"),
    ResourceList({"cpu": "500m", "memory": Quantity(0, "BinarySI"), "example.com/\u00e9": 1}),
    Budget(4, 1, False, False),
    Rollout(3, 2, 13, 8),
]


class TaggedQuantity(Quantity):
    pass


class TaggedList(ResourceList):
    pass


class TaggedPod(Pod):
    pass


def described(value):
    """Equality alone does not see a format."""
    if isinstance(value, ResourceList):
        return type(value), {name: described(amount) for name, amount in value.items()}
    return type(value), value, getattr(value, "format", None)


@pytest.mark.parametrize("protocol", [0, 2, 5])
def test_stored_pickles_load(protocol):
    stored = Path(__file__).parent / "pickles" / f"protocol-{protocol}.pickle"
    assert list(map(described, pickle.loads(stored.read_bytes()))) == list(map(described, SAMPLE))


def test_stored_pods_load():
    def facts(pod):
        return pod.containers, pod.overhead, pod.limits(), pod.requests(use_status=True)

    stored = pickle.loads((Path(__file__).parent / "pickles" / "pods.pickle").read_bytes())
    assert list(map(facts, stored)) == list(map(facts, sample_pods()))
    assert str(stored[-1].requests()) == "cpu=3,memory=2Gi"


def test_a_pod_of_many_containers_keeps_each_in_its_place():
    containers = [{"name": f"c{n}", "resources": {"limits": {"cpu": n}}} for n in range(300)]
    pod = Pod({"containers": iter(containers)})
    assert pod.__getstate__()["pod"] == {"containers": containers}


def test_pickles_name_only_public_types():
    assert pickle.dumps(Quantity("1.5Gi"), 0) == (
        b"clibquantity\nQuantity\np0\n(V1536Mi\np1\nVBinarySI\np2\ntp3\nRp4\n."
    )
    assert b"libquantity." not in pickle.dumps(SAMPLE, 0)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_round_trip(protocol):
    values = SAMPLE + [Quantity(text) for text in vectors.good_texts()]
    loaded = pickle.loads(pickle.dumps(values, protocol))
    assert list(map(described, loaded)) == list(map(described, values))


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_copies_keep_subclass_and_attributes(duplicate):
    for original in (TaggedQuantity("1Ki"), TaggedList(cpu=1)):
        original.tag = "kept"
        assert described(duplicate(original)) == described(original)
        assert duplicate(original).tag == "kept"


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"apply_defaults": False},
        {"release": "1.38"},
        {"limit_ranges": [{"limits": [{"type": "Container", "default": {"memory": "1Gi"}}]}]},
    ],
)
def test_pods(protocol, options):
    def facts(pod):
        return type(pod), pod.tag, pod.containers, pod.limits(), pod.requests(use_status=True)

    app = {"name": "app", "image": "unread", "resources": {"limits": {"cpu": 2}}}
    status = {
        "containerStatuses": [{"name": "app", "resources": {"requests": {"cpu": 1}}}],
        "conditions": [{"type": "PodResizePending", "reason": "Infeasible"}],
    }
    pod = TaggedPod({"spec": {"containers": [app, {}]}, "status": status}, **options)
    pod.tag = "kept"
    stored = pickle.dumps(pod, protocol)
    assert facts(pickle.loads(stored)) == facts(copy.deepcopy(pod)) == facts(pod)
    assert b"unread" not in stored
    assert b"libquantity." not in stored


def test_findings_cross_processes():
    with pytest.raises(ObjectError) as caught:
        Pod({"containers": 1})
    loaded = pickle.loads(pickle.dumps(caught.value))
    assert (type(loaded), loaded.findings) == (type(caught.value), caught.value.findings)


@pytest.mark.parametrize("text", ["1GB", "1e10000"])
def test_errors_cross_processes(text):
    with pytest.raises(ParseError) as caught:
        ResourceList(memory=text)
    loaded = pickle.loads(pickle.dumps(caught.value))
    assert (type(loaded), vars(loaded)) == (type(caught.value), vars(caught.value))
