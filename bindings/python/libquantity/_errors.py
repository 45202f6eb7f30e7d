"""The exceptions for text that is refused."""

from typing import TypeVar

_SHOWN_CHARACTERS = 60
_Error = TypeVar("_Error", bound=Exception)


class ParseError(ValueError):
    """Text was refused.

    `offset` is the index of the first character at fault, and `suggestions` holds what was
    probably meant. `row` is the index in a column, and `field` the path in a list or a pod.
    """

    def __init__(self, text: str, cause: str) -> None:
        super().__init__(text, cause)
        self.text = text
        self.cause = cause
        self.offset = 0
        self.suggestions: tuple[str, ...] = ()
        self.row: int | None = None
        self.field: str | None = None

    def __str__(self) -> str:
        cut = "..." if len(self.text) > _SHOWN_CHARACTERS else ""
        message = f"cannot parse {self.text[:_SHOWN_CHARACTERS]!r}{cut}: {self.cause}"
        if self.suggestions:
            message += f"; did you mean {' or '.join(map(repr, self.suggestions))}?"
        place = self.field if self.row is None else f"row {self.row}"
        return f"{place}: {message}" if place else message


class ParseOverflowError(ParseError, OverflowError):
    """Text was refused for its size. `except ValueError` and `except OverflowError` both match."""


def refusal(
    text: str, cause: str, byte_offset: int, readings: tuple[str, str], row: int, too_large: bool
) -> ParseError:
    """The exception for a diagnosis of the C library. A negative `row` means none."""
    error = (ParseOverflowError if too_large else ParseError)(text, cause)
    before = text[:byte_offset].encode(errors="replace")[:byte_offset]
    error.offset = len(before.decode(errors="ignore"))
    error.suggestions = tuple(filter(None, readings))
    error.row = row if row >= 0 else None
    return error


def located(error: _Error, field: str) -> _Error:
    """Puts `field` in front of the place that `error` names."""
    if isinstance(error, ParseError):
        error.field = f"{field}.{error.field}" if error.field else field
    elif len(error.args) == 1:
        error.args = (f"{field}: {error}",)
    return error
