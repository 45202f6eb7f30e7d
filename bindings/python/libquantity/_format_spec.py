"""The specification that format() and f-strings pass to a Quantity."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._native import Quantity

# No padding may read as part of a quantity, and no precision may cut one short: 1 is not 1000.
_AS_TEXT = re.compile(
    r"""(?P<align>[^0-9A-Za-z.+-]?[<>^])? (?P<width>[1-9][0-9]*)?
        (?: (?:\.(?P<places>[0-9]+))? (?P<unit>[KMGTPE]i|[numkMGTPE]|h) | s )?""",
    re.VERBOSE | re.DOTALL,
)


def apply_spec(quantity: Quantity, spec: str) -> str:
    if spec.endswith("d"):
        return format(quantity.to_int(rounding="exact"), spec)
    if spec.endswith(("e", "f", "F", "g", "%")):
        return format(quantity.to_decimal(), spec)

    match = _AS_TEXT.fullmatch(spec)
    if not match:
        raise ValueError(
            f"invalid format specification {spec!r} for a Quantity; "
            "try one like '>8', '.1Gi', 'h', ',d' or '.2f'"
        )
    places = int(match["places"]) if match["places"] else None
    if match["unit"] == "h":
        text = quantity.humanize() if places is None else quantity.humanize(places)
    elif match["unit"]:
        text = quantity.to_unit(match["unit"], places)
    else:
        text = str(quantity)
    return format(text, (match["align"] or ">") + (match["width"] or ""))
