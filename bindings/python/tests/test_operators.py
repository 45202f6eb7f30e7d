"""Operators, against Python's exact fractions."""

import math
import operator
import random
from decimal import Decimal
from fractions import Fraction

import pytest

import vectors
from libquantity import Quantity

COMPARISONS = [operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt]
QUANTITIES = [q for q in map(Quantity, vectors.good_texts()) if abs(q) < 10**60]


def exact(number):
    return Fraction(*number.as_integer_ratio())


def to_nanos(fraction):
    magnitude = Fraction(math.ceil(abs(fraction) * 10**9), 10**9)
    return -magnitude if fraction < 0 else magnitude


def pairs():
    rng = random.Random(5)
    return [rng.choices(QUANTITIES, k=2) for _ in range(1500)]


def test_between_quantities():
    for a, b in pairs():
        x, y = exact(a), exact(b)
        assert [exact(q) for q in (a + b, a - b, -a, +a, abs(a))] == [x + y, x - y, -x, x, abs(x)]
        assert [compare(a, b) for compare in COMPARISONS] == [
            compare(x, y) for compare in COMPARISONS
        ]
        if b:
            assert (a / b, a // b, exact(a % b)) == (float(x / y), x // y, x % y)
            assert divmod(a, b) == (a // b, a % b)


@pytest.mark.parametrize("convert", [int, Quantity.to_decimal, exact])
def test_with_plain_numbers(convert):
    for a, b in pairs():
        number = convert(b)
        x, y = exact(a), Fraction(number)
        assert exact(a + number) == exact(number + a) == x + y
        assert exact(a - number) == -exact(number - a) == x - y
        assert exact(a * number) == exact(number * a) == to_nanos(x * y)
        if a and number:
            assert exact(a / number) == to_nanos(x / y)
            assert number / a == float(y / x)
            assert (divmod(a, number), divmod(number, a)) == (divmod(x, y), divmod(y, x))


@pytest.mark.parametrize("convert", [int, float, Quantity.to_decimal, exact])
def test_comparison_and_hash_agree_with_numbers(convert):
    for q, other in pairs():
        for number in (convert(q), convert(other)):
            for compare in COMPARISONS:
                assert compare(q, number) is compare(exact(q), Fraction(number))
                assert compare(number, q) is compare(Fraction(number), exact(q))
        assert hash(q) == hash(exact(q))


def test_equal_values_are_one_key():
    assert len({Quantity("1Ki"), Quantity("1024"), 1024, Decimal(1024)}) == 1
    assert hash(Quantity("1e9999")) == hash(10**9999)
    assert hash(Quantity(-1)) == hash(-1)


def test_floats():
    assert str(Quantity("1Gi") * 1.25) == "1280Mi"
    assert str(Quantity("100m") * 1.1) == "110m"
    assert str(Quantity("100m") + 0.2) == "300m"
    assert Quantity("100m") != 0.1
    assert -math.inf < Quantity("1e9999") < math.inf
    assert [compare(Quantity(1), math.nan) for compare in COMPARISONS] == [
        compare(1, math.nan) for compare in COMPARISONS
    ]


def test_the_format_is_kept():
    assert str(sum(map(Quantity, ["1Gi", "512Mi"]))) == "1536Mi"
    assert str(1024 + Quantity("1Ki")) == "2Ki"
    assert str(Quantity("5Gi") % Quantity("2Gi")) == "1Gi"
    assert str(Quantity("1Gi") / 2) == str(Decimal("0.5") * Quantity("1Gi")) == "512Mi"


@pytest.mark.parametrize("other", ["1", None, [1]])
def test_other_types(other):
    assert Quantity(1) != other
    for operate in (operator.lt, operator.add, operator.mul, operator.truediv, divmod):
        with pytest.raises(TypeError):
            operate(Quantity(1), other)


def test_quantities_do_not_multiply():
    with pytest.raises(TypeError):
        Quantity(2) * Quantity(2)


@pytest.mark.parametrize("zero", [0, 0.0, Decimal(0), Fraction(0), Quantity("0Gi")])
def test_division_by_zero(zero):
    for operate in (operator.truediv, operator.floordiv, operator.mod, divmod):
        with pytest.raises(ZeroDivisionError):
            operate(Quantity(1), zero)


def test_overflow():
    q = Quantity("9e9999")
    for operate in (lambda: q + q, lambda: q * 2, lambda: q * 1.5, lambda: q / 0.5):
        with pytest.raises(OverflowError, match="1e10000"):
            operate()


def test_comparing_with_huge_numbers():
    """By way of Decimal, each of these would take minutes."""
    huge = 1 << 10**7
    assert Quantity(1) != huge
    assert -huge < Quantity("-9e9999") < Quantity("1n") < huge
    assert Quantity(0) < Fraction(1, huge) < Quantity("1n")


def test_exact_ratios():
    assert str(Quantity("1Gi").ratio("8Gi")) == "0.125"
    assert str(Quantity(2).ratio(3, 4)) == "0.6667"
    assert str(Quantity(2).ratio(3, 4, rounding="down")) == "0.6666"
    with pytest.raises(ValueError):
        Quantity(2).ratio(3)
    with pytest.raises(ZeroDivisionError):
        Quantity(2).ratio(0)
