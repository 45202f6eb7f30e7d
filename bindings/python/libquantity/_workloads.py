"""The workloads of an Inventory, and totals over any of them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NoReturn

from . import _native
from ._pod import DerivedPod, Pod
from ._resource_list import ResourceList, wrap
from ._types import Qos

_UNBOUNDED = {
    "cpu": _native.TOTAL_UNBOUNDED_CPU,
    "ephemeral-storage": _native.TOTAL_UNBOUNDED_EPHEMERAL_STORAGE,
    "memory": _native.TOTAL_UNBOUNDED_MEMORY,
}


@dataclass(frozen=True)
class Total:
    """Some number of pods, and the sums of their requests and of the limits that are set."""

    pods: int
    requests: ResourceList
    limits: ResourceList
    unbounded: tuple[str, ...]
    """The resources whose limit is no bound, since a container has none."""
    is_lower_bound: bool
    """An operator adds containers of its own."""
    guesses_nodes: bool
    """A DaemonSet is taken to run on one node."""

    @staticmethod
    def of(workloads: Iterable[Workload], *, peak: bool = False) -> Total:
        """The total of these workloads' replicas; with `peak`, while all of them roll out."""
        held = list(workloads)
        counts = [(each._workload, each.peak if peak else each.replicas) for each in held]
        return total_from(*_native.total_of(counts))


def total_from(pods: int, requests: _native.List, limits: _native.List, marks: int) -> Total:
    return Total(
        pods,
        wrap(requests),
        wrap(limits),
        tuple(name for name, mark in _UNBOUNDED.items() if marks & mark),
        bool(marks & _native.TOTAL_LOWER_BOUND),
        bool(marks & _native.TOTAL_GUESSED_NODES),
    )


class Workload:
    """A Pod, or an object that makes pods, in an Inventory. A text that it lacks is None."""

    def __init__(self, workload: _native._Workload, owner: object) -> None:
        self._workload = workload
        self._owner = owner
        self.kind = _native.workload_text(workload, _native.WORKLOAD_KIND)
        self.group = _native.workload_text(workload, _native.WORKLOAD_GROUP)
        """Of a custom kind."""
        self.namespace = _native.workload_text(workload, _native.WORKLOAD_NAMESPACE)
        self.name = _native.workload_text(workload, _native.WORKLOAD_NAME)
        self.generate_name = _native.workload_text(workload, _native.WORKLOAD_GENERATE_NAME)
        self.node_name = _native.workload_text(workload, _native.WORKLOAD_NODE_NAME)
        replicas, peak, qos, is_evictable, origin = _native.workload_facts(workload)
        self.replicas: int = replicas
        """The number of its pods, within the bounds of its autoscaler."""
        self.peak: int = peak
        """The most pods that it has during a rollout."""
        self.qos: Qos = qos
        self.is_evictable: bool = is_evictable
        """The budgets let one of its pods be evicted now."""
        self.object: Any = owner[1][origin][1]
        """The object that was read."""

    def __repr__(self) -> str:
        return f"<Workload {self.kind} {self.namespace}/{self.name or self.generate_name}>"

    def label(self, key: str) -> str | None:
        """The value of a label of its pods, else of the object itself."""
        return _native.workload_label(self._workload, key)

    def total(self, pods: int | None = None) -> Total:
        """What so many of its pods cost; by default, its replicas."""
        count = self.replicas if pods is None else pods
        return total_from(*_native.total_of([(self._workload, count)]))

    def pod(self, *, apply_defaults: bool = True) -> Pod:
        """One of its pods, as the server would store it, or else as it is written."""
        written = _native.workload_pod(self._workload, False)
        pod = _native.workload_pod(self._workload, True) if apply_defaults else written
        return DerivedPod(pod, written, self._owner[1])

    def live_pods(self) -> tuple[Workload, ...]:
        """The unfinished Pods of the inventory for which it stands."""
        return tuple(Workload(pod, self._owner) for pod in _native.workload_pods(self._workload))
