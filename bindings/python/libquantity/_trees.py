"""What native/tree.c needs in order to show the library more than dicts, lists and scalars."""

from __future__ import annotations

import copy
import datetime
import numbers
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set, ValuesView
from decimal import Decimal
from typing import Any

from . import _native

_MODEL_NAME = re.compile(r"(?:[A-Z][a-z]+)?V\d+(?:(?:alpha|beta)\d+)?(\w+)")


def plain_node(value: Any) -> object:
    """`value` as a dict, list, str, number or bytes; or itself, if its attributes are fields."""
    if isinstance(value, Mapping):
        return dict(value.items())
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, bytes | bytearray):
        return bytes(value)
    if isinstance(value, Sequence | Iterator | Set | ValuesView):
        return list(value)
    if isinstance(value, _native.Quantity | numbers.Number):
        return _plain_number(value)
    return value.isoformat() if isinstance(value, datetime.date) else value


def _plain_number(value: Any) -> object:
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, _native.Quantity | numbers.Rational):
        return str(_native.Quantity(value))  # type: ignore[arg-type]
    return float(value) if isinstance(value, float) else Decimal(str(value))


def members(model: Any) -> dict[str, object]:
    """The fields of a client's object, by their names in JSON."""
    if callable(getattr(model, "items", None)):
        return dict(model.items())
    names = getattr(model, "attribute_map", None) or {}
    fields = {name: getattr(model, attribute) for attribute, name in names.items()}
    return {name: value for name, value in fields.items() if value is not None}


def member(node: Any, name: str) -> Any:
    return node.get(name) if isinstance(node, Mapping) else getattr(node, name, None)


def with_kind(source: Any) -> object:
    """The items of a list have no kind, but the official client's classes are named for theirs."""
    if type(source) is dict:
        return source
    if isinstance(source, list | tuple):
        return [with_kind(item) for item in source]
    match = _MODEL_NAME.fullmatch(type(source).__name__)
    if match and getattr(source, "kind", "") is None:
        source = copy.copy(source)
        source.kind = match[1]
    return source


def items_of(objects: object) -> Sequence[object] | None:
    """The items of a Kubernetes list, such as a PodList; None for anything else."""
    items = member(objects, "items")
    return items if isinstance(items, list | tuple) else None


def collection(objects: Iterable[object], name: str) -> Iterator[object]:
    """Several objects, or one Kubernetes list. Any other mapping would only yield its keys."""
    if items_of(objects) is not None:
        return iter([objects])
    if isinstance(objects, str | bytes | Mapping) or hasattr(objects, "kind"):
        raise TypeError(f"{name}: expected a list, not {type(objects).__name__}")
    return iter(objects)
