"""What the arguments of a Pod's methods come to for the library."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from . import _native
from ._resource_list import Amounts, Number, native_list
from ._trees import collection, items_of, member

if TYPE_CHECKING:
    from ._policy import Policy

_FINEST_DENOMINATOR = 10**6


def total_options(
    exclude_overhead: bool = False,
    skip_pod_level: bool = False,
    use_status: bool = False,
    use_pod_status: bool = False,
    skip_containers: bool = False,
    scheduler_defaults: bool = False,
    missing: Amounts | None = None,
) -> tuple[_native.List | None, int]:
    return None if missing is None else native_list(missing), (
        (_native.POD_EXCLUDE_OVERHEAD if exclude_overhead else 0)
        | (_native.POD_SKIP_POD_LEVEL if skip_pod_level else 0)
        | (_native.POD_USE_STATUS if use_status or use_pod_status else 0)
        | (_native.POD_USE_POD_STATUS if use_pod_status else 0)
        | (_native.POD_SKIP_CONTAINERS if skip_containers else 0)
        | (_native.POD_SCHEDULER_DEFAULTS if scheduler_defaults else 0)
    )


def _in_given_order(limit_ranges: Iterable[object]) -> Iterator[object]:
    """Takes bare specs too, and names each range for its place, since a policy goes by name."""
    items = items_of(limit_ranges)
    ranges = collection(limit_ranges, "limit_ranges") if items is None else items
    for index, given in enumerate(ranges):
        if member(given, "spec") is None and member(given, "limits") is None:
            raise ValueError(f"limit_ranges[{index}]: expected a LimitRange or its spec")
        spec = given if member(given, "spec") is None else member(given, "spec")
        yield {"kind": "LimitRange", "metadata": {"name": f"{index:09}"}, "spec": spec}


def policy_of(objects: Iterable[object], release: str | None) -> Policy | None:
    from ._policy import Policy

    given = list(objects)
    return Policy(given, release=release) if given else None


def ruling_policy(
    policy: Policy | None, limit_ranges: Iterable[object], release: str | None, applies: bool
) -> Policy | None:
    """The policy that a Pod's arguments come to."""
    if policy is None:
        policy = policy_of(_in_given_order(limit_ranges), release)
    elif limit_ranges or release:
        raise ValueError("a policy has its own limit ranges and release")
    if policy is not None and not applies:
        raise ValueError("limit_ranges and policy have no effect without apply_defaults")
    return policy


def _ratio(factor: Number | str) -> Fraction:
    """A float is taken for the simplest fraction near it, so that 1 / 3 of 300m is 100m."""
    text = str(factor)
    exact = Fraction(text[:-1]) / 100 if text.endswith("%") else Fraction(text)
    return exact.limit_denominator(_FINEST_DENOMINATOR) if isinstance(factor, float) else exact


def common_ratio(cpu: Number | str, memory: Number | str) -> tuple[int, int, int]:
    """Two numerators and their denominator."""
    first, second = _ratio(cpu), _ratio(memory)
    denominator = math.lcm(first.denominator, second.denominator)
    return int(first * denominator), int(second * denominator), denominator
