"""The library's inventory, made safe to change from Python."""

from __future__ import annotations

import threading
import weakref
from typing import TYPE_CHECKING, Any

from . import _native
from ._findings import Finding
from ._types import Change, Origins

if TYPE_CHECKING:
    from ._workloads import Workload

_BY_THE_OBJECTS = -1


class Store:
    """`with store as inventory` gives the library's inventory, settled, to one thread at a time."""

    def __init__(self, release: str | None, namespace: str | None, nodes: int | None) -> None:
        self._forgotten: list[int] = []
        self._inventory = _native.inventory_new(release, namespace, self._forgotten)
        self._nodes = _BY_THE_OBJECTS if nodes is None else nodes
        self._lock = threading.RLock()
        self._is_in_use = self._is_settled = False
        self.origins: Origins = {}
        self.lent: weakref.WeakSet[Workload] = weakref.WeakSet()
        """The workloads that point into the inventory. Each takes a copy before it changes."""
        self.missing: list[Finding] = []
        """The fatal findings of the last settling, such as a list without its last page."""

    def __enter__(self) -> _native._Inventory:
        self._take()
        try:
            if not self._is_settled:
                found = _native.inventory_settle(self._inventory, self._nodes, self.origins)
                self.missing = [finding for finding in found if finding.severity == "fatal"]
                self._is_settled = True
        except BaseException:
            self._give_back()
            raise
        return self._inventory

    def __exit__(self, *_: object) -> None:
        self._give_back()

    def change(
        self,
        how: Change,
        source: object,
        api_version: str = "",
        kind: str = "",
        *,
        answers: dict[str, Any] | None = None,
    ) -> list[Finding]:
        """Gives the findings, fatal ones included. First drops the stale `answers`."""
        self._take()
        try:
            if answers:
                answers.clear()
            if self._is_settled:
                for workload in list(self.lent):
                    workload._take_copy()
                self.lent.clear()
                self._is_settled = False
            return _native.inventory_change(
                self._inventory, how, source, api_version, kind, self.origins
            )
        finally:
            self._give_back()

    def _take(self) -> None:
        # Reading an object runs its code, which could come back here in the middle of a change.
        self._lock.acquire()
        if self._is_in_use:
            self._lock.release()
            raise RuntimeError("an Inventory cannot be used from within one of its own calls")
        self._is_in_use = True

    def _give_back(self) -> None:
        try:
            while self._forgotten:
                self.origins.pop(self._forgotten.pop(), None)
        finally:
            self._is_in_use = False
            self._lock.release()
