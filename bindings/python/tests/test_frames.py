"""NumPy's numbers, and columns from and to pandas and Polars."""

import sys
from decimal import Decimal

import numpy
import pandas
import polars
import pytest

from libquantity import (
    ParseError,
    Quantity,
    ResourceList,
    format_column,
    parse_column,
    parse_float_column,
    sum_column,
)

NAN = float("nan")


@pytest.fixture(params=["with pyarrow", "without pyarrow"])
def _either_way(request, monkeypatch):
    if request.param == "without pyarrow":
        monkeypatch.setattr(sys.modules["libquantity._frames"], "find_spec", lambda name: None)


@pytest.mark.parametrize("kind", [numpy.float16, numpy.float32, numpy.float64, numpy.longdouble])
def test_a_float_of_any_width_is_its_shortest_digits(kind):
    tenth = kind("0.1")
    assert str(Quantity(tenth)) == "100m"
    assert str(Quantity("1k") * tenth) == str(tenth * Quantity("1k")) == "100"
    assert str(tenth + Quantity(1)) == "1100m"
    assert str(tenth * ResourceList(cpu=tenth)) == "cpu=10m"
    assert parse_column([tenth], "n").to_list() == [10**8]
    assert Quantity("500m") == kind(0.5) < Quantity(1)
    assert Quantity("100m") != tenth
    assert Quantity(1) != kind("nan")
    with pytest.raises(OverflowError):
        Quantity(kind("inf"))


def test_integers_of_numpy():
    assert str(Quantity(numpy.int64(7))) == "7"
    assert str(Quantity(numpy.uint64(2**64 - 1))) == "18446744073709551615"
    assert Quantity(2) == numpy.int64(2)
    assert str(Quantity("1Gi") * numpy.int32(2)) == "2Gi"
    three, amounts = numpy.int64(3), ResourceList(cpu="500m", memory="1Gi")
    assert str(three * amounts) == str(amounts * three) == "cpu=1500m,memory=3Gi"
    assert parse_column(numpy.array([1, 2]), "m").to_list() == [1000, 2000]


def test_an_array_still_applies_an_operator_to_each_element():
    assert list(map(str, numpy.array([1, 2]) * Quantity("1Gi"))) == ["1Gi", "2Gi"]


@pytest.mark.usefixtures("_either_way")
@pytest.mark.parametrize(
    ("rows", "dtype", "millis"),
    [
        (["500m", 1, 0.5, NAN], None, [500, 1000, 500, None]),
        ([Quantity("1k"), None, pandas.NA, Decimal(2)], None, [10**6, None, None, 2000]),
        (["500m", 1, None], "category", [500, 1000, None]),
        (["500m", None], "category", [500, None]),
        (["500m", None], "string", [500, None]),
        ([1, 2], None, [1000, 2000]),
        ([1, None], "Int64", [1000, None]),
        ([0.1, NAN], None, [100, None]),
        ([0.1, NAN], "float32", [100, None]),
    ],
)
def test_whatever_type_pandas_infers(rows, dtype, millis):
    series = pandas.Series(rows, dtype=dtype)
    before = series.copy()
    assert parse_column(series, "m").to_list() == millis
    assert parse_column(pandas.Index(series), "m").to_list() == millis
    assert sum_column(series).milli_value == sum(filter(None, millis))
    assert list(map(repr, series)) == list(map(repr, before))


def test_a_bad_row_of_an_object_column():
    with pytest.raises(ParseError, match="row 1"):
        parse_column(pandas.Series([1, "1GB"], index=[7, 3]))


@pytest.mark.usefixtures("_either_way")
@pytest.mark.parametrize(
    "select",
    [
        lambda frame: frame[frame["name"] != "a"].copy(),
        lambda frame: frame.sort_values("name", ascending=False),
        lambda frame: frame.set_index("name"),
        lambda frame: pandas.concat([frame, frame]),
    ],
)
def test_results_keep_their_rows_and_digits(select):
    memory = ["1Ki", None, str(2**53 + 1), "2Ki"]
    frame = select(pandas.DataFrame({"name": list("abcd"), "memory": memory}))
    frame["bytes"] = parse_column(frame["memory"]).to_pandas()
    frame["real"] = parse_float_column(frame["memory"]).to_pandas()
    frame["text"] = format_column(parse_column(frame["memory"]), format="BinarySI").to_pandas()

    assert list(map(str, frame.dtypes[-3:])) == ["Int64", "Float64", "string"]
    for row in frame.itertuples():
        if pandas.isna(row.memory):
            assert row.bytes is row.real is row.text is pandas.NA
        else:
            q = Quantity(row.memory)
            assert (int(row.bytes), row.real, row.text) == (q.value, float(q), row.memory)
    assert format_column(frame["bytes"], format="BinarySI").to_pandas().equals(frame["text"])


def test_an_index_may_be_given_and_the_series_changed():
    column = parse_column(["1", "2"])
    series = column.to_pandas(index=["x", "y"])
    series["x"] = 5
    assert (series.to_dict(), column.to_list()) == ({"x": 5, "y": 2}, [1, 2])


def test_a_polars_expression():
    millicores = polars.col("cpu").map_batches(
        lambda cpu: polars.Series(parse_column(cpu, "m")), polars.Int64, is_elementwise=True
    )
    frame = polars.LazyFrame({"team": list("aba"), "cpu": ["0.5", None, "250m"]})
    totals = frame.group_by("team").agg(millicores.sum()).sort("team").collect()
    assert totals.rows() == [("a", 750), ("b", 0)]
