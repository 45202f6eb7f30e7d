"""Disruption budgets and rollouts."""

from dataclasses import dataclass

from . import _native


@dataclass(frozen=True)
class Budget:
    """The status of a PodDisruptionBudget."""

    desired_healthy: int
    """Pods that must stay healthy."""
    disruptions_allowed: int
    """Pods that may be evicted now."""
    blocks_drain: bool
    """There are pods, and none may go even if all are healthy."""
    allows_outage: bool
    """There are pods, and all may go at once."""


@dataclass(frozen=True)
class Rollout:
    """The bounds of a Deployment's rolling update, in pods."""

    surge: int
    """Pods above the replicas."""
    unavailable: int
    """Replicas that may be down."""
    peak: int
    """The most that exist at once."""
    floor: int
    """The fewest that are available."""


def budget_status(
    expected: int,
    healthy: int | None = None,
    *,
    min_available: int | str | None = None,
    max_unavailable: int | str | None = None,
) -> Budget:
    """A budget over `expected` pods, of which `healthy` are ready: by default, all.

    Give one of `min_available` and `max_unavailable`, as an int or a str such as "50%".
    """
    given = [value for value in (min_available, max_unavailable) if value is not None]
    if len(given) != 1:
        raise ValueError("give exactly one of min_available and max_unavailable")
    ready = expected if healthy is None else healthy
    return Budget(*_native.budget_status(min_available is not None, given[0], expected, ready))


def rollout_bounds(
    replicas: int, *, max_surge: int | str | None = None, max_unavailable: int | str | None = None
) -> Rollout:
    """A rolling update of `replicas` pods. None is Kubernetes' default, "25%"."""
    return Rollout(*_native.rollout_bounds(max_surge, max_unavailable, replicas))
