"""What a node has to give, whether a pod fits, and what the kubelet makes of its cpu."""

from __future__ import annotations

from collections.abc import Mapping
from numbers import Number
from typing import Any

from . import _native
from ._native import Quantity
from ._pod import Pod
from ._resource_list import Amount, Amounts, ResourceList, native_list, wrap
from ._trees import member


def _is_object(given: object) -> bool:
    """Whether this is a Kubernetes object, as opposed to amounts, whose members are all scalars."""
    parts = (member(given, name) for name in ("spec", "status", "metadata", "containers"))
    return not all(isinstance(part, str | Number | Quantity | None) for part in parts)


def _allocatable(node: Any) -> _native.List:
    if not _is_object(node):
        return native_list(node)
    amounts = member(member(node, "status"), "allocatable")
    if amounts is None:
        raise ValueError("expected a Node with status.allocatable, or those amounts")
    return native_list(ResourceList.read(amounts))


def _demand(pod: Any) -> tuple[_native.List, bool]:
    """What a pod takes, and whether it is finished and so takes no place either."""
    if not isinstance(pod, Pod):
        if not _is_object(pod):
            return native_list(pod), False
        pod = Pod(pod)
    return native_list(pod.demand()), pod.is_finished


class Node:
    """The scheduler's account of a node, from a Node object or its `status.allocatable`.

    Each method takes a Pod, whatever Pod takes, or a pod's requests. A pod also takes one of
    `pods`, and what the node does not list is zero.
    """

    __slots__ = ("_node",)

    def __init__(self, allocatable: object) -> None:
        self._node = _native.node_new(_allocatable(allocatable))

    def __repr__(self) -> str:
        return f"<Node, available {self.available.to_dict()}>"

    @property
    def available(self) -> ResourceList:
        """The free amounts. One is negative where the pods ask for more than there is."""
        return wrap(_native.node_available(self._node))

    def add(self, pod: object, count: int = 1) -> None:
        """Puts pods on the node, whether or not they fit. A finished pod takes nothing."""
        self._change(pod, count, True)

    def remove(self, pod: object, count: int = 1) -> None:
        """Takes pods off the node. Give the pod as it was added: a finished one frees nothing."""
        self._change(pod, count, False)

    def lacking(self, pod: object) -> ResourceList:
        """How much of each resource one more pod would lack."""
        return wrap(_native.node_lacking(self._node, _demand(pod)[0]))

    def fits(self, pod: object) -> bool:
        """Whether one more pod fits."""
        return not self.lacking(pod)

    def fit_count(self, pod: object) -> int:
        """How many more such pods fit."""
        return _native.node_fit_count(self._node, _demand(pod)[0])

    def _change(self, pod: object, count: int, is_added: bool) -> None:
        amounts, is_finished = _demand(pod)
        _native.node_change(self._node, amounts, min(count, 0) if is_finished else count, is_added)


def node_from(native: _native._Node) -> Node:
    node = object.__new__(Node)
    node._node = native
    return node


def node_allocatable(
    capacity: Amounts,
    *,
    kube_reserved: Amounts | None = None,
    system_reserved: Amounts | None = None,
    eviction_hard: Mapping[str, Amount] | str = "",
) -> ResourceList:
    """What is left of `capacity` for pods.

    `eviction_hard` is the kubelet's setting, such as {"memory.available": "100Mi"}, or its flag.
    """
    if not isinstance(eviction_hard, str):
        eviction_hard = ",".join(f"{signal}<{level}" for signal, level in eviction_hard.items())
    lists = map(native_list, (capacity, kube_reserved, system_reserved))
    return wrap(_native.node_allocatable(eviction_hard, *lists))


def eviction_threshold(threshold: Amount, capacity: Amount) -> Quantity:
    """The amount that a threshold such as "500Mi" or "7.5%" keeps free, as the kubelet has it."""
    text = threshold if isinstance(threshold, str) else str(Quantity(threshold))
    return _native.eviction_threshold(text, Quantity(capacity))


def cpu_shares(request: Amount) -> int:
    """cgroup v1's cpu.shares for a cpu request."""
    return _native.cpu_shares(Quantity(request))


def cpu_quota(limit: Amount, period: int = 100_000) -> int | None:
    """The microseconds that a cpu limit may use in each `period`; None for a limit of zero."""
    return _native.cpu_quota(Quantity(limit), period) or None


def cpu_weight(shares: int, *, linear: bool = False) -> int:
    """cgroup v2's cpu.weight. `linear` is the formula of older runtimes and of pod cgroups."""
    return _native.cpu_weight(shares, linear)
