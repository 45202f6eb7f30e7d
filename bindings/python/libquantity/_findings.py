"""What the library has to say about an object."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, get_args

from . import _native
from ._errors import located
from ._types import Severity


@dataclass(frozen=True)
class Finding:
    """One thing that is wrong with an object, or that may be."""

    code: str
    """Such as "quota/exceeded". It keeps its meaning in every release."""
    severity: Severity
    path: str
    """The field at fault, or "" for the whole object."""
    message: str
    """A sentence for people, which a later release may reword."""
    object: Any = field(default=None, compare=False, repr=False)
    """The object or list that was given, if it is known."""
    node: Any = field(default=None, compare=False, repr=False)
    """The part of it at `path`, or the nearest one around that."""
    kind: str | None = field(default=None, compare=False, repr=False)
    """With the next two, the object of an Inventory that it is on."""
    namespace: str | None = field(default=None, compare=False, repr=False)
    name: str | None = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        return f"{self.path}: {self.message}" if self.path else self.message

    @staticmethod
    def codes() -> dict[str, str]:
        """Every code, with a sentence on it."""
        return dict(_native.finding_codes())


class ObjectError(ValueError):
    """An object cannot be read. `findings` holds every cause."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = tuple(findings)
        super().__init__(self.findings)

    def __str__(self) -> str:
        return "; ".join(map(str, self.findings))


class ObjectTypeError(ObjectError, TypeError):
    """A field has the wrong type. `except ValueError` and `except TypeError` both match."""


def finding(
    code: str,
    severity: int,
    path: str,
    message: str,
    origin: tuple[Any, Any] | None,
    identity: tuple[str | None, str | None, str | None],
) -> Finding:
    source, node = origin or (None, None)
    return Finding(code, get_args(Severity)[severity], path, message, source, node, *identity)


def unreadable(findings: list[Finding], strict: bool, require_digit: bool) -> Exception:
    """The exception for an object that the library could not read."""
    causes = [cause for cause in findings if cause.severity == "fatal"]
    if causes and causes[0].code == "invalid/type":
        return ObjectTypeError(causes)
    if causes and causes[0].code == "invalid/quantity" and causes[0].node is not None:
        amount = causes[0].node.strip(" ") if isinstance(causes[0].node, str) else causes[0].node
        try:
            _native.Quantity(amount, strict=strict, require_digit=require_digit)
        except (TypeError, ValueError, OverflowError) as error:
            # The library writes limits[cpu], as Kubernetes does, and ParseError writes limits.cpu.
            return located(error, re.sub(r"\[([^][]*)]$", r".\1", causes[0].path).lstrip("."))
    return ObjectError(causes)
