import pytest

from libquantity import Budget, ParseError, Rollout, budget_status, rollout_bounds, scale_percent


def test_scale_percent():
    assert scale_percent("25%", 10) == 3
    assert scale_percent("25%", 10, rounding="floor") == 2
    assert scale_percent("7%", 100) == 7
    assert scale_percent(4, 10) == 4


@pytest.mark.parametrize(
    ("value", "error"),
    [
        ("1", ParseError),
        ("1.5%", ParseError),
        ("\ud800%", ParseError),
        ("99999999999%", OverflowError),
        (2**31, OverflowError),
        ("200%", OverflowError),
        (0.5, TypeError),
        (True, TypeError),
    ],
)
def test_bad_values(value, error):
    with pytest.raises(error):
        scale_percent(value, 2**63 - 1)


def test_budget():
    assert budget_status(7, 5, min_available="50%") == Budget(4, 1, False, False)
    assert budget_status(1, min_available="50%") == Budget(1, 0, True, False)
    assert budget_status(1, max_unavailable="50%") == Budget(0, 1, False, True)
    assert budget_status(3, 0, max_unavailable=0) == Budget(3, 0, True, False)
    for fields in ({}, {"min_available": 1, "max_unavailable": 1}, {"min_available": "101%"}):
        with pytest.raises(ValueError):
            budget_status(3, **fields)


def test_rollout():
    assert rollout_bounds(10) == Rollout(surge=3, unavailable=2, peak=13, floor=8)
    assert rollout_bounds(10, max_surge=0) == Rollout(0, 2, 10, 8)
    with pytest.raises(ValueError, match="negative"):
        rollout_bounds(-1)
