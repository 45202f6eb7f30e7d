"""The column functions, in every layout, against the calls for one quantity."""

import random
from decimal import Decimal
from types import SimpleNamespace

import numpy
import pandas
import polars
import pyarrow
import pytest

import vectors
from libquantity import (
    Column,
    ParseError,
    ParseOverflowError,
    Quantity,
    format_column,
    parse_column,
    parse_float_column,
    sum_column,
)

# Several blocks of rows, with nulls, bad rows, and rows too long for one view or one block.
POOL = [row["text"] for row in vectors.rows("quantities.tsv") if "999" not in row["text"][-4:]]
POOL += [None] * 200 + ["0" * 16000 + "1", "0" * 100_000, "1\u00b5"] * 5
TEXTS = random.Random(1).choices(POOL, k=10_000)


def sliced(kind):
    return lambda rows: pyarrow.array([None] * 3 + rows + [None], kind).slice(3, len(rows))


def chunked(rows, kind=None):
    whole = pyarrow.array(rows, kind or pyarrow.string())
    return pyarrow.chunked_array(
        [whole[:0], whole[:13], whole[13:13], whole[13:5001], whole[5001:]]
    )


def sliced_struct(rows):
    mask = pyarrow.array([False] + [row is None for row in rows])
    child = sliced(pyarrow.string())(["1"] + [row if row is not None else "7" for row in rows])
    return pyarrow.StructArray.from_arrays([child], ["cpu"], mask=mask)[1:]


LAYOUTS = {
    "list": list,
    "iterator": iter,
    "numpy": lambda rows: numpy.array(rows, object),
    "string": sliced(pyarrow.string()),
    "large_string": sliced(pyarrow.large_string()),
    "string_view": sliced(pyarrow.string_view()),
    "dictionary": lambda rows: pyarrow.array(["1", *rows], "string").dictionary_encode()[1:],
    "null in dictionary": lambda rows: pyarrow.array(rows, "string").dictionary_encode("encode"),
    "chunked": chunked,
    "chunked views": lambda rows: chunked(rows, pyarrow.string_view()),
    "struct": sliced_struct,
    "table": lambda rows: pyarrow.table({"cpu": chunked(rows)}),
    "polars": lambda rows: polars.Series(["1", *rows], dtype=polars.String)[1:],
    "polars chunks": lambda rows: polars.from_arrow(chunked(rows), rechunk=False),
    "polars categorical": lambda rows: polars.Series(rows, dtype=polars.Categorical),
    "pandas": lambda rows: pandas.Series(["1", *rows], dtype="str")[1:],
    "pandas object": lambda rows: pandas.Series(rows, dtype=object),
    "pandas category": lambda rows: pandas.Series(rows, dtype="category"),
}


def parsed(text):
    try:
        return None if text is None else Quantity(text)
    except ParseError:
        return None


QUANTITIES = [parsed(text) for text in TEXTS]
MILLIS = [q.milli_value if q is not None else None for q in QUANTITIES]
MILLIS = [m if m is not None and -(2**63) <= m < 2**63 else None for m in MILLIS]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout(layout):
    make = LAYOUTS[layout]
    column = parse_column(make(TEXTS), "m", errors="null")
    assert column.to_list() == MILLIS
    assert column.null_count == MILLIS.count(None)
    assert column.bad_rows == [
        i for i, m in enumerate(MILLIS) if m is None and TEXTS[i] is not None
    ]
    assert parse_float_column(make(TEXTS), errors="null").to_list() == [
        None if q is None else float(q) for q in QUANTITIES
    ]
    assert sum_column(make(TEXTS), errors="null") == sum(filter(None, QUANTITIES))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_empty_and_all_null(layout):
    assert parse_column(LAYOUTS[layout]([])).to_list() == []
    assert parse_column(LAYOUTS[layout]([None] * 3)).to_list() == [None] * 3


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("function", [parse_column, parse_float_column, sum_column])
def test_the_first_bad_row_is_raised(layout, function):
    with pytest.raises(ParseError, match=r"^row 9001: cannot parse '1GB'.*'1Gi'") as caught:
        function(LAYOUTS[layout](["1"] * 9000 + [None, "1GB", "x"]))
    assert caught.value.row == 9001


def test_options():
    assert parse_column(["1500", "-1500"], "k").to_list() == [2, -2]
    assert parse_column(["1500", "-1500"], "k", rounding="floor").to_list() == [1, -2]
    for unit in ("n", "u", "m", "", "k", "M", "G", "T", "P", "E"):
        assert parse_column([f"7{unit}"], unit).to_list() == [7]
    with pytest.raises(ParseError, match=r"row 0: .*not a whole number"):
        parse_column(["1m"], rounding="exact")
    with pytest.raises(ParseOverflowError, match=r"row 0: .*too large for an int64"):
        parse_column(["1Ei"], "m")
    for function in (parse_column, parse_float_column, sum_column):
        with pytest.raises(ParseError, match="row 0"):
            function(["0.1n", "Mi"], strict=True, require_digit=False)
        with pytest.raises(ParseError, match="row 1"):
            function(["0.1n", "Mi"], require_digit=True)
    with pytest.raises(ValueError, match="not 'MB'"):
        parse_column([], "MB")
    with pytest.raises(ValueError, match="'raise', 'null'"):
        parse_column([], errors="ignore")


