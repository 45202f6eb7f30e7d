"""The package's values as the plain data that JSON and YAML writers take."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from ._native import Quantity


def jsonable(value: object) -> Any:
    """A copy of `value`, with canonical text for each Quantity and a dict for each ResourceList.

    It serves as the `default` of json.dumps, and prepares a document for yaml.safe_dump. Within a
    mapping, list or dataclass, what it does not know is kept; on its own that is a TypeError.
    """
    plain = _plain(value)
    if plain is value and not isinstance(value, str | int | float | None):
        raise TypeError(f"Object of type {type(value).__name__} is not JSON serializable")
    return plain


def _plain(value: object) -> object:
    if isinstance(value, Quantity):
        return str(value)
    if isinstance(value, Mapping):
        return {key: _plain(member) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        shown = (field.name for field in dataclasses.fields(value) if field.repr)
        return {name: _plain(getattr(value, name)) for name in shown}
    return value
