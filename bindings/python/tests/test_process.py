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
