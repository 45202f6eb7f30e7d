"""The replicas that a HorizontalPodAutoscaler wants."""

from collections.abc import Iterable
from dataclasses import dataclass

from . import _native
from ._native import Quantity
from ._resource_list import Amount
from ._types import TargetKind


@dataclass(frozen=True)
class PodReading:
    """One pod in one reading of a metric."""

    usage: Amount | None = None
    """None where it is missing, and for a metric that has one value."""
    request: Amount | None = None
    """That of its containers and sidecars together. Only a utilization needs it."""
    ready: bool = True


def _optional(amount: Amount | None) -> Quantity | None:
    return None if amount is None else Quantity(amount)


def desired_replicas(
    current: int,
    pods: Iterable[PodReading] = (),
    *,
    target: Amount,
    max_replicas: int,
    min_replicas: int = 1,
    kind: TargetKind = "utilization",
    value: Amount | None = None,
    tolerance_down: Amount | None = None,
    tolerance_up: Amount | None = None,
) -> int:
    """The replicas that one metric asks for, before stabilization windows and rate policies.

    `value` is the reading of an Object or External metric. Where the autoscaler could not decide,
    as when no ready pod has a usage, this raises ValueError.
    """
    return _native.desired_replicas(
        kind,
        Quantity(target),
        (min_replicas, max_replicas),
        (_optional(tolerance_down), _optional(tolerance_up)),
        current,
        _optional(value),
        [(_optional(pod.usage), _optional(pod.request), pod.ready) for pod in pods],
    )
