"""References, memory, Arrow's release callbacks, and the GIL."""

import contextlib
import ctypes
import gc
import pickle
import sys
import threading
import time
from decimal import Decimal
from fractions import Fraction

import pyarrow
import pytest

from libquantity import (
    Inventory,
    Metrics,
    Node,
    ParseError,
    Pod,
    PodReading,
    Policy,
    Quantity,
    ResourceList,
    budget_status,
    desired_replicas,
    format_column,
    node_allocatable,
    parse_column,
    parse_float_column,
    rollout_bounds,
    sum_column,
    validate_name,
)

BIG_TEXT = "1234567890" * 4
BIG = Quantity(BIG_TEXT)
AMOUNTS = ResourceList(cpu=BIG, memory="1Gi")
NUMBERS = [7**30, 0.1, Decimal("1.5"), Fraction(1, 3), float("nan"), 0]
POD = {"containers": [{"resources": {"limits": AMOUNTS}}]}
RANGES = [{"limits": [{"type": "Container", "max": AMOUNTS}]}]
RULES = [{"spec": RANGES[0]}, {"spec": {"hard": AMOUNTS}}]
NEW = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "p"}, "spec": POD}
LIVE = {**NEW, "metadata": {"name": "p", "uid": "p", "labels": {"a": "b"}}}
NODE = {"kind": "Node", "metadata": {"name": "n"}, "status": {"allocatable": AMOUNTS}}
ROWS = [BIG_TEXT, None, 5, BIG, "\ud800"]


class Subclass(Quantity):
    pass


CALLS = [
    *(lambda v=v: Quantity(v) for v in [BIG_TEXT, BIG, "1K", "\ud800", None, *NUMBERS]),
    *(lambda n=n: (n == BIG, BIG + n, n - BIG, BIG * n, divmod(BIG, n), BIG / n) for n in NUMBERS),
    lambda: Quantity(BIG_TEXT, "no such format"),
    lambda: (repr(Subclass(BIG)), hash(BIG), int(BIG), round(BIG, 1), -BIG, BIG.as_integer_ratio()),
    lambda: (f"{BIG:.1k}", BIG.humanize(), BIG.to_int("Mi"), BIG.round_to(BIG), BIG.round_to(-BIG)),
    lambda: (BIG.multiply(0.5, step=BIG), BIG.multiply(0.5, step=BIG, rounding="exact")),
    lambda: pickle.loads(pickle.dumps([BIG, Subclass(BIG), AMOUNTS])),
    lambda: (str(AMOUNTS + AMOUNTS), dict(AMOUNTS), AMOUNTS.fits(AMOUNTS), AMOUNTS["gpu"]),
    lambda: (AMOUNTS.fit_count(""), AMOUNTS.as_stored(), ResourceList(f"a={BIG_TEXT},b=1K")),
    lambda: ResourceList({"a": BIG, "": BIG}),
    lambda: (repr(pod := Pod(POD, limit_ranges=RANGES)), pod.limits(), pod.is_bounded("cpu")),
    lambda: (
        pickle.dumps(pod := Pod(POD)),
        pod.containers,
        pod.validate(),
        pod.usage(),
        pod.cgroup(),
    ),
    lambda: Pod(
        {"containers": iter([POD["containers"][0]] * 30), "overhead": {"a": BIG, "b": "x"}}
    ),
    lambda: (ResourceList.read(AMOUNTS).multiply(3, steps=AMOUNTS), ResourceList.read({1: BIG})),
    lambda: (
        (p := Policy(RULES)).admit(Pod(POD)),
        p.admit(NEW),
        p.usage(NEW),
        p.quotas,
        p.add(NEW),
    ),
    lambda: ((node := Node(AMOUNTS)).lacking(AMOUNTS), node.available, node.remove(AMOUNTS)),
    lambda: node_allocatable(AMOUNTS, eviction_hard="memory.available<x"),
    lambda: desired_replicas(1, [PodReading(1, 1), PodReading(BIG)], target=1, max_replicas=1),
    lambda: (
        (i := Inventory([NEW, NODE])).check(),
        i.place("cpu=1"),
        i.budgets,
        (w := i.workloads[0]).pod(),
        w.total(-1),
    ),
    lambda: (
        w := (i := Inventory([LIVE, NODE, {"metadata": {"name": "q"}, **RULES[1]}])).workloads[0],
        i.add({"type": "DELETED", "object": LIVE}),
        i.replace([LIVE]),
        (w.total(2), w.label("a"), i.findings, i.quota_names, i.node_names, i.node("n")),
        (i.quota("", "q"), i.policy("").review({"operation": "CREATE", "object": NEW})),
        (i.report_pods(baseline=i), i.report_nodes(drain="n"), i.report_quota(), i.report_top()),
        i.remove(LIVE),
        i.report_check(ignore="no such code"),
    ),
    lambda: (
        (pod := Pod(POD)).patch(pod.scale(cpu=2)),
        pod.demand(),
        pod.resize_container(0, "a=1"),
    ),
    lambda: (budget_status(3, min_available="50%"), rollout_bounds(3, max_surge="x")),
    lambda: (sum_column(ROWS, errors="null"), sum_column(ROWS)),
    lambda: (parse_column(ROWS, errors="null").bad_rows, parse_float_column([*ROWS, b""])),
    lambda: (list(c := format_column([1])), c.__arrow_c_array__(), c.__arrow_c_stream__()),
    lambda: parse_column(format_column([1, None], "Ei"), "Ki"),
    lambda: format_column([1]).__arrow_c_array__(pyarrow.string().__arrow_c_schema__()),
    lambda: (BIG.ratio(BIG_TEXT, 3), BIG.ratio(7), ResourceList.total([AMOUNTS, {"a": None}])),
    lambda: Metrics([AMOUNTS]).read("/sum/cpu", "/histogram/memory", "/max/none", "/bad"),
    lambda: (validate_name("cpu"), validate_name("a b")),
]


