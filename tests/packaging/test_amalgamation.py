"""The two files of `./dev amalgamate` compile with no flags, and pass the vectors."""

import csv
import ctypes
import os
import shutil
import unittest
from ctypes import byref, c_int32, c_int64, c_size_t

from support import CONSUMER_OUTPUT, HERE, ROOT, WARNINGS, empty_folder, functions, run

STATUSES = {0: "ok", 1: "syntax", 2: "suffix", 3: "limit"}
FORMATS = "DecimalSI", "BinarySI", "DecimalExponent"
ALLOW_INTEGER = 0x1000


def rows(name):
    with open(ROOT / "tests/vectors" / name, encoding="utf-8", newline="") as file:
        found = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert found
    return found


def text_in(text):
    return text.encode(), c_size_t(len(text.encode()))


class Amalgamation:
    """Its tests run once for each compiler."""

    @classmethod
    def setUpClass(cls):
        cls.folder = empty_folder(cls.__name__)
        cls.files = cls.folder / "quantity"
        if archive := os.environ.get("QUANTITY_AMALGAMATION"):
            cls.files.mkdir()
            run("tar", "-xf", archive, "--strip-components=1", cwd=cls.files)
        else:
            run(ROOT / "dev", "amalgamate", "quantity", cwd=cls.folder)
        shared = "-shared", "-fPIC", "-Wl,--no-undefined", "-o", "quantity.so"
        run(cls.compiler, "-std=c11", *WARNINGS, "quantity.c", *shared, cwd=cls.files)
        cls.library = ctypes.CDLL(cls.files / "quantity.so")
        cls.library.qty_to_double.restype = ctypes.c_double

    def call(self, name, *arguments):
        self.assertEqual(getattr(self.library, name)(*arguments), 0, name)

    def quantity(self, text="0"):
        value = (c_int64 * 2)()
        self.addCleanup(self.library.qty_clear, value)
        self.call("qty_parse", value, *text_in(text))
        return value

    def text(self, value, write="qty_to_string"):
        buffer = ctypes.create_string_buffer(20000)
        self.call(write, value, buffer, c_size_t(len(buffer)), None)
        return buffer.value.decode()

    def number(self, name, value):
        number = c_int64()
        return "-" if getattr(self.library, name)(value, byref(number)) else str(number.value)

    def percent(self, text):
        value = (c_int32 * 2)()
        self.call("qty_percent_parse", value, *text_in(text), ALLOW_INTEGER)
        return value

    def test_it_compiles_with_no_flags(self):
        shutil.copy(HERE / "consumer/main.c", self.folder)
        run(self.compiler, "-c", "quantity.c", cwd=self.files)
        run(self.compiler, "-I.", "main.c", "quantity/quantity.o", cwd=self.folder)
        self.assertEqual(run(self.folder / "a.out"), CONSUMER_OUTPUT)

    def test_it_defines_all_that_it_declares_and_only_prefixed_names(self):
        lines = run("nm", "-P", "-g", "--defined-only", self.files / "quantity.so").splitlines()
        defined = {line.split()[0] for line in lines}
        self.assertLessEqual({"qty_parse", "qty_list_add", "qty_percent_scale"}, defined)
        self.assertLessEqual(functions(self.folder), defined)
        self.assertEqual({name for name in defined if not name.startswith("qty_")}, set())

    def test_quantities(self):
        for row in rows("quantities.tsv"):
            value = self.quantity()
            status = self.library.qty_parse(value, *text_in(row["text"]))
            self.assertEqual(STATUSES[status], row["status"], row)
            if status == 0:
                self.assertEqual(self.text(value), row["canonical"], row)
                self.assertEqual(FORMATS[self.library.qty_get_format(value)], row["format"], row)
                self.assertEqual(self.library.qty_to_double(value), float(row["double"]), row)
                for name in "as_int64", "value", "milli_value":
                    self.assertEqual(self.number(f"qty_{name}", value), row[name], row)

    def test_arithmetic(self):
        for row in rows("arithmetic.tsv"):
            operation, a, b = row["operation"], self.quantity(row["a"]), row["b"]
            if operation == "cmp":
                self.assertEqual(str(self.library.qty_cmp(a, self.quantity(b))), row["result"], row)
                continue
            if operation == "mul":
                self.call("qty_mul_int64", a, a, c_int64(int(b)))
            else:
                self.call(f"qty_{operation}", a, a, self.quantity(b))
            self.assertEqual(self.text(a), row["result"], row)

    def test_lists(self):
        a, b = ctypes.c_void_p(), ctypes.c_void_p()
        for each, text in (a, "memory=1Gi,cpu=0.5"), (b, "cpu=750m,pods=2"):
            self.call("qty_list_new", byref(each))
            self.addCleanup(self.library.qty_list_free, each)
            self.call("qty_list_parse", each, *text_in(text), 0, None)
        self.call("qty_list_add", a, a, b)
        self.assertEqual(self.text(a, "qty_list_to_string"), "cpu=1250m,memory=1Gi,pods=2")

    def test_budgets(self):
        for row in rows("budgets.tsv"):
            budget, field = (c_int64 * 3)(), int(row["field"] == "maxUnavailable")
            pods = (c_int64(int(row[name])) for name in ("expected", "healthy"))
            self.call("qty_budget_status", budget, field, self.percent(row["value"]), *pods)
            expected = [int(row["desired_healthy"]), int(row["disruptions_allowed"])]
            self.assertEqual(budget[:2], expected, row)

    def test_rollouts(self):
        for row in rows("rollouts.tsv"):
            rollout = (c_int64 * 4)()
            bounds = (self.percent(row[name]) for name in ("max_surge", "max_unavailable"))
            self.call("qty_rollout_bounds", rollout, *bounds, c_int64(int(row["replicas"])))
            self.assertEqual(rollout[2:], [int(row["max_pods"]), int(row["min_available"])], row)


class Gcc(Amalgamation, unittest.TestCase):
    compiler = "gcc"


class Clang(Amalgamation, unittest.TestCase):
    compiler = "clang-14"
