"""Admission, quotas and findings. The server's verdicts are in test_vectors.py."""

import contextlib
import itertools
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from kubernetes import client
from kubernetes.dynamic.resource import ResourceInstance

from failing import FailsLate
from libquantity import Finding, ObjectError, Pod, Policy, Quantity, jsonable

RANGE = {
    "kind": "LimitRange",
    "metadata": {"name": "range"},
    "spec": {
        "limits": [{"type": "Container", "defaultRequest": {"cpu": "1"}, "max": {"cpu": "2"}}]
    },
}
QUOTA = {
    "kind": "ResourceQuota",
    "metadata": {"name": "team"},
    "spec": {"hard": {"requests.cpu": "4", "pods": "100"}},
    "status": {"used": {"requests.cpu": "1", "pods": "1"}},
}


def pod(**resources):
    return {"kind": "Pod", "spec": {"containers": [{"name": "app", "resources": resources}]}}


def codes(admission):
    return [finding.code for finding in admission.findings]


@pytest.mark.parametrize("form", [lambda source: source, Pod])
def test_what_is_admitted_uses_up_the_quota(form):
    policy = Policy([RANGE, QUOTA])
    assert policy.admit(form(pod()), dry_run=True)
    assert policy.fit_count(form(pod())) == 3
    assert [policy.admit(form(pod())).verdict for _ in range(4)] == ["admitted"] * 3 + ["quota"]
    (quota,) = policy.quotas
    assert (quota.name, str(quota.hard - quota.used)) == ("team", "pods=96,requests.cpu=0")
    assert Policy().fit_count(form(pod())) is None


def test_a_request_is_charged_unless_it_is_a_dry_run():
    policy = Policy([QUOTA])
    old, new = (pod(requests={"cpu": cpu}) for cpu in (1, 3))
    resize = {"operation": "UPDATE", "subResource": "resize", "oldObject": old, "object": new}
    assert policy.review(resize, dry_run=True)
    assert policy.review({**resize, "dryRun": True})
    assert [policy.review(resize).verdict for _ in range(2)] == ["admitted", "quota"]
    assert policy.quotas[0].used["requests.cpu"] == 3
    assert policy.review({**resize, "subResource": None}).findings[0].object["object"] is new
    with pytest.raises(ObjectError):
        policy.review({"object": new})


@pytest.mark.parametrize("form", [lambda source: source, Pod])
def test_an_object_as_it_stands_gets_no_defaults(form):
    assert Policy([RANGE]).admit(form(pod()))
    assert Policy([RANGE]).admit(form(pod()), as_is=True).verdict == "limit-range"


def test_findings():
    source = pod(requests={"memory": "500m"}, limits={"cpu": "3"})
    admission = Policy([RANGE]).admit(source)
    assert (bool(admission), admission.verdict) == (False, "limit-range")
    found = {finding.code: finding for finding in admission.findings}
    assert found.keys() == {"slip/wrong-unit", "limit-range/max"} < Finding.codes().keys()

    slip = found["slip/wrong-unit"]
    assert (slip.severity, slip.node) == ("error", "500m")
    assert slip.object is source
    assert str(slip) == f"spec.containers[0].resources.requests[memory]: {slip.message}"
    assert json.loads(json.dumps(slip, default=jsonable)).keys() == {
        "code",
        "severity",
        "path",
        "message",
    }


def test_an_object_that_cannot_be_read():
    policy = Policy([QUOTA])
    admission = policy.admit(pod(limits={"cpu": "1 core"}))
    assert (admission.verdict, codes(admission)) == ("invalid", ["invalid/quantity"])
    assert policy.admit(None).verdict == "invalid"
    with pytest.raises(ObjectError) as caught:
        policy.add(pod())
    assert [finding.code for finding in caught.value.findings] == ["invalid/object"]
    with pytest.raises(TypeError, match="expected a list"):
        Policy(QUOTA)


def test_an_exception_changes_nothing():
    class Broken:
        @property
        def scopes(self):
            raise KeyError("broken")

        hard = QUOTA["spec"]["hard"]
        affinity = scopes
        containers = pod(requests={"cpu": 1})["spec"]["containers"]

    policy = Policy([QUOTA])
    before = policy.quotas
    with pytest.raises(KeyError):
        policy.add({"kind": "ResourceQuota", "spec": Broken()})
    with pytest.raises(KeyError):
        policy.admit({"kind": "Pod", "spec": Broken()})
    assert policy.quotas == before


