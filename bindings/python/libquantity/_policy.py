"""Policy: whether the API server takes an object, and what it uses of the quotas."""

from __future__ import annotations

import threading
from collections import ChainMap
from collections.abc import Iterable
from dataclasses import dataclass
from typing import get_args

from . import _native
from ._findings import Finding
from ._pod import Pod
from ._resource_list import ResourceList, wrap
from ._trees import collection, with_kind
from ._types import Origins, Verdict


@dataclass(frozen=True)
class Admission:
    """The server's answer to a new object or a request. It is true if that is admitted."""

    verdict: Verdict
    """"admitted", or the first step that refuses."""
    findings: tuple[Finding, ...]
    """The reasons of every step, and likely slips, which an admitted object may have too."""

    def __bool__(self) -> bool:
        return self.verdict == "admitted"


@dataclass(frozen=True)
class Quota:
    """The state of a ResourceQuota, by quota key."""

    name: str
    hard: ResourceList
    used: ResourceList


def _flags(dry_run: bool, as_is: bool) -> int:
    return (_native.ADMIT_DRY_RUN if dry_run else 0) | (_native.ADMIT_AS_IS if as_is else 0)


def _admission(verdict: int, findings: list[Finding]) -> Admission:
    return Admission(get_args(Verdict)[verdict], tuple(findings))


class Policy:
    """The LimitRanges, ResourceQuotas and classes that rule over one namespace.

    Without any, it only validates. `release`, such as "1.37", chooses whose rules apply.
    """

    __slots__ = ("_copies", "_lock", "_origins", "_policy", "_release", "findings")

    def __init__(self, objects: Iterable[object] = (), *, release: str | None = None) -> None:
        self._release = release
        self._policy = _native.policy_new(release)
        # Reading an object may run Python, and so let another thread in.
        self._lock = threading.Lock()
        self._origins: Origins = {}
        self._copies: tuple[_native._Excerpt | None, ...] = ()
        self.findings: tuple[Finding, ...] = tuple(_native.release_findings(release))
        """What is wrong with the policy's own objects, or with its release."""
        for source in collection(objects, "objects"):
            self.add(source)

    def add(self, source: object) -> None:
        """Adds a LimitRange, a ResourceQuota or a class; or a list of them, or a watch event.

        An object replaces the one of its kind and name.
        """
        with self._lock:
            copy, findings = _native.policy_add(self._policy, with_kind(source), self._origins)
            self._copies += (copy,)
            self.findings += tuple(findings)

    def admit(self, source: object, *, dry_run: bool = False, as_is: bool = False) -> Admission:
        """Judges a new object or a Pod. Unless `dry_run`, what is admitted uses up the quotas.

        With `as_is`, it gets none of the policy's defaults. Only the object itself shows slips,
        misplaced fields and bad divisors; a Pod lacks them.
        """
        flags = _flags(dry_run, as_is)
        if not isinstance(source, Pod):
            return self._judge(with_kind(source), False, flags)
        pod, origins = source._as_written(self._release), ChainMap(source._origins, self._origins)
        with self._lock:
            return _admission(*_native.policy_admit_pod(self._policy, pod, flags, origins))

    def review(self, request: object, dry_run: bool = False, *, as_is: bool = False) -> Admission:
        """Judges the `request` of an AdmissionReview, whatever its operation.

        What is admitted uses up the quotas, unless `dry_run` or the request asks for one. A
        validating webhook cannot store defaults, and so should judge the object `as_is`.
        """
        return self._judge(request, True, _flags(dry_run, as_is))

    def usage(self, source: object) -> ResourceList:
        """What a new object or a Pod would use, under every quota key that counts it."""
        if isinstance(source, Pod):
            pod = source._as_written(self._release)
            self._apply_defaults(pod)
            return wrap(_native.pod_usage(pod))
        with self._lock:
            return wrap(_native.policy_usage(self._policy, with_kind(source), {}))

    def fit_count(self, pod: object) -> int | None:
        """How many more pods like this one are admitted; None if no quota bounds that."""
        template = pod if isinstance(pod, Pod) else Pod(pod, apply_defaults=False)
        with self._lock:
            return _native.policy_fit_count(self._policy, template._as_written(self._release))

    @property
    def quotas(self) -> tuple[Quota, ...]:
        """The quotas in the order of adding, with `status.used` and what was admitted since."""
        with self._lock:
            states = _native.policy_quotas(self._policy)
        return tuple(Quota(name, wrap(hard), wrap(used)) for name, hard, used in states)

    def _judge(self, source: object, is_request: bool, flags: int) -> Admission:
        origins = ChainMap({}, self._origins)
        with self._lock:
            return _admission(
                *_native.policy_judge(self._policy, source, is_request, flags, origins)
            )

    def _apply_defaults(self, pod: _native._Pod) -> tuple[_native._Excerpt | None, ...]:
        """Also gives the objects whose defaults those were."""
        with self._lock:
            _native.pod_apply_defaults(pod, self._policy)
            return self._copies


def policy_from(native: _native._Policy, release: str | None, origins: Origins) -> Policy:
    """A policy whose objects were read by an Inventory, which keeps no excerpts of them."""
    policy = Policy(release=release)
    policy._policy, policy._origins, policy._copies = native, ChainMap({}, origins), (None,)
    return policy
