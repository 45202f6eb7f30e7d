"""Each C program in the manual prints the text block that follows it."""

import re
import unittest
from itertools import pairwise

from support import PREFIX, ROOT, WARNINGS, empty_folder, pkg_config, run, using


def programs(page):
    """Yields each ```c block with a main(), and the ```text block before the next C, or None."""
    blocks = re.findall(r"(?ms)^```(c|text)\n(.*?)^```$", page.read_text(encoding="utf-8"))
    for (language, code), (next_language, next_text) in pairwise([*blocks, (None, None)]):
        if language == "c" and re.search(r"\bmain\(", code):
            yield code, next_text if next_language == "text" else None


class Programs(unittest.TestCase):
    def check(self, page):
        found = list(programs(ROOT / page))
        self.assertTrue(found, f"{page} has no program")
        program = empty_folder("docs") / "program"
        flags = pkg_config("--cflags", "--libs")
        for number, (code, output) in enumerate(found, 1):
            with self.subTest(program=number):
                self.assertIsNotNone(output, "no text block follows the program")
                options = "-std=c99", *WARNINGS, "-fsanitize=address", "-o", program
                run("cc", *options, "-xc", "-", *flags, input=code)
                self.assertEqual(run(program, env=using(PREFIX)), output)

    def test_readme(self):
        self.check("README.md")

    def test_guide(self):
        self.check("docs/guide.md")
