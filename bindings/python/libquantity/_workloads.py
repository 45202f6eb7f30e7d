"""The workloads of an Inventory, and totals over any of them."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from . import _native
from ._pod import DerivedPod, Pod
from ._resource_list import ResourceList, wrap
from ._types import Qos

if TYPE_CHECKING:
    from ._store import Store

_STORAGE = "ephemeral-storage"
_UNBOUNDED = {
    "cpu": _native.TOTAL_UNBOUNDED_CPU,
    _STORAGE: _native.TOTAL_UNBOUNDED_EPHEMERAL_STORAGE,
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
        return _sum([each.total(each.peak if peak else None) for each in workloads])


def _sum(parts: list[Total]) -> Total:
    requests = ResourceList.total(part.requests for part in parts)
    limits = ResourceList.total(part.limits for part in parts)
    unbounded = {name for part in parts for name in part.unbounded}
    # A part is silent on ephemeral storage where it has none, but then sets no bound on it either.
    if _STORAGE in requests | limits and any(p.pods and _STORAGE not in p.limits for p in parts):
        unbounded.add(_STORAGE)
    return Total(
        sum(part.pods for part in parts),
        requests,
        limits,
        tuple(sorted(unbounded)),
        any(part.is_lower_bound for part in parts),
        any(part.guesses_nodes for part in parts),
    )


def total_from(total: _native._Total) -> Total:
    pods, requests, limits, marks = total
    return Total(
        pods,
        wrap(requests),
        wrap(limits),
        tuple(name for name, mark in _UNBOUNDED.items() if marks & mark),
        bool(marks & _native.TOTAL_LOWER_BOUND),
        bool(marks & _native.TOTAL_GUESSED_NODES),
    )


@dataclass(frozen=True)
class _Copy:
    """All that a Workload would ask the library later."""

    labels: dict[str, str]
    whole: Total
    one: Total
    written: _native._Pod
    stored: _native._Pod
    live_pods: tuple[Workload, ...]


class Workload:
    """A Pod, or an object that makes pods, in an Inventory. A text that it lacks is None.

    It stays as it was when the inventory changes.
    """

    def __init__(self, workload: _native._Workload, store: Store) -> None:
        self._workload = workload
        self._store = store
        self._copy: _Copy | None = None
        self.kind = _native.workload_text(workload, _native.WORKLOAD_KIND)
        self.group = _native.workload_text(workload, _native.WORKLOAD_GROUP)
        """Of a custom kind."""
        self.namespace = _native.workload_text(workload, _native.WORKLOAD_NAMESPACE)
        self.name = _native.workload_text(workload, _native.WORKLOAD_NAME)
        self.generate_name = _native.workload_text(workload, _native.WORKLOAD_GENERATE_NAME)
        self.node_name = _native.workload_text(workload, _native.WORKLOAD_NODE_NAME)
        self.pod_group = _native.workload_text(workload, _native.WORKLOAD_POD_GROUP)
        """Which of a custom object's groups of pods it is."""
        replicas, peak, qos, is_evictable, origin = _native.workload_facts(workload)
        self.replicas: int = replicas
        """The number of its pods, within the bounds of its autoscaler."""
        self.peak: int = peak
        """The most pods that it has during a rollout."""
        self.qos: Qos = qos
        self.is_evictable: bool = is_evictable
        """The budgets let one of its pods be evicted now."""
        self.object: Any = store.origins[origin][1]
        """The object that was read."""

    def __repr__(self) -> str:
        return f"<Workload {self.kind} {self.namespace}/{self.name or self.generate_name}>"

    def label(self, key: str) -> str | None:
        """The value of a label of its pods, else of the object itself."""
        with self._store:
            return (self._copy.labels if self._copy else self._labels()).get(key)

    def total(self, pods: int | None = None) -> Total:
        """What its pods cost, the live ones as they are; or so many `pods` of its template."""
        with self._store:
            if pods is None:
                return self._copy.whole if self._copy else self._total(is_whole=True)
            one = self._copy.one if self._copy else self._total(is_whole=False)
        if (pods := operator.index(pods)) < 0:
            raise ValueError("a number of pods may not be negative")
        if pods == 0:
            return _sum([])
        return replace(one, pods=pods, requests=one.requests * pods, limits=one.limits * pods)

    def pod(self, *, apply_defaults: bool = True) -> Pod:
        """One of its pods, as the server would store it, or else as it is written."""
        with self._store:
            written, stored = (
                (self._copy.written, self._copy.stored) if self._copy else self._pods()
            )
        return DerivedPod(stored if apply_defaults else written, written, self._store.origins)

    def live_pods(self) -> tuple[Workload, ...]:
        """The unfinished Pods of the inventory for which it stands."""
        with self._store:
            if self._copy:
                return self._copy.live_pods
            return lend(_native.workload_pods(self._workload), self._store)

    def _labels(self) -> dict[str, str]:
        return dict(_native.workload_labels(self._workload))

    def _pods(self) -> tuple[_native._Pod, _native._Pod]:
        return _native.workload_pod(self._workload, False), _native.workload_pod(
            self._workload, True
        )

    def _total(self, is_whole: bool) -> Total:
        return total_from(_native.workload_total(self._workload, is_whole))

    def _take_copy(self) -> None:
        """The store calls this before it changes."""
        live = tuple(Workload(pod, self._store) for pod in _native.workload_pods(self._workload))
        for pod in live:
            pod._take_copy()
        totals = self._total(is_whole=True), self._total(is_whole=False)
        self._copy = _Copy(self._labels(), *totals, *self._pods(), live)


def lend(workloads: Iterable[_native._Workload], store: Store) -> tuple[Workload, ...]:
    """The caller holds the store."""
    lent = tuple(Workload(workload, store) for workload in workloads)
    store.lent.update(lent)
    return lent
