"""The ABI still holds all of the baseline, and the check that says so can tell."""

import re
import unittest
from xml.etree import ElementTree

from abi import BASELINE, Library
from support import slow

QUANTITY_H = "include/quantity/quantity.h"
STATUS_C = "src/quantity/status.c"


class Abi(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.library = Library()

    def edit(self, name, pattern, replacement):
        """Changes a file in the copy of the sources, until the test ends."""
        path = self.library.source / name
        original = path.read_text()
        edited, count = re.subn(pattern, replacement, original, count=1)
        self.assertEqual(count, 1, f"{name} has no {pattern}")
        path.write_text(edited)
        self.addCleanup(path.write_text, original)

    def assert_unbroken(self):
        if report := self.library.breaks():
            self.fail(report)

    def test_nothing_is_broken(self):
        self.assert_unbroken()

    def test_the_baseline_has_every_signature_and_no_private_struct(self):
        corpus = ElementTree.parse(BASELINE / "libquantity.abi")
        self.assertEqual(
            {function.get("mangled-name") for function in corpus.iter("function-decl")},
            {symbol.get("name") for symbol in corpus.iter("elf-symbol")},
        )
        public = "".join(h.read_text() for h in self.library.source.glob("include/quantity/*.h"))
        self.assertEqual(
            {struct.get("name") for struct in corpus.iter("class-decl") if len(struct) > 0},
            set(re.findall(r"struct (\w+) \{", public)),
        )

    @slow
    def test_additions_and_private_changes_pass(self):
        self.edit(QUANTITY_H, r"QTY_OK = 0,", "QTY_OK = 0, QTY_ERROR_NEW = 99,")
        self.edit(QUANTITY_H, r"QTY_API void qty_clear\(", r"QTY_API void qty_new(void); \g<0>")
        self.edit("src/libquantity.map", r"\} QUANTITY_1.0;", r"qty_new; \g<0>")
        self.edit(STATUS_C, r"\Z", "void qty_new(void) {}\n")
        self.edit("src/number/decimal.h", r"int32_t scale;", r"\g<0> int64_t spare;")
        self.assert_unbroken()

    @slow
    def test_changed_types_and_constants_fail(self):
        self.edit(QUANTITY_H, r"suggestion\[48\]", "suggestion[64]")
        self.edit(QUANTITY_H, r"int32_t qty_absent;", "int64_t qty_absent;")
        self.edit(QUANTITY_H, r"QTY_ERROR_NAME = 10", "QTY_ERROR_NAME = 99")
        for name in QUANTITY_H, STATUS_C:
            self.edit(name, r"qty_version\(void\)", "qty_version(int extra)")
        report = self.library.breaks()
        for change in "qty_diagnosis", "qty_absent", "QTY_ERROR_NAME 10", "qty_version":
            self.assertIn(change, report)

    def test_a_removed_function_fails(self):
        self.edit("src/libquantity.map", r" qty_hash;", "")
        self.assertRegex(self.library.breaks(), r"(?s)1 Removed function.*qty_hash")