class MallocStatistics(ctypes.Structure):
    _fields_ = (
        ("before", ctypes.c_size_t * 7),
        ("in_use", ctypes.c_size_t),
        ("after", ctypes.c_size_t * 2),
    )


def malloc_bytes():
    mallinfo2 = getattr(ctypes.CDLL(None), "mallinfo2", None)
    if mallinfo2 is None:
        pytest.skip("needs glibc's mallinfo2")
    mallinfo2.restype = MallocStatistics
    return mallinfo2().in_use


def reference_count():
    watched = [
        BIG_TEXT,
        BIG,
        AMOUNTS,
        POD,
        NEW,
        *NUMBERS[:-1],
        ROWS,
        Quantity,
        Subclass,
        ParseError,
        Decimal,
    ]
    return sum(map(sys.getrefcount, [*watched, type(parse_column([])), NotImplemented]))


def test_nothing_leaks():
    def repeat(times):
        for call in CALLS * times:
            with contextlib.suppress(ArithmeticError, ValueError, TypeError, KeyError):
                call()
        gc.collect()
        # This cache keeps the names of the attributes that C code looks up.
        getattr(sys, "_clear_internal_caches", sys._clear_type_cache)()
        return sys.getallocatedblocks(), malloc_bytes(), reference_count()

    before, after = repeat(100), repeat(600)
    blocks, size, references = (b - a for a, b in zip(before, after, strict=True))
    assert (blocks < 150, size < 600 * 16, references) == (True, True, 0), (blocks, size)


def stream(*chunks):
    def batches():
        for chunk in chunks:
            if isinstance(chunk, Exception):
                raise chunk
            yield pyarrow.record_batch({"cpu": chunk})

    return pyarrow.RecordBatchReader.from_batches(pyarrow.schema({"cpu": "string"}), batches())


@pytest.mark.parametrize("rows", [["1"], ["bad"], [1.5]])
def test_input_is_released_whatever_the_outcome(rows):
    gc.collect()
    before = pyarrow.total_allocated_bytes()
    for make in (pyarrow.array, lambda rows: pyarrow.chunked_array([rows, rows])):
        with contextlib.suppress(ParseError, TypeError):
            parse_column(make(rows))
    assert pyarrow.total_allocated_bytes() == before


def test_a_stream_is_read_one_chunk_at_a_time():
    held = []

    def batches():
        for _ in range(5):
            held.append(pyarrow.total_allocated_bytes())
            yield pyarrow.record_batch({"cpu": ["1"] * 100})

    gc.collect()
    reader = pyarrow.RecordBatchReader.from_batches(pyarrow.schema({"cpu": "string"}), batches())
    assert sum_column(reader) == 500
    assert held == held[:1] * 5


def test_a_failing_stream():
    with pytest.raises(OSError, match="disk on fire"):
        sum_column(stream(["1"], RuntimeError("disk on fire")))


def test_a_capsule_is_consumed_once():
    class Stale:
        capsules = pyarrow.array(["1"]).__arrow_c_array__()

        def __arrow_c_array__(self):
            return self.capsules

    assert sum_column(Stale()) == 1
    with pytest.raises(ValueError, match="already consumed"):
        sum_column(Stale())


def test_rows_that_point_outside_their_buffers():
    offsets = pyarrow.array([0, 1, 9, 2], "int32").buffers()[1]
    strings = pyarrow.Array.from_buffers(
        pyarrow.string(), 3, [None, offsets, pyarrow.py_buffer(b"12")]
    )
    indexes = pyarrow.DictionaryArray.from_arrays([0, 5], ["1"], safe=False)
    for column in (strings, pyarrow.table({"cpu": strings}), indexes):
        for unit in ("", "Ki"):
            with pytest.raises(ValueError, match=r"row 1: .*outside its buffers"):
                parse_column(column, unit, errors="null")


def test_an_export_outlives_its_column_without_a_copy():
    column = parse_column(["1k"] * 100_000)
    first, second = pyarrow.array(column), pyarrow.array(column)
    assert first.buffers()[1].address == second.buffers()[1].address
    del column, first
    parse_column(["2"] * 100_000)
    assert second.sum().as_py() == 100_000_000


@pytest.mark.parametrize("function", [parse_column, parse_float_column, sum_column, format_column])
def test_the_gil_is_released(function):
    """With switching turned off, another thread advances only while the call lets go of the GIL."""
    source = parse_column(["1"] * 500_000)
    column = source if function is format_column else format_column(source)
    ticks, done = [], threading.Event()

    def tick():
        while not done.is_set():
            ticks.append(None)
            time.sleep(1e-5)

    def ticks_during_call():
        before = len(ticks)
        function(column)
        return len(ticks) - before

    interval, thread = sys.getswitchinterval(), threading.Thread(target=tick)
    sys.setswitchinterval(1000)
    try:
        thread.start()
        # One tick could fall in the brief release that closes the input.
        assert any(ticks_during_call() > 2 for _ in range(500))
    finally:
        done.set()
        thread.join()
        sys.setswitchinterval(interval)
