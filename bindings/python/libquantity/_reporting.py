"""The reports of the `quantity` command, on an Inventory."""

from __future__ import annotations

import json
from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any, TypeAlias

from . import _native, reports
from ._findings import Finding, ObjectError
from ._resource_list import Amounts, ResourceList
from ._store import Store

Names: TypeAlias = str | Iterable[str]
_Option: TypeAlias = Names | bool | None


def _texts(value: _Option) -> Iterable[str]:
    """An option's texts: one that is empty for a switch, and none if it is not given."""
    if value is None or isinstance(value, bool):
        return [""] if value else []
    return [value] if isinstance(value, str) else value


class Reporting:
    """Each report is the command's JSON, and each keyword the command's option of that name.

    `ignore` takes codes and families. With `strict`, a warning fails a report too. A report on
    objects of which some could not be read raises ObjectError.
    """

    _store: Store

    def report_pods(
        self,
        *,
        by: str | None = None,
        sort: str | None = None,
        explain: bool = False,
        baseline: Reporting | None = None,
        ignore: Names = (),
    ) -> reports.PodsReport:
        """The requests and limits of each workload or group, or what changed since a `baseline`."""
        report: reports.PodsReport = self._report(
            "pods", baseline, by=by, sort=sort, explain=explain, ignore=ignore
        )
        return report

    def report_check(self, *, ignore: Names = (), strict: bool = False) -> reports.CheckReport:
        """All that is wrong with the objects, stuck rollouts included, and whether they pass."""
        report: reports.CheckReport = self._report("check", None, ignore=ignore, strict=strict)
        return report

    def report_nodes(
        self,
        *,
        by: str | None = None,
        node: Amounts | None = None,
        drain: Names = (),
        lose: Names = (),
        ignore: Names = (),
        strict: bool = False,
    ) -> reports.NodesReport:
        """How full the nodes are, and whether the pending pods fit, also with more of a `node`.

        `drain` and `lose` take the names of nodes, or labels as "KEY=VALUE".
        """
        size = None if node is None else str(ResourceList(node))
        report: reports.NodesReport = self._report(
            "nodes", None, by=by, node=size, drain=drain, lose=lose, ignore=ignore, strict=strict
        )
        return report

    def report_quota(
        self, *, suggest: bool = False, headroom: str | None = None, ignore: Names = ()
    ) -> reports.QuotaReport:
        """What is needed of each quota; with `suggest`, quotas with a `headroom` such as "20%"."""
        report: reports.QuotaReport = self._report(
            "quota", None, suggest=suggest, headroom=headroom, ignore=ignore
        )
        return report

    def report_top(
        self, *, by: str | None = None, sort: str | None = None, ignore: Names = ()
    ) -> reports.TopReport:
        """The usage in the PodMetrics or NodeMetrics, and its share of the requests and limits."""
        report: reports.TopReport = self._report("top", None, by=by, sort=sort, ignore=ignore)
        return report

    def _report(self, subject: str, baseline: Reporting | None, **options: _Option) -> Any:
        texts = [(name, text) for name, value in options.items() for text in _texts(value)]
        stores = [self._store] if baseline is None else [self._store, baseline._store]
        with ExitStack() as stack:
            # In one order, so that two threads which compare the same two cannot block each other.
            held = {store: stack.enter_context(store) for store in sorted(set(stores), key=id)}
            pieces = _native.inventory_report(subject, texts, *map(held.__getitem__, stores))
        report = json.loads(b"".join(pieces))
        if causes := report.get("unreadable"):
            raise ObjectError(Finding(severity="fatal", **cause) for cause in causes)
        return report
