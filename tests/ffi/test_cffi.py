"""cffi has no preprocessor and accepts no function body. That it reads the installed headers, and
can then use the library, shows that they need no macro or inline."""

import re
import subprocess
import sys
import unittest
from graphlib import TopologicalSorter
from pathlib import Path

import cffi

INCLUDE = subprocess.getoutput("pkg-config --variable=includedir quantity")


def included_by(header):
    names = re.findall(r"(?m)^#include <(quantity/.*)>", header.read_text())
    return [Path(INCLUDE, name) for name in names]


INCLUDES = {header: included_by(header) for header in Path(INCLUDE, "quantity").glob("*.h")}
HEADERS = list(TopologicalSorter(INCLUDES).static_order())


def declarations(header):
    """The text of a header without its C++ guards and its # lines."""
    return re.sub(r"(?ms)^#ifdef __cplusplus.*?^#endif|^#[^\n]*", "", header.read_text())


ffi = cffi.FFI()
for header in HEADERS:
    ffi.cdef(declarations(header))
lib = ffi.dlopen("libquantity.so.1")


def sized(text):
    return text, len(text)


class Cffi(unittest.TestCase):
    def call(self, function, *arguments):
        self.assertEqual(function(*arguments), lib.QTY_OK)

    def handle(self, name):
        pointer = ffi.new(f"{name} **")
        self.call(getattr(lib, f"{name}_new"), pointer)
        return ffi.gc(pointer[0], getattr(lib, f"{name}_free"))

    def text(self, function, value):
        length = ffi.new("size_t *")
        self.assertEqual(function(value, ffi.NULL, 0, length), lib.QTY_ERROR_BUFFER)
        buffer = ffi.new("char[]", length[0] + 1)
        self.call(function, value, buffer, len(buffer), length)
        return ffi.string(buffer)

    def resources(self, **amounts):
        resources = self.handle("qty_list")
        for name, amount in amounts.items():
            self.call(lib.qty_list_set_text, resources, *sized(name.encode()), *sized(amount))
        return resources

    def test_the_only_macros_are_include_guards_and_the_version(self):
        for header in HEADERS:
            for macro in re.findall(r"(?m)^#\s*define\s+(\w+)", header.read_text()):
                self.assertRegex(macro, r"^(QUANTITY_[A-Z]+_H|QTY_VERSION(_[A-Z]+)?)$")

    def test_the_headers_of_1_0_need_only_quantity_h(self):
        for name in "batch.h", "dec.h", "metrics.h", "percent.h", "pod.h":
            alone = cffi.FFI()
            for header in "quantity.h", name:
                alone.cdef(declarations(Path(INCLUDE, "quantity", header)))
            self.assertIn("qty_quantity", alone.list_types()[0])

    def test_every_declared_function_is_found(self):
        names = [name for name in dir(lib) if name.startswith("qty_")]
        self.assertIn("qty_parse", names)
        for name in names:
            self.assertEqual(ffi.typeof(getattr(lib, name)).kind, "function")

    def test_the_program_in_the_manual(self):
        manual = (Path(__file__).parents[2] / "docs/ffi.md").read_text(encoding="utf-8")
        (program,) = re.findall(r"(?ms)^```python\n(.*?)^```", manual)
        program = program.replace("/usr/local/include", INCLUDE)
        self.assertEqual(
            subprocess.check_output([sys.executable, "-c", program]), b"1610612736.0\n"
        )

    def test_quantity(self):
        self.assertEqual(ffi.sizeof("qty_quantity"), 16)
        quantity = ffi.gc(ffi.new("qty_quantity *"), lib.qty_clear)
        self.call(lib.qty_parse, quantity, *sized(b"7Ei"))
        self.call(lib.qty_add, quantity, quantity, quantity)
        self.assertEqual(self.text(lib.qty_to_string, quantity), b"16140901064495857664")

    def test_diagnosis(self):
        diagnosis = ffi.new("qty_diagnosis *")
        self.assertEqual(lib.qty_diagnose(*sized(b"512mi"), 0, diagnosis), lib.QTY_ERROR_SUFFIX)
        self.assertEqual((diagnosis.offset, ffi.string(diagnosis.suggestion)), (3, b"512Mi"))

    def test_decimal(self):
        decimal = self.handle("qty_dec")
        self.call(lib.qty_dec_parse, decimal, *sized(b"2.345"))
        self.call(lib.qty_dec_round, decimal, decimal, 2, lib.QTY_ROUND_HALF_EVEN)
        self.assertEqual(self.text(lib.qty_dec_to_string, decimal), b"2.34")

    def test_pod(self):
        pod, total = self.handle("qty_pod"), self.resources()
        for kind, cpu in (lib.QTY_CONTAINER_SIDECAR, b"0.1"), (lib.QTY_CONTAINER_APP, b"1"):
            self.call(lib.qty_pod_add_container, pod, kind, self.resources(cpu=cpu), ffi.NULL)
        self.call(lib.qty_pod_requests, total, pod, ffi.NULL, 0)
        self.assertEqual(self.text(lib.qty_list_to_string, total), b"cpu=1100m")

    def test_object_reader(self):
        """A node is a number here: 1 is the object, and those after it are its members."""
        names = [ffi.from_buffer(name) for name in (b"cpu", b"memory")]
        texts = [ffi.from_buffer(text) for text in (b"0.5", b"1.5Gi")]

        def number(node):
            return int(ffi.cast("uintptr_t", node))

        @ffi.callback("qty_type_callback")
        def type_of(_context, node):
            return lib.QTY_VALUE_OBJECT if number(node) == 1 else lib.QTY_VALUE_STRING

        @ffi.callback("qty_member_callback")
        def member(_context, _object, _name, _length):
            return ffi.NULL

        @ffi.callback("qty_element_callback")
        def element(_context, _parent, index, _previous, key, key_length):
            if index == len(names):
                return ffi.NULL
            key[0], key_length[0] = sized(names[index])
            return ffi.cast("void *", 2 + index)

        @ffi.callback("qty_text_callback")
        def text(_context, node, length):
            found, length[0] = sized(texts[number(node) - 2])
            return found

        made, amounts = ffi.new("qty_reader **"), self.resources()
        self.call(lib.qty_reader_new, made, ffi.NULL, type_of, member, element, text)
        reader = ffi.gc(made[0], lib.qty_reader_free)
        self.call(lib.qty_list_read, amounts, reader, ffi.cast("void *", 1), ffi.NULL)
        self.assertEqual(self.text(lib.qty_list_to_string, amounts), b"cpu=500m,memory=1536Mi")

    def test_budget(self):
        half, budget = ffi.new("qty_int_or_percent *", (50, 1)), ffi.new("qty_budget *")
        self.call(lib.qty_budget_status, budget, lib.QTY_BUDGET_MIN_AVAILABLE, half, 7, 5)
        self.assertEqual((budget.desired_healthy, budget.disruptions_allowed), (4, 1))

    def test_metrics(self):
        metrics, name = self.handle("qty_metrics"), ffi.new("char[]", b"/sum/cpu:m")
        for cpu in b"250m", b"2":
            self.call(lib.qty_metrics_add, metrics, self.resources(cpu=cpu))
        sample = ffi.new("qty_sample *", {"name": name, "name_length": len(name) - 1})
        self.call(lib.qty_metrics_read, metrics, sample, 1)
        self.assertEqual((sample.kind, sample.integer), (lib.QTY_SAMPLE_INTEGER, 2250))
        lib.qty_samples_clear(sample, 1)

    def test_column(self):
        data, offsets = ffi.new("char[]", b"100m1K2"), ffi.new("int32_t[]", [0, 4, 6, 7])
        column = ffi.new(
            "qty_column *",
            {"data": data, "data_size": 7, "offsets": offsets, "offset_size": 4, "rows": 3},
        )
        values, statuses = ffi.new("int64_t[3]"), ffi.new("uint8_t[3]")
        lib.qty_batch_to_int64(column, 0, -3, lib.QTY_ROUND_UP, values, statuses)
        self.assertEqual(list(values), [100, 0, 2000])
        self.assertEqual(list(statuses), [lib.QTY_OK, lib.QTY_ERROR_SUFFIX, lib.QTY_OK])
