"""The C library's vectors, through the binding."""

import copy
import operator
import pickle

import pytest
from kubernetes import client

import vectors
from libquantity import (
    Inventory,
    Node,
    ParseError,
    Pod,
    Policy,
    Quantity,
    ResourceList,
    budget_status,
    cpu_quota,
    cpu_shares,
    cpu_weight,
    eviction_threshold,
    parse_column,
    parse_float_column,
    rollout_bounds,
)

INT64 = range(-(2**63), 2**63)
QUANTITIES = vectors.rows("quantities.tsv")


def int64_text(number):
    return "-" if number is None or number not in INT64 else str(number)


def test_good_texts():
    for row in QUANTITIES:
        if row["status"] != "ok":
            continue
        q = Quantity(row["text"])
        assert (str(q), q.format) == (row["canonical"], row["format"]), row
        assert int64_text(int(q) if int(q) == q else None) == row["as_int64"], row
        assert int64_text(q.value) == row["value"], row
        assert int64_text(q.milli_value) == row["milli_value"], row
        assert float(q) == float(row["double"]), row


def test_refused_texts():
    for row in QUANTITIES:
        if row["status"] == "ok":
            continue
        with pytest.raises(ParseError) as caught:
            Quantity(row["text"])
        assert isinstance(caught.value, OverflowError) == (row["status"] == "limit"), row
        assert caught.value.text == row["text"]
        assert caught.value.cause


def test_texts_as_columns():
    texts = [row["text"] for row in QUANTITIES]
    for unit, key in (("", "value"), ("m", "milli_value")):
        column = parse_column(texts, unit, errors="null")
        assert [int64_text(value) for value in column] == [row[key] for row in QUANTITIES]
    assert parse_float_column(texts, errors="null").to_list() == [
        None if row["double"] == "-" else float(row["double"]) for row in QUANTITIES
    ]


def test_arithmetic():
    operations = {
        "add": operator.add,
        "sub": operator.sub,
        "mul": operator.mul,
        "cmp": lambda a, b: (a > b) - (a < b),
    }
    for row in vectors.rows("arithmetic.tsv"):
        b = int(row["b"]) if row["operation"] == "mul" else Quantity(row["b"])
        assert str(operations[row["operation"]](Quantity(row["a"]), b)) == row["result"], row


def with_text_amounts(value):
    """The client's models take amounts only as strings, which is how a server sends them."""
    if isinstance(value, dict):
        return {key: with_text_amounts(member) for key, member in value.items()}
    return [with_text_amounts(item) for item in value] if isinstance(value, list) else str(value)


def as_models(case):
    pod = client.V1Pod.from_dict({"spec": with_text_amounts(case["spec"])})
    limits = with_text_amounts(case.get("limitRange", {"limits": []}))
    return pod, client.V1LimitRange.from_dict({"spec": limits})


FORMS = {
    "dict": lambda case: (case, case.get("limitRange", {"limits": []})),
    "model": as_models,
    "model.to_dict": lambda case: [model.to_dict() for model in as_models(case)],
}


@pytest.mark.parametrize("form", FORMS)
def test_pods(form):
    counted = ["cpu", "memory", "ephemeral-storage"]
    for case in vectors.cases("pods.jsonl"):
        source, limit_range = FORMS[form](case)
        pod = Pod(source, limit_ranges=[limit_range])
        requests = pod.requests().mask([*counted, "nvidia.com/gpu"]).without_zeros()
        assert pod.qos == case["qos"], case
        assert requests == ResourceList(case["requests"]), case
        assert pod.limits().mask(counted).without_zeros() == ResourceList(case["limits"]), case


RELEASES = {
    "1.34": "admission.jsonl",
    "1.37": "admission-1.37.jsonl",
    "1.38": "admission-1.38.jsonl",
}


def policy_of(case, release):
    return Policy(case.get("limitRanges", []) + case.get("quotas", []), release=release)


@pytest.mark.parametrize("release", RELEASES)
def test_admission(release):
    for case in vectors.cases(RELEASES[release]):
        admission = policy_of(case, release).admit(case["object"])
        assert admission.verdict == case["verdict"], case
        assert admission or any(f.code.startswith(case["verdict"]) for f in admission.findings), (
            case
        )


