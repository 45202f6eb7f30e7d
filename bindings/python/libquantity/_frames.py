"""Columns from and to pandas and pyarrow, neither of which the package depends on."""

from __future__ import annotations

import sys
from importlib.util import find_spec
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from ._native import Column

ArrowFormat = Literal["l", "g", "U"]
_NULLABLE_TYPES = {"l": "Int64", "g": "Float64", "U": "string"}


def rows_and_labels(column: Any, wanted: ArrowFormat) -> tuple[object, object]:
    """What to read in place of `column`, and the index of a pandas Series, or None."""
    pandas = sys.modules.get("pandas")
    if pandas is None or not isinstance(column, pandas.Series | pandas.Index):
        return column, None
    if isinstance(column, pandas.Index):
        return _rows(pandas, pandas.Series(column, dtype=column.dtype), wanted), None
    return _rows(pandas, column, wanted), column.index


def _rows(pandas: Any, series: Any, wanted: ArrowFormat) -> object:
    """pandas infers a type from the values, and Arrow refuses a mixture of text and numbers."""
    types = pandas.api.types
    dtype = getattr(series.dtype, "categories", series).dtype
    if types.is_object_dtype(dtype):
        return series.to_numpy(dtype=object, na_value=None, copy=True).tolist()
    is_wanted = types.is_string_dtype if wanted == "U" else types.is_integer_dtype
    if is_wanted(dtype) and hasattr(series, "__arrow_c_stream__") and find_spec("pyarrow"):
        return series
    pairs = zip(series.array, series.isna(), strict=True)
    return (None if is_missing else row for row, is_missing in pairs)


def to_pandas(column: Column[Any], format: ArrowFormat, index: object) -> Any:
    import pandas

    dtype = pandas.api.types.pandas_dtype(_NULLABLE_TYPES[format])
    if find_spec("pyarrow"):
        values = dtype.__from_arrow__(to_pyarrow(column, None))
    else:
        values = pandas.array(column.to_list(), dtype=dtype)
    return pandas.Series(values, index=index)


def to_pyarrow(column: Column[Any], wanted: object) -> Any:
    """pyarrow.array asks here first. By way of the capsules it fails to cast to `wanted`."""
    import pyarrow

    array = pyarrow.array(SimpleNamespace(__arrow_c_array__=column.__arrow_c_array__))
    return array if wanted is None else array.cast(wanted)
