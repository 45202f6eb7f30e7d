"""Making, converting and printing a Quantity."""

import decimal
import enum
import math
import statistics
from decimal import Decimal
from fractions import Fraction

import pytest

from libquantity import ParseError, ParseOverflowError, Quantity


class Size(str, enum.Enum):
    LARGE = "1.5Gi"


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("1.5Gi", "1536Mi"),
        (Size.LARGE, "1536Mi"),
        (1000, "1k"),
        (2**64, "18446744073709551616"),
        (-(2**63), "-9223372036854775808"),
        (0.1, "100m"),
        (-0.0, "0"),
        (1e-300, "1n"),
        (1e300, "1e300"),
        (Decimal("1.5E+3"), "1500"),
        (Decimal("-1E-30"), "-1n"),
        (Decimal("1.000000000000000000000000000000001"), "1000000001n"),
        (Fraction(1, 3), "333333334n"),
        (Quantity("1Ki"), "1Ki"),
    ],
)
def test_construction(value, text):
    assert str(Quantity(value)) == text
    assert repr(Quantity(value=value)) == f"Quantity({text!r})"


def test_default_and_format():
    assert str(Quantity()) == "0"
    assert str(Quantity(2**30, "BinarySI")) == "1Gi"
    assert str(Quantity("1M", format="DecimalExponent")) == "1e6"
    with pytest.raises(ValueError, match="'DecimalSI', 'BinarySI', 'DecimalExponent', not 'bin'"):
        Quantity(1, "bin")


@pytest.mark.parametrize("value", [None, True, b"1", [1], 1j, object()])
def test_other_types_are_refused(value):
    with pytest.raises(TypeError, match=f"not {type(value).__name__}"):
        Quantity(value)


@pytest.mark.parametrize("kind", [float, Decimal])
def test_numbers_that_are_not_finite(kind):
    with pytest.raises(ValueError, match="not a finite number"):
        Quantity(kind("nan"))
    with pytest.raises(OverflowError, match="not a finite number"):
        Quantity(kind("-inf"))


def test_integers_past_pythons_own_digit_limit():
    largest = 10**10000 - 1
    assert int(Quantity(largest)) == largest
    assert Quantity(largest).milli_value == largest * 1000
    assert Quantity(-largest).to_int("n") == -largest * 10**9
    for too_large in (largest + 1, 1 << 50_000_000, Decimal("1e999999999999")):
        with pytest.raises(OverflowError):
            Quantity(too_large)


@pytest.mark.parametrize("value", ["Mi", "0.1n", "16Ei", 1e-10, Fraction(1, 3)])
def test_strict(value):
    Quantity(value)
    with pytest.raises(ValueError):
        Quantity(value, strict=True)
    assert Quantity(0.1, strict=True) == Quantity("100m", strict=True)


def test_require_digit():
    assert (
        Quantity("0.1n", require_digit=True)
        == Quantity(1e-10, require_digit=True)
        == Quantity("1n")
    )
    with pytest.raises(ParseError):
        Quantity("Mi", require_digit=True)


def test_an_error_gives_cause_and_suggestion():
    with pytest.raises(ParseError) as caught:
        Quantity("1K")
    error = caught.value
    assert str(error) == "cannot parse '1K': unknown suffix; did you mean '1k' or '1Ki'?"
    assert (error.text, error.offset, error.suggestions) == ("1K", 1, ("1k", "1Ki"))
    assert error.__context__ is None


@pytest.mark.parametrize("text", ["1\u00b5", "1\ud800", "1\0", "1\u0661", "1\U0001f600", "1\n"])
def test_stray_characters(text):
    with pytest.raises(ParseError) as caught:
        Quantity(text)
    assert (caught.value.text, caught.value.offset) == (text, 1)
    assert repr(text) in str(caught.value)


def test_long_text_gives_a_short_message():
    with pytest.raises(ParseOverflowError) as caught:
        Quantity("1" * 1_000_000)
    assert len(str(caught.value)) < 200