def test_an_exception_at_any_point_charges_nothing():
    source = pod(requests={"cpu": 1})
    source["metadata"] = {"name": "p", "annotations": {}}
    source["spec"]["affinity"] = {"podAffinity": {}, "podAntiAffinity": {}}
    policy = Policy([QUOTA])
    before = policy.quotas
    for allowed in itertools.count():
        with contextlib.suppress(StopIteration):
            assert policy.admit(FailsLate(source, iter(range(allowed))))
            break
        assert policy.quotas == before
    assert allowed > 8
    assert policy.quotas[0].used["requests.cpu"] == 2


def test_findings_about_the_policy_itself():
    item = {"type": "Container", "min": {"cpu": 2}, "max": {"cpu": 1}}
    assert "invalid/limit-range" in codes(Policy([{"spec": {"limits": [item]}}]))
    assert Policy([RANGE, QUOTA]).findings == ()
    assert codes(Policy(release="1.99")) == ["slip/unknown-release"]


def test_models_of_both_clients():
    def without_kind(source):
        return {key: value for key, value in source.items() if key != "kind"}

    listed = [
        client.V1LimitRange.from_dict(without_kind(RANGE)),
        client.V1ResourceQuota.from_dict(without_kind(QUOTA)),
    ]
    dynamic = [ResourceInstance(None, source) for source in (RANGE, QUOTA)]
    source = pod(requests={"cpu": "2"}, limits={"cpu": "2"})
    for objects, new in (
        (listed, client.V1Pod.from_dict(without_kind(source))),
        (dynamic, ResourceInstance(None, source)),
    ):
        policy = Policy(objects)
        assert [codes(policy.admit(new)) for _ in range(2)] == [[], ["quota/exceeded"]]
    assert listed[0].kind is None


def test_lists_of_both_clients():
    item = {key: value for key, value in QUOTA.items() if key != "kind"}
    listed = {"apiVersion": "v1", "kind": "ResourceQuotaList", "items": [item]}
    for quotas in (
        listed,
        client.V1ResourceQuotaList(items=[client.V1ResourceQuota.from_dict(item)]),
        ResourceInstance(None, listed),
    ):
        assert Policy(quotas).quotas == Policy([quotas]).quotas == Policy([QUOTA]).quotas != ()
    ranges = client.V1LimitRangeList(items=[client.V1LimitRange.from_dict(RANGE)])
    assert Pod(pod(), limit_ranges=ranges).requests() == {"cpu": 1}


def test_an_object_replaces_its_namesake():
    policy = Policy([QUOTA])
    policy.add({"type": "MODIFIED", "object": {**QUOTA, "spec": {"hard": {"requests.cpu": 40}}}})
    assert [quota.hard for quota in policy.quotas] == [{"requests.cpu": 40}]


def test_usage():
    policy = Policy([RANGE])
    assert policy.usage(pod())["requests.cpu"] == 1
    claim = {
        "kind": "PersistentVolumeClaim",
        "spec": {"resources": {"requests": {"storage": "1Gi"}}},
    }
    assert policy.usage(claim)["requests.storage"] == Quantity("1Gi")
    listed = client.V1Deployment.from_dict({"spec": {"selector": {}, "template": {}}})
    assert policy.usage(listed) == {"count/deployments.apps": 1}
    assert Pod({**pod(), "status": {"phase": "Succeeded"}}).usage() == {"count/pods": 1}


def test_a_pod_under_a_policy():
    runtime = {
        "kind": "RuntimeClass",
        "metadata": {"name": "vm"},
        "overhead": {"podFixed": {"cpu": "250m"}},
    }
    spec = {**pod()["spec"], "runtimeClassName": "vm"}
    assert Pod(spec, policy=Policy([RANGE, runtime])).requests() == {"cpu": 1.25}
    two = {"containers": [{"resources": {"limits": {"cpu": 1}}}, {}]}
    assert Pod(two, policy=Policy(release="1.38")).limits() == {}
    with pytest.raises(ValueError, match="its own"):
        Pod(spec, policy=Policy(), release="1.37")


def test_threads_share_a_policy():
    policy = Policy([{"spec": {"hard": {"pods": 100}}}])
    with ThreadPoolExecutor(4) as pool:
        assert sum(map(bool, pool.map(policy.admit, [client.V1Pod.from_dict(pod())] * 300))) == 100
