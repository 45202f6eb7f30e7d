"""Inventory: the pods that a set of objects stands for, and what is wrong with them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from . import _native
from ._findings import Finding, ObjectError
from ._percent import Budget
from ._placement import NodeLoad, Pending, Placement
from ._resource_list import Amounts, native_list, wrap
from ._trees import collection, with_kind
from ._types import Origins
from ._workloads import Total, Workload, total_from

_BY_THE_OBJECTS = -1


class Inventory:
    """A set of Kubernetes objects and lists of them, such as a release or a whole cluster.

    `namespace` is for objects that name none, `nodes` is the number on which each DaemonSet runs,
    and `kinds` says where custom kinds keep their pods. If any object cannot be read, this raises
    ObjectError with every cause, since the totals would be incomplete.
    """

    def __init__(
        self,
        objects: Iterable[object],
        *,
        release: str | None = None,
        namespace: str | None = None,
        nodes: int | None = None,
        kinds: Iterable[object] = (),
    ) -> None:
        if nodes is not None and nodes < 0:
            raise ValueError("nodes may not be negative")
        self._inventory = inventory = _native.inventory_new(release, namespace)
        self._origins: Origins = {}

        findings = []
        for kind in collection(kinds, "kinds"):
            findings += _native.inventory_add(inventory, kind, True, self._origins)
        for source in collection(objects, "objects"):
            # An empty YAML document is None.
            if source is not None:
                findings += _native.inventory_add(
                    inventory, with_kind(source), False, self._origins
                )
        findings += _native.inventory_settle(
            inventory, _BY_THE_OBJECTS if nodes is None else nodes, self._origins
        )
        if causes := [finding for finding in findings if finding.severity == "fatal"]:
            raise ObjectError(causes)

        total, peak, uncounted = _native.inventory_totals(inventory)
        self.findings: tuple[Finding, ...] = tuple(findings)
        """What came to light in reading: slips, and what the totals assume or leave out."""
        self.total: Total = total_from(*total)
        """All the pods."""
        self.peak: Total = total_from(*peak)
        """All the pods while every workload rolls out."""
        self.uncounted: int = uncounted
        """How many objects hold amounts or containers, but are no workload."""

    @cached_property
    def workloads(self) -> tuple[Workload, ...]:
        """In the order given, without the objects for which an owner or a new version stands."""
        return tuple(map(self._lend, _native.inventory_workloads(self._inventory)))

    @property
    def budgets(self) -> dict[tuple[str, str], Budget]:
        """The status of each PodDisruptionBudget, by namespace and name."""
        return {key: Budget(*status) for key, status in _native.inventory_budgets(self._inventory)}

    def check(self) -> tuple[Finding, ...]:
        """`findings`, what Kubernetes would refuse, and the budgets that block drains."""
        return (*self.findings, *_native.inventory_check(self._inventory, self._origins))

    def place(self, new_node: Amounts | None = None) -> Placement:
        """Packs the pods that are on no node yet onto the Nodes among the objects.

        `new_node` is the allocatable amounts of nodes that could be added for those that are left.
        """
        nodes, pending, new_nodes, findings = _native.inventory_place(
            self._inventory, None if new_node is None else native_list(new_node), self._origins
        )
        return Placement(
            tuple(
                NodeLoad(name, pods, cordon, *map(wrap, lists))
                for name, pods, cordon, lists in nodes
            ),
            tuple(
                Pending(self._lend(each), wrap(lack), *counts)
                for each, lack, counts, _ in pending
            ),
            new_nodes,
            tuple(findings),
        )

    def _lend(self, workload: _native._Workload) -> Workload:
        return Workload(workload, (self._inventory, self._origins))