def test_conversions():
    q = Quantity("-2500m")
    assert (int(q), q.value, q.milli_value, float(q)) == (-2, -3, -2500, -2.5)
    assert (math.floor(q), math.ceil(q), math.trunc(q), round(q)) == (-3, -2, -2, -2)
    assert q.as_integer_ratio() == (-5, 2)
    assert (bool(q), bool(Quantity("1n")), bool(Quantity("0Gi"))) == (True, True, False)
    assert Quantity("1Ei").milli_value == 2**60 * 1000
    assert Quantity("0.1Gi").to_int("Mi") == 103
    assert Quantity("0.1Gi").to_int("Mi", rounding="floor") == 102
    with pytest.raises(ValueError, match="digits would be lost"):
        q.to_int(rounding="exact")
    with pytest.raises(ValueError, match=r"unit must be one of .*'Ei', not 'MB'"):
        q.to_int("MB")
    with pytest.raises(ValueError, match=r"rounding must be one of .*'exact', not 'near'"):
        q.to_int(rounding="near")


def test_the_decimal_context_plays_no_part():
    digits = "123456789012345678901234567890123.000000001"
    with decimal.localcontext() as context:
        context.prec, context.capitals = 2, 0
        context.traps = dict.fromkeys(context.traps, True)
        assert str(Quantity(digits).to_decimal()) == digits
        assert Quantity(Decimal("1.25E+30")) == 125 * 10**28
        assert Quantity("500m") < 0.75


def test_rounding():
    q = Quantity("1255m")
    assert [str(round(q, n)) for n in (2, 0, -1, 10**30, -(10**30))] == [
        "1260m",
        "1",
        "0",
        "1255m",
        "0",
    ]
    assert str(Quantity("0.1Gi").round_to("1Mi")) == "103Mi"
    assert str(Quantity("1Gi").multiply(0.8, step="1Mi", rounding="floor")) == "819Mi"
    assert str(Quantity(1).multiply(Fraction(2, 3), rounding="down")) == "666666666n"
    for step in (0, "-1Mi"):
        with pytest.raises(ValueError, match="positive"):
            q.round_to(step)
        with pytest.raises(ValueError, match="positive"):
            q.multiply(2, step=step)
    with pytest.raises(TypeError, match="factor"):
        q.multiply("80%")


def test_text_in_a_unit():
    assert Quantity("0.1Gi").to_unit("Mi") == "102.4Mi"
    assert Quantity("0.1Gi").to_unit("Mi", 0, rounding="ceiling") == "103Mi"
    assert len(Quantity(1 - 10**10000).to_unit("n", 1000)) == 1 + 10009 + 1 + 1000 + 1
    assert Quantity(1536000).humanize(binary=True) == "1.46Mi"
    assert Quantity("1Gi").humanize(1, binary=False) == "1.1G"
    with pytest.raises(OverflowError, match="caps"):
        Quantity("100E").to_unit("Gi")
    for places in (-1, 1001, 10**30):
        with pytest.raises(ValueError, match="places"):
            Quantity(1).to_unit("m", places)


@pytest.mark.parametrize(
    ("spec", "text"),
    [
        ("", "1536Mi"),
        ("s", "1536Mi"),
        ("8", "  1536Mi"),
        ("<8", "1536Mi  "),
        ("\u00b7^8", "\u00b71536Mi\u00b7"),
        ("Gi", "1.5Gi"),
        (">8.2Gi", "  1.50Gi"),
        (".1G", "1.6G"),
        ("h", "1.5Gi"),
        (".0h", "2Gi"),
        (",d", "1,610,612,736"),
        (".1f", "1610612736.0"),
        (".2e", "1.61e+9"),
    ],
)
def test_format(spec, text):
    assert format(Quantity("1.5Gi"), spec) == text


@pytest.mark.parametrize(
    "spec", [".2", ".2s", "08", "0<8", "1>8", ".>8", "-<8", "m<8", "x", "MB", "d"]
)
def test_format_never_prints_another_amount(spec):
    with pytest.raises(ValueError):
        format(Quantity("1500m"), spec)


def test_immutable():
    q = same = Quantity("1")
    q += 1
    q.__init__("5")
    assert (q, same) == (2, 1)
    for name in ("format", "value", "other"):
        with pytest.raises(AttributeError):
            setattr(q, name, 1)
    with pytest.raises(TypeError):
        Quantity.other = 1


def test_subclass():
    class Memory(Quantity):
        def __new__(cls, value):
            return super().__new__(cls, value, "BinarySI")

    q = Memory(2**20)
    assert repr(q) == "Memory('1Mi')"
    assert {q: 1}[Quantity("1Mi")] == 1
    assert type(q + q) is type(+q) is type(Quantity(q)) is Quantity


def test_statistics():
    amounts = [Quantity(text) for text in ("100m", "200m", "1", "2")]
    assert repr(statistics.mean(amounts)) == "Quantity('825m')"
    assert repr(statistics.median(amounts)) == "Quantity('600m')"
