"""pydantic, JSON, YAML and the official client."""

import datetime
import json

import pydantic
import pytest
import yaml
from kubernetes import client

from libquantity import Quantity, ResourceList, budget_status, jsonable

AMOUNTS = ResourceList(cpu="1", memory="1.5Gi")
PLAIN = {"cpu": "1", "memory": "1536Mi"}


class Spec(pydantic.BaseModel):
    size: Quantity = Quantity("1Gi")
    requests: ResourceList = ResourceList()
    ceiling: Quantity | bool | None = None


def test_a_model_round_trip():
    spec = Spec(size=0.5, requests={"cpu": 1, "memory": "1.5Gi"}, ceiling=True)
    assert (spec.size, spec.requests) == (Quantity("500m"), AMOUNTS)
    written = {"size": "500m", "requests": PLAIN, "ceiling": True}
    assert spec.model_dump() == json.loads(spec.model_dump_json()) == written
    assert Spec.model_validate_json(spec.model_dump_json()) == spec
    assert Spec(requests=AMOUNTS, ceiling="2k").model_dump()["ceiling"] == "2k"


@pytest.mark.parametrize(
    "bad", ["1GB", "1e10000", "\ud800", True, None, [], {}, b"1", float("nan"), float("inf")]
)
def test_every_bad_value_is_a_validation_error(bad):
    for field, value in (("size", bad), ("requests", {"cpu": bad})):
        with pytest.raises(pydantic.ValidationError) as caught:
            Spec(**{field: value})
        assert json.loads(caught.value.json(include_input=False))[0]["loc"] == [field]


@pytest.mark.parametrize("bad", [None, 5, "cpu=1", [], {1: 1}, {"": 1}])
def test_what_is_no_list_is_a_validation_error(bad):
    with pytest.raises(pydantic.ValidationError):
        Spec(requests=bad)


def test_the_error_keeps_its_advice():
    with pytest.raises(pydantic.ValidationError, match=r"memory: .*did you mean '1G' or '1Gi'"):
        Spec(requests={"memory": "1GB"})


def test_json_schemas():
    text, amount = {"type": "string"}, {"anyOf": [{"type": "string"}, {"type": "number"}]}
    for mode, expected in (("validation", amount), ("serialization", text)):
        assert pydantic.TypeAdapter(Quantity).json_schema(mode=mode) == expected
        assert pydantic.TypeAdapter(ResourceList).json_schema(mode=mode) == {
            "type": "object",
            "additionalProperties": expected,
        }
        assert Spec.model_json_schema(mode=mode)["properties"]["size"]["default"] == "1Gi"


def test_json_and_yaml():
    document = {"requests": AMOUNTS, "sizes": (Quantity("1k"), 3), "budget": None}
    plain = {"requests": PLAIN, "sizes": ["1k", 3], "budget": None}
    assert json.loads(json.dumps(document, default=jsonable)) == plain
    assert yaml.safe_load(yaml.safe_dump(jsonable(document))) == plain
    assert jsonable(budget_status(2, min_available=1))["disruptions_allowed"] == 1


def test_other_types_are_left_to_the_writer():
    day = datetime.date(2020, 1, 2)
    assert yaml.safe_dump(jsonable({"day": day})) == "day: 2020-01-02\n"
    with pytest.raises(TypeError, match="date is not JSON serializable"):
        json.dumps({"day": day}, default=jsonable)


def test_round_trip_through_the_official_client():
    resources = client.V1ResourceRequirements(requests=AMOUNTS.to_dict())
    sent = json.dumps(client.ApiClient().sanitize_for_serialization(resources))
    assert json.loads(sent) == {"requests": PLAIN}
    received = client.V1ResourceRequirements.from_json(sent)
    assert (ResourceList(received.requests), ResourceList(received.limits)) == (AMOUNTS, {})
