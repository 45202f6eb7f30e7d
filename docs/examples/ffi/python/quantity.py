"""A small binding to libquantity through ctypes."""

from __future__ import annotations

import ctypes
from ctypes import POINTER, byref, c_char_p, c_double, c_int, c_int32, c_int64, c_size_t
from typing import Any

ERROR_OVERFLOW = 4
TEXT_SIZE = 10016

# The 16 bytes of a qty_quantity. ctypes zeroes them, which makes the quantity 0.
Storage = c_int64 * 2
Pointer = POINTER(Storage)

library = ctypes.CDLL("libquantity.so.1")


def declare(name: str, result: Any, *parameters: Any) -> Any:
    return ctypes.CFUNCTYPE(result, *parameters)((name, library))


qty_status_text = declare("qty_status_text", c_char_p, c_int32)
qty_parse = declare("qty_parse", c_int32, Pointer, c_char_p, c_size_t)
qty_clear = declare("qty_clear", None, Pointer)
qty_to_string = declare("qty_to_string", c_int32, Pointer, c_char_p, c_size_t, POINTER(c_size_t))
qty_milli_value = declare("qty_milli_value", c_int32, Pointer, POINTER(c_int64))
qty_to_double = declare("qty_to_double", c_double, Pointer)
qty_cmp = declare("qty_cmp", c_int, Pointer, Pointer)
qty_add = declare("qty_add", c_int32, Pointer, Pointer, Pointer)
qty_sub = declare("qty_sub", c_int32, Pointer, Pointer, Pointer)
qty_mul_int64 = declare("qty_mul_int64", c_int32, Pointer, Pointer, c_int64)


class QuantityError(ValueError):
    def __init__(self, status: int) -> None:
        super().__init__(qty_status_text(status).decode())
        self.status = status


def check(status: int) -> None:
    if status != 0:
        raise QuantityError(status)


class Quantity:
    def __init__(self, text: str = "0") -> None:
        self._storage = Storage()
        data = text.encode()
        check(qty_parse(self._storage, data, len(data)))

    def __del__(self) -> None:
        qty_clear(self._storage)

    def __reduce__(self) -> tuple[type[Quantity], tuple[str]]:
        """Copy and pickle go through text: two copies of the bytes would be released twice."""
        return Quantity, (str(self),)

    def __str__(self) -> str:
        buffer = ctypes.create_string_buffer(TEXT_SIZE)
        check(qty_to_string(self._storage, buffer, len(buffer), None))
        return buffer.value.decode()

    def __float__(self) -> float:
        return float(qty_to_double(self._storage))

    def milli_value(self) -> int:
        value = c_int64()
        check(qty_milli_value(self._storage, byref(value)))
        return value.value

    def compare(self, other: Quantity) -> int:
        return int(qty_cmp(self._storage, other._storage))

    def __add__(self, other: Quantity) -> Quantity:
        return self._combine(qty_add, other._storage)

    def __sub__(self, other: Quantity) -> Quantity:
        return self._combine(qty_sub, other._storage)

    def __mul__(self, factor: int) -> Quantity:
        if c_int64(factor).value != factor:  # ctypes would drop the high bits.
            raise QuantityError(ERROR_OVERFLOW)
        return self._combine(qty_mul_int64, factor)

    def _combine(self, function: Any, operand: Any) -> Quantity:
        result = Quantity()
        check(function(result._storage, self._storage, operand))
        return result
