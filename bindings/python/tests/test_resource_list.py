import json
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction

import pytest

from libquantity import ParseError, Quantity, ResourceList, is_in_bytes, validate_name

POD = ResourceList(cpu="500m", memory="1Gi")


@pytest.mark.parametrize(
    "source",
    [
        {"memory": "1024Mi", "cpu": 0.5},
        [("cpu", Decimal("0.5")), ("memory", 2**30)],
        "memory=1Gi,cpu=500m",
        POD,
    ],
)
def test_construction(source):
    made = ResourceList(source)
    assert made == POD
    assert hash(made) == hash(POD)
    assert list(made) == ["cpu", "memory"]


def test_mapping():
    assert isinstance(POD, Mapping)
    assert {"cpu": Quantity("500m"), "memory": 2**30} == POD
    assert POD != POD | {"pods": 0}
    assert (len(POD), bool(POD), bool(ResourceList())) == (2, True, False)
    assert ResourceList(POD, cpu=2).to_dict() == {"cpu": "2", "memory": "1Gi"}
    for absent in ("gpu", "", "\ud800", 1, None):
        assert absent not in POD
        with pytest.raises(KeyError):
            POD[absent]
    with pytest.raises(TypeError):
        POD["cpu"] = Quantity(1)


def test_standard_resources():
    full = ResourceList("cpu=1,memory=2,storage=3,ephemeral-storage=4,pods=5")
    assert [full.cpu, full.memory, full.storage, full.ephemeral_storage, full.pods] == [
        1,
        2,
        3,
        4,
        5,
    ]
    assert POD.pods == 0


def test_keywords_spell_the_standard_names():
    made = ResourceList(ephemeral_storage="1Gi", hugepages_2Mi="4Mi", my_own=1)
    assert made.ephemeral_storage == Quantity("1Gi")
    assert list(made) == ["ephemeral-storage", "hugepages-2Mi", "my_own"]
    hard = ResourceList(requests_cpu=1, limits_ephemeral_storage=2, services_nodeports=3)
    assert str(hard) == "limits.ephemeral-storage=2,requests.cpu=1,services.nodeports=3"
    assert ResourceList({"ephemeral-storage": 1}, ephemeral_storage=2) == {"ephemeral-storage": 2}
    assert list(ResourceList(**{"example.com/my_gpu": 1})) == ["example.com/my_gpu"]


@pytest.mark.parametrize(
    "make",
    [
        lambda amount, **options: ResourceList({"cpu": amount}, **options),
        lambda amount, **options: ResourceList(f"cpu={amount}", **options),
        lambda amount, **options: ResourceList(cpu=amount, **options),
    ],
)
def test_strictness(make):
    assert (make("Mi").cpu, make("0.1n", require_digit=True).cpu) == (0, Quantity("1n"))
    assert make("1.5", strict=True).cpu == 1.5
    for amount, option in (("Mi", "require_digit"), ("Mi", "strict"), ("0.1n", "strict")):
        with pytest.raises(ParseError):
            make(amount, **{option: True})


def test_names_are_validated():
    assert validate_name("nvidia.com/gpu") is None
    for name, offset in (("my gpu", 2), ("", 0), ("a\ud800b", 1)):
        with pytest.raises(ParseError) as caught:
            validate_name(name)
        assert (caught.value.text, caught.value.offset) == (name, offset)
    with pytest.raises(TypeError):
        validate_name(b"cpu")
    with pytest.raises(ParseError, match="my gpu"):
        ResourceList({"my gpu": 1}, strict=True)


def test_total():
    assert str(ResourceList.total([POD, {"cpu": 1}, "pods=2"])) == "cpu=1500m,memory=1Gi,pods=2"
    assert ResourceList.total([]) == {}
    assert len(ResourceList.total({f"example.com/{n}": 1} for n in range(20_000))) == 20_000
    with pytest.raises(ParseError):
        ResourceList.total([POD, {"cpu": "x"}])
    with pytest.raises(TypeError):
        ResourceList.total(POD)


def test_text():
    assert str(POD) == "cpu=500m,memory=1Gi"
    assert str(ResourceList()) == ""
    assert repr(POD) == "ResourceList({'cpu': '500m', 'memory': '1Gi'})"
    assert json.dumps(POD.to_dict()) == '{"cpu": "500m", "memory": "1Gi"}'
    odd = ResourceList({"a=1,b": 1, "\u00e9\0": 2})
    assert list(odd) == ["a=1,b", "\u00e9\0"]
    assert str(odd) == repr(odd)


