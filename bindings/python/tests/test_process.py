"""What concerns the whole process: interpreters, signals and a full heap."""

import itertools
import signal
import subprocess
import sys
import textwrap

import pyarrow
import pytest

from libquantity import sum_column

CATCHES = """
import libquantity
try:
    libquantity.Quantity("x")
except libquantity.ParseError:
    print("caught", flush=True)
"""


def output_of(program):
    command = [sys.executable, "-c", textwrap.dedent(program)]
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout.split()


def test_only_the_first_interpreter_may_import():
    pytest.importorskip("_testcapi")
    attempt = f"try: exec({CATCHES!r})\nexcept ImportError: print('refused', flush=True)"
    here, there = f"exec({attempt!r})", f"import _testcapi; _testcapi.run_in_subinterp({attempt!r})"
    assert output_of(f"{here}\n{there}\n{here}") == ["caught", "refused", "caught"]
    assert output_of(f"{there}\n{here}") == ["caught", "refused"]


def test_a_second_import():
    forget = "import sys; [sys.modules.pop(n) for n in list(sys.modules) if 'libquantity' in n]"
    assert output_of(f"{CATCHES}\n{forget}\n{CATCHES}") == ["caught", "caught"]


def endless_chunk():
    """A null array has no buffers, so it can be longer than any test could wait for."""
    return pyarrow.Array.from_buffers(pyarrow.null(), 2**50, [None])


@pytest.mark.parametrize("make", [endless_chunk, lambda: itertools.repeat(None, 2**28)])
def test_ctrl_c_ends_a_column_call(make):
    column, before = make(), signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.02)
            sum_column(column)
    finally:
        signal.signal(signal.SIGALRM, before)
    assert isinstance(column, pyarrow.Array) or column.__length_hint__() > 0


@pytest.mark.skipif(sys.platform != "linux", reason="fills the heap by way of RLIMIT_AS")
def test_a_full_heap_is_a_memory_error():
    program = """
        import ctypes, resource
        from fractions import Fraction
        from libquantity import Pod, Quantity, ResourceList

        def outcome(call):
            try:
                call()
            except MemoryError:
                return "MemoryError"
            return "done"

        real, huge = Quantity("1536Mi"), Quantity("123456789" * 1000)
        amounts, third = ResourceList(cpu=huge), Fraction(1, 3)
        calls = [real.humanize, lambda: real / 3, lambda: str(real * 80 / 100)]
        calls += [lambda: huge + huge, lambda: huge * third, lambda: huge // real]
        calls += [lambda: amounts + amounts, lambda: Pod({"containers": [{}]})]
        assert set(map(outcome, calls)) == {"done"}

        malloc = ctypes.CDLL(None).malloc
        malloc.restype = ctypes.c_void_p
        sizes = [2**20, 2**14, *range(1040, 0, -8)]
        resource.setrlimit(resource.RLIMIT_AS, (0, resource.RLIM_INFINITY))
        for size in sizes:
            while malloc(size):
                pass
        outcomes = [outcome(call) for call in calls]
        resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY,) * 2)
        print(*outcomes)
    """
    assert output_of(program) == ["done"] * 3 + ["MemoryError"] * 5