@pytest.mark.parametrize(
    "path", sorted(vectors.FOLDER.glob("reviews*.jsonl")), ids=lambda p: p.stem
)
def test_reviews(path):
    release = path.stem.partition("-")[2] or None
    for case in vectors.cases(path.name):
        admission = Policy(case["policy"], release=release).review(case["request"])
        assert admission.verdict == case["verdict"], case


def test_admission_of_models():
    """A model's attributes, and the keys of its to_dict(), are in snake case and may be None."""
    kinds = {"limitRanges": client.V1LimitRange, "quotas": client.V1ResourceQuota}
    for case in vectors.cases("admission.jsonl")[::5]:
        expected = policy_of(case, None).admit(case["object"])
        rules = [kind.from_dict(rule) for key, kind in kinds.items() for rule in case.get(key, [])]
        new = getattr(client, f"V1{case['object']['kind']}").from_dict(case["object"])
        assert Policy(rules).admit(new) == expected, case
        assert Policy(rule.to_dict() for rule in rules).admit(new.to_dict()) == expected, case


@pytest.mark.parametrize("release", RELEASES)
def test_admission_of_pickled_pods(release):
    """A Pod keeps only the fields that were read, and those must decide the same."""
    for case in vectors.cases(RELEASES[release]):
        # A Pod holds no divisors: only admitting the object itself judges those.
        fields = case.get("fields", [])
        if case["object"]["kind"] != "Pod" or (fields and all("divisor" in f for f in fields)):
            continue
        policy = policy_of(case, release)
        pod = Pod(case["object"], policy=policy)
        loaded = pickle.loads(pickle.dumps(pod))
        assert (loaded.containers, loaded.resources) == (pod.containers, pod.resources), case
        assert bool(loaded.validate()) == (case["verdict"] == "invalid"), case
        assert policy.usage(loaded) == policy.usage(case["object"]) == pod.usage(), case
        assert (policy.fit_count(loaded) != 0) == (case["verdict"] == "admitted"), case
        assert policy.admit(loaded).verdict == case["verdict"], case


@pytest.mark.parametrize("release", ["1.37", "1.38"])
def test_usage_of_running_pods(release):
    for case in vectors.cases(f"running-{release}.jsonl"):
        pod = copy.deepcopy(Pod(case["object"], release=release, apply_defaults=False))
        assert pod.usage().without_zeros() == ResourceList(case["usage"]).without_zeros(), case


def test_evictions():
    for case in vectors.cases("evictions.jsonl"):
        first = Inventory(case["objects"], nodes=2).workloads[0]
        assert (first.replicas, first.is_evictable) == (case["pods"], case["evictable"]), case


def test_fits():
    for case in vectors.cases("fits.jsonl"):
        node, pod = Node(case["allocatable"]), Pod(case["spec"])
        for bound in case["bound"]:
            held = Pod({"spec": bound["spec"], "status": {"phase": bound["phase"]}})
            if not held.is_finished:
                node.add(held)
        assert list(node.lacking(pod)) == sorted(case["lacking"]), case
        assert node.fits(pod) == (node.fit_count(pod) > 0) == (not case["lacking"]), case


def test_node_numbers():
    for row in vectors.rows("node.tsv"):
        shares = cpu_shares(row["cpu"])
        assert (shares, cpu_weight(shares)) == (int(row["shares"]), int(row["weight"])), row
        assert cpu_quota(row["cpu"]) == (int(row["quota"]) or None), row
        assert eviction_threshold(row["threshold"], row["capacity"]) == int(row["reserved"]), row


def int_or_percent(text):
    return text if text.endswith("%") else int(text)


def test_budgets():
    keywords = {"minAvailable": "min_available", "maxUnavailable": "max_unavailable"}
    for row in vectors.rows("budgets.tsv"):
        field = {keywords[row["field"]]: int_or_percent(row["value"])}
        budget = budget_status(int(row["expected"]), int(row["healthy"]), **field)
        assert budget.desired_healthy == int(row["desired_healthy"]), row
        assert budget.disruptions_allowed == int(row["disruptions_allowed"]), row


def test_rollouts():
    for row in vectors.rows("rollouts.tsv"):
        rollout = rollout_bounds(
            int(row["replicas"]),
            max_surge=int_or_percent(row["max_surge"]),
            max_unavailable=int_or_percent(row["max_unavailable"]),
        )
        assert rollout.peak == int(row["max_pods"]), row
        assert rollout.floor == int(row["min_available"]), row
