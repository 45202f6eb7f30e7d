"""Plain dicts are fetched ahead, and calls without options stay in C. Neither may show."""

import copy
import inspect
import pickle
import random
import re
import threading
from collections import OrderedDict
from unittest import mock

import pytest

from libquantity import ParseError, Pod, Quantity

ODD_VALUES = [None, 2, 0.5, True, "", "x", "\ud800", [], {}, [{}], [[]], (), Quantity("3m")]
ODD_KEYS = ["", "\u00e9", "\ud800", "x" * 100, "names", "spec\0", "containerStatusez", 7]


def running_pod(count=2):
    def resources(n):
        return {
            "limits": {"memory": f"{n + 2}Gi"},
            "requests": {"cpu": f"{n + 1}", "memory": "1Gi"},
        }

    states = [
        {"allocatedResources": {"cpu": "9"}, "name": f"c{n}", "resources": resources(n + 1)}
        for n in range(count + 1)
    ]
    sidecar = {"name": f"c{count}", "resources": resources(0), "restartPolicy": "Always"}
    return {
        "metadata": {"name": "web", "namespace": "shop"},
        "spec": {
            "containers": [{"name": f"c{n}", "resources": resources(n)} for n in range(count)],
            "initContainers": [sidecar],
            "overhead": {"cpu": "10m"},
            "priorityClassName": "high",
        },
        "status": {
            "conditions": [{"type": "Ready"}, {"reason": "Infeasible", "type": "PodResizePending"}],
            "containerStatuses": states[:-1],
            "initContainerStatuses": states[-1:],
            "phase": "Running",
        },
    }


def varied(node, draw):
    """A copy with its keys in any order, and now and then something odd."""
    if draw.random() < 0.005:
        return draw.choice(ODD_VALUES)
    if isinstance(node, list):
        return [varied(item, draw) for item in node]
    if not isinstance(node, dict):
        return node
    pairs = [("gone", 0), *((key, varied(value, draw)) for key, value in node.items())]
    for key in node:
        if draw.random() < 0.1 and (snake := re.sub("([A-Z])", r"_\1", key).lower()) != key:
            pairs.append((snake, varied(node[key], draw)))
    if draw.random() < 0.01:
        pairs.append((draw.choice(ODD_KEYS), "1"))
    draw.shuffle(pairs)
    result = {key: value for key, value in pairs if draw.random() < 0.97}
    result.pop("gone", None)
    return result


def not_plain(node):
    if isinstance(node, dict):
        return OrderedDict((key, not_plain(value)) for key, value in node.items())
    return tuple(map(not_plain, node)) if isinstance(node, list) else node


def facts(pod):
    return pod.containers, pod.requests(), pod.demand(), pod.usage(), pod.is_finished


def outcome(source, **options):
    try:
        pod = Pod(source, **options)
    except (TypeError, ValueError) as error:
        return type(error), str(error).replace("OrderedDict", "dict").replace("tuple", "list")
    assert facts(pickle.loads(pickle.dumps(pod))) == facts(pod)
    assert pod.requests() == pod.requests(use_status=False)
    return facts(pod)


def test_plain_dicts_read_as_other_mappings_do():
    draw, refusals = random.Random(1), 0
    for _ in range(1500):
        source = varied(running_pod(draw.choice([1, 2, 2, 3, 7, 12])), draw)
        expected = outcome(not_plain(source), strict=False)
        assert outcome(source) == expected, source
        refusals += len(expected) == 2
    assert 100 < refusals < 1000


def test_the_name_in_json_outranks_the_clients_unless_it_is_null():
    def init(cpu):
        return [{"resources": {"requests": {"cpu": cpu}}}]

    for first, second in ((init(1), 1), (None, 2)):
        pairs = [("containers", []), ("initContainers", first), ("init_containers", init(2))]
        assert Pod(dict(pairs)).requests().cpu == Pod(dict(pairs[::-1])).requests().cpu == second


def test_a_field_that_is_not_fetched_ahead_is_still_read():
    source = running_pod()
    removed = {"name": "old", "resources": {"requests": {"cpu": "100"}}}
    source["status"]["containerStatuses"].append(removed)
    assert Pod(source, release="1.38").demand().cpu < 100
    removed["state"] = {"running": {}}
    assert Pod(source, release="1.38").demand().cpu > 100


def test_a_pod_stays_as_it_was_read():
    def empty(node):
        if isinstance(node, dict | list):
            for child in node.values() if isinstance(node, dict) else node:
                empty(child)
            node.clear()

    source = running_pod()
    pod, expected = Pod(source), facts(Pod(running_pod()))
    empty(source)
    assert facts(pod) == facts(copy.deepcopy(pod)) == expected


def test_what_is_not_read_need_not_be_picklable():
    source = running_pod()
    source["status"]["conditions"].append({"type": threading.Lock()})
    assert facts(pickle.loads(pickle.dumps(Pod(source)))) == facts(Pod(running_pod()))


def test_a_source_that_holds_itself():
    source = running_pod()
    source["status"]["conditions"].append(source["status"]["conditions"])
    assert facts(copy.deepcopy(Pod(source))) == facts(Pod(running_pod()))


def test_an_error_within_an_iterator_names_its_field():
    with pytest.raises(ParseError, match=r"^containers\[0\].resources.limits.cpu"):
        Pod({"containers": iter([{"resources": {"limits": {"cpu": "1 core"}}}])})


def test_the_methods_look_like_any_other():
    class Tagged(Pod):
        def __init__(self, source):
            super().__init__(source)
            self.total = super().requests()

    source = running_pod()
    assert Tagged(source).total == Pod.requests(Pod(pod=source)) == Pod(source).requests()
    assert "release" in inspect.signature(Pod).parameters
    assert inspect.getdoc(Pod.requests).startswith("The effective requests")
    mock.create_autospec(Pod)(source).requests(use_status=True)
    for wrong in (Pod, lambda: Pod(source, ()), lambda: Pod(source).requests(True)):
        with pytest.raises(TypeError, match="positional"):
            wrong()
