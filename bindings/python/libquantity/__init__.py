"""Kubernetes resource quantities, computed exactly by the libquantity C library."""

from ._compat import format_quantity, parse_quantity
from ._errors import ParseError, ParseOverflowError
from ._native import (
    Column,
    Quantity,
    format_column,
    parse_column,
    parse_float_column,
    scale_percent,
    sum_column,
)
from ._native import version as _version
from ._percent import Budget, Rollout, budget_status, rollout_bounds
from ._pod import Pod
from ._resource_list import ResourceList
from ._types import Format, Rounding

__version__ = _version

__all__ = [
    "Budget",
    "Column",
    "Format",
    "ParseError",
    "ParseOverflowError",
    "Pod",
    "Quantity",
    "ResourceList",
    "Rollout",
    "Rounding",
    "budget_status",
    "format_column",
    "format_quantity",
    "parse_column",
    "parse_float_column",
    "parse_quantity",
    "rollout_bounds",
    "scale_percent",
    "sum_column",
]

# Pickles and tracebacks name these by the package, so that its files are free to change.
for _type in (Budget, ParseError, ParseOverflowError, Pod, ResourceList, Rollout):
    _type.__module__ = __name__
