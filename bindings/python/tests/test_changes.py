"""An inventory that changes. The recorded watch is in test_vectors.py."""

import contextlib
import gc
import itertools
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from failing import FailsLate
from libquantity import Inventory, ObjectError, Pod, QuotaNeed, Total


def make(kind, name, version=1, **fields):
    metadata = {"name": name, "namespace": "shop", "uid": name, "resourceVersion": str(version)}
    metadata |= fields.pop("metadata", {})
    return {"apiVersion": "v1", "kind": kind, "metadata": metadata, **fields}


def spec(cpu):
    return {"containers": [{"name": "app", "resources": {"requests": {"cpu": cpu}}}]}


def pod(name, cpu, version=1, **metadata):
    return make("Pod", name, version, spec={**spec(cpu), "nodeName": "n1"}, metadata=metadata)


def pod_list(*items, **metadata):
    return {"apiVersion": "v1", "kind": "PodList", "metadata": metadata, "items": list(items)}


def event(kind, source):
    return {"type": kind, "object": source}


QUOTA = make("ResourceQuota", "team", spec={"hard": {"cpu": 4}})
NODE = make(
    "Node", "n1", metadata={"namespace": None}, status={"allocatable": {"cpu": 8, "pods": 9}}
)
FORBIDDEN = {"kind": "Status", "apiVersion": "v1", "status": "Failure", "code": 403}


def figures(inventory):
    return (
        inventory.total.requests.cpu,
        inventory.quota("shop", "team").needed.cpu,
        8 - inventory.node("n1").available.cpu,
    )


def test_it_follows_objects_lists_and_events():
    inventory = Inventory([QUOTA, NODE])
    assert (inventory.quota_names, inventory.node_names) == ((("shop", "team"),), ("n1",))
    for change, source, cpu in [
        (inventory.add, pod("a", 1), 1),
        (inventory.add, event("MODIFIED", pod("a", 2, version=3)), 2),
        (inventory.add, pod("a", 7, version=2), 2),
        (inventory.add, pod_list(pod("b", 1), pod("c", 1)), 4),
        (inventory.add, [pod("d", 1), event("DELETED", pod("a", 2, version=4))], 3),
        (inventory.remove, pod("b", 1), 2),
        (inventory.replace, pod_list(pod("e", 5)), 5),
        (lambda items: inventory.replace(items, api_version="v1", kind="Pod"), [], 0),
    ]:
        change(source)
        assert figures(inventory) == (cpu, cpu, cpu), source


def test_a_quota_and_a_policy():
    inventory = Inventory([QUOTA, pod("a", 3)])
    three = {"cpu": 3}
    assert inventory.quota("shop", "team") == QuotaNeed({"cpu": 4}, None, three, three, three)
    before = inventory.policy("shop")
    raised = {"spec": {"hard": {"cpu": 40}}, "status": {"used": three}}
    inventory.add(make("ResourceQuota", "team", 2, **raised))
    assert inventory.quota("shop", "team").used == three
    assert (before.fit_count(spec(1)), inventory.policy("shop").fit_count(spec(1))) == (1, 37)
    assert inventory.policy("other").fit_count(spec(1)) is None
    with pytest.raises(TypeError, match="cannot pickle"):
        pickle.dumps(Pod(spec(1), policy=before))


def test_names_that_are_not_there():
    inventory = Inventory([QUOTA, NODE])
    with pytest.raises(KeyError, match="other"):
        inventory.quota("other", "team")
    with pytest.raises(KeyError, match="n2"):
        inventory.node("n2")


def test_findings_are_those_of_the_objects_that_are_there():
    slip = pod("a", 1)
    slip["spec"]["containers"][0]["resources"]["requests"]["memory"] = "64m"
    inventory = Inventory()
    (finding,) = inventory.add(slip)
    assert (finding.code, finding.node, inventory.findings) == (
        "slip/wrong-unit",
        "64m",
        (finding,),
    )
    assert (finding.kind, finding.namespace, finding.name) == ("Pod", "shop", "a")
    inventory.add(pod("a", 1, version=2))
    assert inventory.findings == ()


@pytest.mark.parametrize(
    "source",
    [
        FORBIDDEN,
        event("ERROR", FORBIDDEN),
        {"kind": "Table", "apiVersion": "meta.k8s.io/v1", "rows": []},
    ],
)
def test_what_the_server_sends_in_place_of_objects(source):
    inventory = Inventory([pod("a", 1)])
    for call in (lambda source: Inventory([source]), inventory.add, inventory.replace):
        with pytest.raises(ObjectError):
            call(source)
    assert inventory.total.pods == 1


