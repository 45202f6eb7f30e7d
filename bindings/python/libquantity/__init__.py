"""Kubernetes resource quantities, computed exactly by the libquantity C library."""

from ._compat import format_quantity, parse_quantity
from ._errors import ParseError, ParseOverflowError
from ._jsonable import jsonable
from ._metrics import Bucket, Metrics, Sample
from ._native import (
    Column,
    Quantity,
    format_column,
    parse_column,
    parse_float_column,
    scale_percent,
    sum_column,
    validate_name,
)
from ._native import version as _version
from ._percent import Budget, Rollout, budget_status, rollout_bounds
from ._pod import Pod
from ._resource_list import ResourceList
from ._types import Format, Rounding

__version__ = _version

__all__ = [
    "Bucket",
    "Budget",
    "Column",
    "Format",
    "Metrics",
    "ParseError",
    "ParseOverflowError",
    "Pod",
    "Quantity",
    "ResourceList",
    "Rollout",
    "Rounding",
    "Sample",
    "budget_status",
    "format_column",
    "format_quantity",
    "jsonable",
    "parse_column",
    "parse_float_column",
    "parse_quantity",
    "rollout_bounds",
    "scale_percent",
    "sum_column",
    "validate_name",
]

# Pickles and tracebacks name these by the package, so that its files are free to change.
for _public in map(globals().get, __all__):
    if isinstance(_public, type) and _public.__module__ != __name__:
        _public.__module__ = __name__
