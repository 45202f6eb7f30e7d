"""What a Pod tells of its containers, its totals and its cgroup."""

from dataclasses import dataclass

from ._native import Quantity
from ._resource_list import ResourceList
from ._types import ContainerKind, Source


@dataclass(frozen=True)
class Resources:
    """The amounts of one container, or of the pod level. A list that the status lacks is None."""

    requests: ResourceList
    limits: ResourceList
    allocated: ResourceList | None
    """`allocatedResources` in the status."""
    actuated_requests: ResourceList | None
    """`resources.requests` in the status."""
    actuated_limits: ResourceList | None
    """`resources.limits` in the status."""


@dataclass(frozen=True)
class Container(Resources):
    """A container, with its amounts after defaults."""

    name: str
    kind: ContainerKind


@dataclass(frozen=True)
class Explanation:
    """How one resource's total came about."""

    source: Source
    """What set the total, overhead aside."""
    container: Container | None
    """The init container that set it, if one did."""
    overhead: Quantity | None
    """The part that is overhead."""
    is_bound: bool
    """It is a limit that the pod cannot exceed."""


@dataclass(frozen=True)
class Cgroup:
    """The values of a pod's own cgroup."""

    cpu_shares: int
    cpu_quota: int | None
    """Microseconds in each period; None for no limit."""
    memory: int | None
    """Bytes; None for no limit."""