@pytest.mark.parametrize("layout", ["list", "string", "large_string", "dictionary"])
@pytest.mark.parametrize(("unit", "rounding"), [("Ki", "up"), ("Mi", "half-even"), ("Ei", "floor")])
def test_parsing_to_a_binary_unit(layout, unit, rounding):
    counts = [None if q is None else q.to_int(unit, rounding=rounding) for q in QUANTITIES]
    column = parse_column(LAYOUTS[layout](TEXTS), unit, rounding=rounding, errors="null")
    assert column.to_list() == [
        n if n is not None and -(2**63) <= n < 2**63 else None for n in counts
    ]


def test_binary_units():
    with pytest.raises(ParseError, match=r"row 1: .*not a whole number"):
        parse_column(["1Gi", "1G"], "Mi", rounding="exact")
    with pytest.raises(ParseError, match="row 0"):
        parse_column(["Mi"], "Mi", require_digit=True)
    assert format_column([1536, None, 1024], "Mi").to_list() == ["1536Mi", None, "1Gi"]
    assert format_column([1], "Ki", format="DecimalSI").to_list() == ["1024"]
    assert format_column([1 - 2**63] * 5000, "Ei")[-1] == str((1 - 2**63) * 2**60)


def test_sums():
    assert str(sum_column(["1Gi", None, "512Mi"])) == "1536Mi"
    assert sum_column(["7Ei"] * 5000 + ["1n"]) == 7 * 2**60 * 5000 + Quantity("1n")
    for gap in (0, 5000):
        with pytest.raises(OverflowError):
            sum_column(["9e9999", *["0"] * gap, "9e9999"])


def test_lists_may_hold_numbers():
    items = [1, 0.1, Decimal("1E+3"), Quantity("1Ki"), float("nan"), "\ud800", 10**5000]
    column = parse_column(items, "m", errors="null")
    assert (column.to_list()[:4], column.bad_rows) == ([1000, 100, 10**6, 1024000], [4, 5, 6])


@pytest.mark.parametrize(
    ("column", "message"),
    [
        ("1Gi", "must be a list"),
        ({"cpu": "1"}, "must be a list"),
        (5, "not iterable"),
        (["1", True], "row 1: .*not bool"),
        (pyarrow.array([1.5]), "strings, not one of Arrow format 'g'"),
        (pyarrow.array([b"1"]), "strings, not one of Arrow format 'z'"),
        (polars.DataFrame({"a": ["1"], "b": ["2"]}), "select one"),
    ],
)
def test_what_is_no_column_of_text(column, message):
    with pytest.raises(TypeError, match=message):
        parse_column(column)


def test_a_failing_iterator():
    with pytest.raises(ZeroDivisionError):
        parse_column(str(1 // n) for n in (1, 0))


@pytest.mark.parametrize(
    "make", [list, sliced(pyarrow.int64()), polars.Series, lambda rows: chunked(rows, "int64")]
)
def test_format_column(make):
    column = format_column(make(MILLIS), "m")
    assert column.to_list() == [None if m is None else str(Quantity(f"{m}m")) for m in MILLIS]
    assert parse_column(column, "m").to_list() == MILLIS


def test_format_column_types():
    for bits in (8, 16, 32, 64):
        for kind, end in (
            (f"int{bits}", -(2 ** (bits - 1))),
            (f"uint{bits}", min(2**bits, 2**63) - 1),
        ):
            assert format_column(pyarrow.array([0, end], kind)).to_list() == ["0", str(end)]
    assert format_column(numpy.array([2**30]), format="BinarySI").to_list() == ["1Gi"]
    for too_large in ([0, 2**63], pyarrow.array([0, 2**63], "uint64")):
        with pytest.raises(OverflowError, match="row 1"):
            format_column(too_large)
    for wrong in ([1.5], pyarrow.array(["1"])):
        with pytest.raises(TypeError):
            format_column(wrong)


@pytest.mark.parametrize("rows", [["1", None, "2k"], []])
def test_results_export(rows):
    for column, kind in (
        (parse_column(rows), pyarrow.int64()),
        (parse_float_column(rows), pyarrow.float64()),
        (format_column(parse_column(rows)), pyarrow.large_string()),
    ):
        expected = pyarrow.array(column.to_list(), kind)
        pyarrow.array(column).validate(full=True)
        assert pyarrow.array(column) == pyarrow.chunked_array(column).combine_chunks() == expected
        assert pyarrow.field(column).type == kind
        assert polars.Series(column).to_list() == column.to_list()
        assert pandas.Series.from_arrow(column).equals(expected.to_pandas())


@pytest.mark.parametrize("rows", [[1024, None, 5] * 100, []])
def test_a_requested_type(rows):
    column = format_column(rows)
    for kind in (pyarrow.string(), pyarrow.large_string(), pyarrow.string_view()):
        assert pyarrow.array(column, type=kind) == pyarrow.array(column.to_list(), kind)
    assert pyarrow.array(parse_column(column), pyarrow.int32()) == pyarrow.array(rows, "int32")

    wanted = pyarrow.string().__arrow_c_schema__()
    for method in ("__arrow_c_array__", "__arrow_c_stream__"):
        exported = getattr(column, method)(wanted)
        producer = SimpleNamespace(**{method: lambda _=None, exported=exported: exported})
        load = pyarrow.array if method == "__arrow_c_array__" else pyarrow.chunked_array
        imported = load(producer)
        imported.validate(full=True)
        assert (imported.type, imported.to_pylist()) == (pyarrow.string(), column.to_list())


def test_column_as_a_sequence():
    column = parse_column(["1", None, "3"])
    assert (len(column), column[0], column[-1], list(column)) == (3, 1, 3, [1, None, 3])
    assert repr(column) == "<Column of 3 int64, 1 null>"
    assert Column[int].__origin__ is Column
    for row in (3, -4):
        with pytest.raises(IndexError):
            column[row]
    with pytest.raises(TypeError):
        Column()