def test_a_list_has_no_total_before_its_last_page():
    first = pod_list(pod("a", 1), resourceVersion="5", **{"continue": "more"})
    with pytest.raises(ObjectError):
        Inventory([first])
    inventory = Inventory()
    inventory.add(first)
    with pytest.raises(ObjectError) as caught:
        _ = inventory.total
    assert inventory.findings == caught.value.findings
    inventory.add(pod_list(pod("b", 1), resourceVersion="5"))
    assert (inventory.total.pods, inventory.findings) == (2, ())


def facts(workload):
    return (
        workload.label("app"),
        workload.total(),
        workload.total(3),
        Total.of([workload], peak=True),
        workload.pod().containers,
        workload.pod().validate(),
        [facts(live) for live in workload.live_pods()],
    )


def test_what_was_handed_out_stays_as_it_was():
    template = {"metadata": {"labels": {"app": "web"}}, "spec": spec(1)}
    owner = make(
        "ReplicaSet", "web", spec={"replicas": 3, "template": template}, apiVersion="apps/v1"
    )
    reference = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "web", "uid": "web"}
    owned = pod("a", 2, ownerReferences=[{**reference, "controller": True}])
    objects = [QUOTA, NODE, owner, owned]
    inventory = Inventory(objects)
    (workload,), node, policy = inventory.workloads, inventory.node("n1"), inventory.policy("shop")
    held = [workload, *workload.live_pods(), inventory.place().pending[0].workload]
    before = list(map(facts, Inventory(objects).workloads))

    inventory.remove(objects)
    inventory.add([pod(f"other-{n}", 1) for n in range(100)])
    assert len(inventory.workloads) == 100
    assert Total.of([workload, inventory.workloads[0]]).requests == {"cpu": 5}
    del inventory
    gc.collect()
    assert list(map(facts, held)) == [before[0], before[0][-1][0], before[0]]
    assert (workload.total().requests, node.available.cpu) == ({"cpu": 4}, 6)
    assert policy.admit({"kind": "Pod", "spec": spec(1)}).verdict == "quota"


class Watched(dict):
    """A dict to which a weak reference can be made."""


def test_an_object_is_let_go_once_it_is_replaced():
    inventory, references = Inventory(), []
    for version in range(1, 50):
        source = Watched(pod("a", 1, version))
        references.append(weakref.ref(source))
        inventory.add(source)
        assert inventory.workloads[0].object is source
    assert sum(reference() is not None for reference in references) <= 2


def test_an_inventory_is_freed_without_the_collector():
    source = Watched(pod("a", 1))
    inventory, reference = Inventory([source]), weakref.ref(source)
    assert (len(inventory.workloads), inventory.findings) == (1, ())
    del source, inventory
    assert reference() is None


def test_an_object_that_holds_its_inventory_is_collected():
    source = Watched(pod("a", 1))
    source.inventory, reference = Inventory([source]), weakref.ref(source)
    del source
    gc.collect()
    assert reference() is None


@pytest.mark.parametrize(
    ("call", "source", "cpu"),
    [
        ("add", pod_list(pod("a", 2, version=2, labels={}), pod("b", 3, annotations={})), 5),
        ("replace", pod_list(pod("b", 2), pod("c", 1)), 3),
        ("remove", pod_list(pod("a", 1), pod("b", 1)), 0),
    ],
)
def test_an_exception_at_any_point_changes_nothing(call, source, cpu):
    inventory = Inventory([QUOTA, NODE, pod("a", 1)])
    for allowed in itertools.count():
        with contextlib.suppress(StopIteration):
            getattr(inventory, call)(FailsLate(source, iter(range(allowed))))
            break
        assert (figures(inventory), inventory.findings) == ((1, 1, 1), ())
    assert (allowed > 4, figures(inventory)) == (True, (cpu, cpu, cpu))


def test_a_text_that_cannot_be_encoded_changes_nothing():
    inventory = Inventory([pod("a", 1)])
    with pytest.raises(UnicodeEncodeError):
        inventory.add({**pod("a", 2, version=2), "status": {"qosClass": "\ud800"}})
    assert inventory.total.requests.cpu == 1


def test_an_object_cannot_use_the_inventory_that_reads_it():
    inventory = Inventory()

    class Meddling:
        kind = "Pod"

        @property
        def spec(self):
            return inventory.total

    with pytest.raises(RuntimeError, match="within one of its own calls"):
        inventory.add(Meddling())
    assert inventory.total.pods == 0


def test_threads_share_an_inventory():
    inventory = Inventory()

    def add_and_total(number):
        inventory.add(Watched(pod(f"p{number % 10}", 1, version=number)))
        total = Total.of(inventory.workloads)
        return total.requests.cpu == total.pods

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(add_and_total, range(1, 200)))
    assert inventory.total.pods == 10
