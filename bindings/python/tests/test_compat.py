"""parse_quantity and format_quantity, against those of the official client."""

import decimal
import inspect
import random
from decimal import Decimal

import pytest
from kubernetes.utils import quantity as official

import vectors
from libquantity import Quantity, format_quantity, parse_quantity

SUFFIXES = ["n", "u", "m", "k", "M", "G", "T", "P", "E", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"]
SPELLINGS = [row["text"] for row in vectors.rows("spellings.tsv")]


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except ValueError:
        return ValueError


@pytest.mark.parametrize("ours", [parse_quantity, format_quantity])
def test_signatures(ours):
    def parameters(function):
        return [
            (p.name, p.kind, p.default) for p in inspect.signature(function).parameters.values()
        ]

    assert parameters(ours) == parameters(getattr(official, ours.__name__))


def test_parse_agrees_on_common_input():
    for value in [*SPELLINGS, 3, 2**70, 0.5, Decimal("1.25"), Quantity("1Gi"), None, "", "Mi", "."]:
        ours, theirs = (outcome(f, value) for f in (parse_quantity, official.parse_quantity))
        assert (type(ours), ours) == (type(theirs), theirs), value


def test_parse_agrees_on_every_exact_vector():
    texts = [
        t
        for t in vectors.good_texts()
        if outcome(lambda t: Quantity(t, strict=True), t) is not ValueError
    ]
    assert len(texts) > 1000
    with decimal.localcontext() as context:
        context.prec = 20_000
        for text in texts:
            assert parse_quantity(text) == official.parse_quantity(text), text


@pytest.mark.parametrize(
    ("value", "theirs", "ours"),
    [
        ("1K", "1000", ValueError),
        (" 1", "1", ValueError),
        ("1_000", "1000", ValueError),
        ("1e3Ki", "1.024E+6", ValueError),
        ("NaN", "NaN", ValueError),
        (float("inf"), "Infinity", ValueError),
        (True, "1", ValueError),
        ("1e10000", "1E+10000", ValueError),
        ("0.1n", "1E-10", "1E-9"),
        ("16Ei", "18446744073709551616", "9223372036854775807"),
        (0.1, "0.1000000000000000055511151231257827021181583404541015625", "0.1"),
        ("1" * 30 + "k", "1." + "1" * 27 + "E+32", "1" * 30 + "000"),
        ("100m", "0.100", "0.1"),
    ],
)
def test_documented_parse_differences(value, theirs, ours):
    assert str(official.parse_quantity(value)) == theirs
    assert outcome(lambda: str(parse_quantity(value))) == ours


@pytest.mark.parametrize(
    "mode", ["UP", "DOWN", "FLOOR", "CEILING", "HALF_UP", "HALF_DOWN", "HALF_EVEN"]
)
def test_format_agrees(mode):
    rng = random.Random(mode)
    quanta = [None, Decimal(1), Decimal("0.1"), Decimal("1.000"), Decimal("1E+1")]
    with decimal.localcontext() as context:
        context.prec, context.rounding = 200, f"ROUND_{mode}"
        for _ in range(1000):
            value = parse_quantity(rng.choice(SPELLINGS))
            arguments = value, rng.choice([*SUFFIXES, "", None, "x", "ki"]), rng.choice(quanta)
            theirs = outcome(official.format_quantity, *arguments)
            expected = ValueError if theirs == "10Ei" else theirs  # Rounded up past the cap.
            assert outcome(format_quantity, *arguments) == expected, arguments


@pytest.mark.parametrize(
    ("value", "suffix", "theirs", "ours"),
    [
        (Decimal(1000), "K", "1K", ValueError),
        (Decimal("1500.00"), "k", "1.50k", "1.5k"),
        (Decimal("1E+3"), "", "1E+3", "1000"),
        (Decimal("1E-10"), "n", "0.1n", "1n"),
        (Decimal(2**64), "Ei", "16Ei", ValueError),
        (
            Decimal(1),
            "Pi",
            "0.0000000000000008881784197001252323389053345Pi",
            "0.00000000000000088817841970012523233890533447265625Pi",
        ),
    ],
)
def test_documented_format_differences(value, suffix, theirs, ours):
    assert official.format_quantity(value, suffix) == theirs
    assert outcome(format_quantity, value, suffix) == ours


def test_format_refuses_what_it_cannot_round():
    with pytest.raises(ValueError, match="NaN"):
        format_quantity(1, "m", Decimal("NaN"))
    with decimal.localcontext() as context, pytest.raises(ValueError, match="ROUND_05UP"):
        context.rounding = decimal.ROUND_05UP
        format_quantity(1, "m", Decimal(1))
