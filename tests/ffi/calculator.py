"""Answers test_bindings.py through the ctypes example."""

import copy
import sys

from quantity import Quantity, QuantityError

OPERATIONS = {
    "text": lambda a, _: a,
    "copy": lambda a, b: copy.deepcopy(a + Quantity(b)),
    "milli": lambda a, _: a.milli_value(),
    "double": lambda a, _: float(a),
    "cmp": lambda a, b: a.compare(Quantity(b)),
    "add": lambda a, b: a + Quantity(b),
    "sub": lambda a, b: a - Quantity(b),
    "mul": lambda a, b: a * int(b),
}

for line in sys.stdin.buffer:
    operation, a, b = line.decode().removesuffix("\n").split("\t")
    try:
        print(OPERATIONS[operation](Quantity(a), b))
    except QuantityError as error:
        print("error", error.status)
