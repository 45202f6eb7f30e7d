"""Inventory: the pods that a set of objects stands for, and what is wrong with them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from . import _native
from ._findings import Finding, ObjectError
from ._nodes import Node, node_from
from ._percent import Budget
from ._placement import Placement, placement_of
from ._policy import Policy, policy_from
from ._reporting import Reporting
from ._resource_list import Amounts, ResourceList, wrap
from ._store import Store
from ._trees import collection, with_kind
from ._types import Change
from ._workloads import Total, Workload, lend, total_from

_Answer = TypeVar("_Answer")


@dataclass(frozen=True)
class QuotaNeed:
    """What a ResourceQuota allows, and what the objects in its scopes need of it, by quota key."""

    hard: ResourceList
    used: ResourceList | None
    """`status.used`; None if the cluster has not counted it."""
    needed: ResourceList
    """Once the objects are applied."""
    peak: ResourceList
    """While every workload rolls out."""
    most: ResourceList
    """With every autoscaler at its maximum."""


def _readable(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    if causes := [finding for finding in findings if finding.severity == "fatal"]:
        raise ObjectError(causes)
    return tuple(findings)


class Inventory(Reporting):
    """A set of Kubernetes objects that can change, such as a release or a whole cluster.

    `namespace` is for objects that name none, `nodes` is the number on which each DaemonSet runs,
    and `kinds` says where custom kinds keep their pods. If any object cannot be read, this raises
    ObjectError with every cause, since the totals would be incomplete.

    It settles again when it is next read after a change. What it has handed out stays as it was.
    """

    def __init__(
        self,
        objects: Iterable[object] = (),
        *,
        release: str | None = None,
        namespace: str | None = None,
        nodes: int | None = None,
        kinds: Iterable[object] = (),
    ) -> None:
        if nodes is not None and nodes < 0:
            raise ValueError("nodes may not be negative")
        self._release = release
        self._store = store = Store(release, namespace, nodes)
        self._answers: dict[str, Any] = {}

        findings = []
        for kind in collection(kinds, "kinds"):
            findings += store.change("define", kind)
        for source in collection(objects, "objects"):
            # An empty YAML document is None.
            if source is not None:
                findings += store.change("add", with_kind(source))
        with store:
            _readable([*findings, *store.missing])
        # The library keeps findings with their objects, and a document that it skipped is none.
        self._skipped = tuple(finding for finding in findings if finding.kind is None)

    def add(self, source: object) -> tuple[Finding, ...]:
        """Adds an object, a list or a watch event, and gives the findings on it alone.

        An object replaces the one of its kind and name, and a DELETED event removes it. What cannot
        be read raises ObjectError, and is left out; the other items of its list are added.
        """
        return self._change("add", source)

    def remove(self, source: object) -> None:
        """Removes an object, or the items of a list, by kind, namespace and name."""
        self._change("remove", source)

    def replace(
        self, source: object, *, api_version: str = "", kind: str = ""
    ) -> tuple[Finding, ...]:
        """Replaces all live objects of one kind with those of a list, as when a watch starts anew.

        `source` may also be a Python list of the items, or of all the pages. Give `api_version` and
        `kind` where it does not name them.
        """
        return self._change("replace", source, api_version, kind)

    @property
    def findings(self) -> tuple[Finding, ...]:
        """What came to light in reading: slips, and what the totals assume or leave out."""
        return self._once("findings", self._findings_of)

    @property
    def total(self) -> Total:
        """All the pods. While a list lacks its last page, this raises ObjectError."""
        return self._totals()[0]

    @property
    def peak(self) -> Total:
        """All the pods while every workload rolls out."""
        return self._totals()[1]

    @property
    def uncounted(self) -> int:
        """How many objects hold amounts or containers, but are no workload."""
        return self._once("uncounted", _native.inventory_uncounted)

    @property
    def workloads(self) -> tuple[Workload, ...]:
        """In the order given, without the objects for which an owner or a new version stands."""
        store = self._store
        return self._once("workloads", lambda it: lend(_native.inventory_workloads(it), store))

    @property
    def budgets(self) -> dict[tuple[str, str], Budget]:
        """The status of each PodDisruptionBudget, by namespace and name."""
        with self._store as inventory:
            return {key: Budget(*status) for key, status in _native.inventory_budgets(inventory)}

    @property
    def quota_names(self) -> tuple[tuple[str, str], ...]:
        """The namespace and the name of each ResourceQuota."""
        with self._store as inventory:
            return tuple(_native.inventory_quota_names(inventory))

    @property
    def node_names(self) -> tuple[str, ...]:
        """The name of each Node, in order."""
        with self._store as inventory:
            return tuple(_native.inventory_node_names(inventory))

    def quota(self, namespace: str, name: str) -> QuotaNeed:
        """A ResourceQuota's amounts. Raises KeyError if there is no such quota."""
        with self._store as inventory:
            hard, used, *needs = _native.inventory_quota(inventory, namespace, name)
        if hard is None:
            raise KeyError((namespace, name))
        return QuotaNeed(wrap(hard), None if used is None else wrap(used), *map(wrap, needs))

    def node(self, name: str) -> Node:
        """A copy of a Node's account, with its pods. Raises KeyError if there is no such Node."""
        with self._store as inventory:
            return node_from(_native.inventory_node(inventory, name))

    def policy(self, namespace: str) -> Policy:
        """A copy of a namespace's LimitRanges and quotas, and of the classes."""
        with self._store as inventory:
            policy = _native.inventory_policy(inventory, namespace)
        return policy_from(policy, self._release, self._store.origins)

    def check(self) -> tuple[Finding, ...]:
        """`findings`, what Kubernetes would refuse, stuck rollouts, and what blocks drains."""
        with self._store as inventory:
            checked = _native.inventory_check(inventory, self._store.origins)
            return (*self._findings_of(inventory), *checked)

    def place(self, new_node: Amounts | None = None) -> Placement:
        """Packs the pods that are on no node yet onto the Nodes among the objects.

        `new_node` is the allocatable amounts of nodes that could be added for those that are left.
        """
        return placement_of(self._store, new_node)

    def _change(self, how: Change, source: object, *type_names: str) -> tuple[Finding, ...]:
        given = with_kind(source)
        return _readable(self._store.change(how, given, *type_names, answers=self._answers))

    def _once(self, name: str, work_out: Callable[[_native._Inventory], _Answer]) -> _Answer:
        with self._store as inventory:
            if name not in self._answers:
                self._answers[name] = work_out(inventory)
            answer: _Answer = self._answers[name]
            return answer

    def _findings_of(self, inventory: _native._Inventory) -> tuple[Finding, ...]:
        return (*self._skipped, *_native.inventory_findings(inventory, self._store.origins))

    def _totals(self) -> tuple[Total, ...]:
        def work_out(inventory: _native._Inventory) -> tuple[Total, ...]:
            _readable(self._store.missing)
            return tuple(map(total_from, _native.inventory_totals(inventory)))

        return self._once("totals", work_out)