def test_errors_name_the_resource():
    with pytest.raises(ParseError, match=r"^memory: cannot parse '1GB'.*'1Gi'"):
        ResourceList(cpu=1, memory="1GB")
    with pytest.raises(TypeError, match=r"^cpu: .*not NoneType"):
        ResourceList(cpu=None)
    with pytest.raises(ParseError) as caught:
        ResourceList("\u00e9\u00e9=1K")
    assert caught.value.text[caught.value.offset] == "K"
    with pytest.raises(TypeError, match="name must be a str"):
        ResourceList({1: 1})
    for name in ("", "x" * 65536, "\ud800"):
        with pytest.raises(ValueError):
            ResourceList({name: 1})


def test_operators():
    assert str(sum([POD, POD, ResourceList(pods=1)])) == "cpu=1,memory=2Gi,pods=1"
    assert str(POD + {"cpu": 1}) == str({"cpu": 1} + POD) == "cpu=1500m,memory=1Gi"
    assert str(POD - {"cpu": 1}) == "cpu=-500m,memory=1Gi"
    assert str({"cpu": 1} - POD) == "cpu=500m,memory=-1Gi"
    assert str(POD * 3) == str(3 * POD) == "cpu=1500m,memory=3Gi"
    assert str(POD * 1.5) == "cpu=750m,memory=1536Mi"
    assert str(POD | {"cpu": 2}) == "cpu=2,memory=1Gi"
    assert str({"cpu": 2, "pods": 1} | POD) == "cpu=500m,memory=1Gi,pods=1"
    for operate in (lambda: POD + 1, lambda: 1 + POD, lambda: POD * POD, lambda: POD - "cpu=1"):
        with pytest.raises(TypeError):
            operate()
    with pytest.raises(OverflowError):
        sum([ResourceList(cpu="9e9999")] * 2)


@pytest.mark.parametrize(
    "factor", [0.8, Decimal("0.8"), Fraction(4, 5), Fraction(4 * 3**50 + 1, 5 * 3**50)]
)
def test_scaling(factor):
    scaled = ResourceList(cpu="333m", memory="1Gi", pods=1).multiply(
        factor, steps="cpu=1m,memory=1Mi", rounding="floor"
    )
    assert str(scaled) == "cpu=266m,memory=819Mi,pods=800m"
    with pytest.raises(ValueError, match="step must be positive"):
        POD.multiply(factor, steps="cpu=0")


def test_methods():
    assert str(POD.max("cpu=1,pods=1")) == "cpu=1,memory=1Gi,pods=1"
    assert str(POD.min("cpu=1,memory=1Mi")) == "cpu=500m,memory=1Mi"
    assert str(POD.sub_clamped("cpu=1")) == "cpu=0,memory=1Gi"
    assert str(POD.mask(["cpu", "pods"])) == "cpu=500m"
    assert str(ResourceList("a=0,b=-1,c=1").without_zeros()) == "b=-1,c=1"
    assert str(ResourceList("a=0,b=-1,c=1").negatives()) == "b=-1"
    assert str(ResourceList(cpu="100u").as_stored()) == "cpu=1m"
    assert not ResourceList(cpu=0.1 + 0.2).diff({"cpu": "301m"})
    assert str(POD.diff("cpu=2,memory=1024Mi")) == "cpu=1500m"
    with pytest.raises(TypeError):
        POD.mask("cpu")


def test_fitting():
    assert POD.fits("cpu=1,memory=1Gi")
    assert not POD.fits("cpu=1")
    assert POD.fits("cpu=1", absent="unlimited")
    assert str(POD.excess("cpu=100m,memory=2Gi")) == "cpu=400m"
    assert POD.fit_count("cpu=4,memory=7.5Gi") == 7
    assert POD.fit_count("cpu=4") == 0
    assert POD.fit_count("", absent="unlimited") is None
    with pytest.raises(ValueError, match="negative"):
        ResourceList(cpu=-1).fit_count(POD)
    with pytest.raises(ValueError, match="absent must be one of"):
        POD.fits(POD, absent="none")


def test_which_resources_are_in_bytes():
    assert list(filter(is_in_bytes, ["cpu", "memory", "", "hugepages-2Mi"])) == [
        "memory",
        "hugepages-2Mi",
    ]
    with pytest.raises(TypeError):
        is_in_bytes(b"memory")
