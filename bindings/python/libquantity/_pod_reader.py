"""Copies the resource lists of a pod, given as a dict or a client's model, into the C library."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from . import _native
from ._errors import located
from ._resource_list import native_list

_SCALARS = (str, bytes, int, float)


@cache
def _snake_case(name: str) -> str:
    return re.sub("[A-Z]", r"_\g<0>", name).lower()


@dataclass(slots=True)
class _Field:
    """A part of an API object, None if it is absent, and its path for error messages."""

    value: Any
    path: str = ""

    def __getitem__(self, name: str) -> _Field:
        """Finds a member by its name in JSON, or by the one that the official client gives it."""
        path = f"{self.path}.{name}" if self.path else name
        value = self.value
        if value is None:
            return _Field(None, path)
        if isinstance(value, dict | Mapping):
            member = value.get(name)
            return _Field(value.get(_snake_case(name)) if member is None else member, path)
        if isinstance(value, (*_SCALARS, list, tuple)):
            raise self._wrong_type("an object")
        member = getattr(value, _snake_case(name), None)
        return _Field(getattr(value, name, None) if member is None else member, path)

    def elements(self) -> Iterator[_Field]:
        if self.value is None:
            return iter(())
        if isinstance(self.value, (*_SCALARS, Mapping)):
            raise self._wrong_type("a list")
        return (_Field(item, f"{self.path}[{i}]") for i, item in enumerate(self.value))

    def amounts(self) -> _native.List | None:
        if self.value is None:
            return None
        if not hasattr(self.value, "items"):
            raise self._wrong_type("a mapping")
        try:
            return native_list({name: _as_decoded(amount) for name, amount in self.value.items()})
        except (TypeError, ValueError, OverflowError) as error:
            raise located(error, self.path) from None

    def _wrong_type(self, expected: str) -> TypeError:
        place = f"{self.path}: " if self.path else ""
        return TypeError(f"{place}expected {expected}, not {type(self.value).__name__}")


def _as_decoded(amount: Any) -> Any:
    """The API server reads null as zero, and trims a string."""
    if amount is None:
        return 0
    return amount.strip(" ") if isinstance(amount, str) else amount


def _spec_of(top: _Field) -> _Field:
    return top if top["spec"].value is None else top["spec"]


def _containers(spec: _Field) -> Iterator[tuple[int, _Field]]:
    for container in spec["initContainers"].elements():
        is_sidecar = container["restartPolicy"].value == "Always"
        yield _native.CONTAINER_SIDECAR if is_sidecar else _native.CONTAINER_INIT, container
    for container in spec["containers"].elements():
        yield _native.CONTAINER_APP, container


def _set_status(pod: _native.Pod, status: _Field, container: int = -1) -> None:
    resources = status["resources"]
    pod.set_list(_native.FIELD_ALLOCATED, status["allocatedResources"].amounts(), container)
    pod.set_list(_native.FIELD_ACTUATED_REQUESTS, resources["requests"].amounts(), container)
    pod.set_list(_native.FIELD_ACTUATED_LIMITS, resources["limits"].amounts(), container)


def _read_status(pod: _native.Pod, status: _Field, names: list[str | None]) -> None:
    by_name = {
        container["name"].value: container
        for key in ("containerStatuses", "initContainerStatuses")
        for container in status[key].elements()
    }
    for index, name in enumerate(names):
        if name in by_name:
            _set_status(pod, by_name[name], index)
    _set_status(pod, status)
    for condition in status["conditions"].elements():
        if condition["type"].value == "PodResizePending":
            if condition["reason"].value == "Infeasible":
                pod.set_resize_infeasible()
            break


def read_pod(source: object) -> _native.Pod:
    """Reads a Pod, a PodTemplateSpec or a PodSpec."""
    top = _Field(source)
    spec = _spec_of(top)
    if spec["containers"].value is None:
        raise ValueError(
            "found no containers: give a pod, a pod spec, or the spec.template of a workload"
        )

    pod = _native.Pod()
    names = []
    for kind, container in _containers(spec):
        resources = container["resources"]
        pod.add_container(kind, resources["requests"].amounts(), resources["limits"].amounts())
        names.append(container["name"].value)
    pod.set_list(_native.FIELD_REQUESTS, spec["resources"]["requests"].amounts())
    pod.set_list(_native.FIELD_LIMITS, spec["resources"]["limits"].amounts())
    pod.set_list(_native.FIELD_OVERHEAD, spec["overhead"].amounts())
    _read_status(pod, top["status"], names)
    return pod


def read_limit_ranges(ranges: Iterable[object]) -> Iterator[tuple[_native.List | None, ...]]:
    """The min, max, default and defaultRequest of each item of type Container."""
    for limit_range in _Field(ranges, "limit_ranges").elements():
        if limit_range["spec"].value is None and limit_range["limits"].value is None:
            raise ValueError(f"{limit_range.path}: expected a LimitRange or its spec")
        for item in _spec_of(limit_range)["limits"].elements():
            if item["type"].value == "Container":
                yield tuple(
                    item[name].amounts() for name in ("min", "max", "default", "defaultRequest")
                )
