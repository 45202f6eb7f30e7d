"""The manual shows the command's real output."""

import re
import subprocess
import unittest

from harness import QUANTITY, ROOT

EXAMPLE = re.compile(r"^\$ quantity (.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)


def examples():
    for page in ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")):
        for words, shown in EXAMPLE.findall(page.read_text(encoding="utf-8")):
            yield page.name, words.split(), shown


def is_failure(words, shown):
    """Whether an example shows an answer for which the status is 1."""
    if words[0] == "nodes":
        return "WHY NOT MORE" in shown
    return words[0] in ("check", "diff") and shown != ""


class Manual(unittest.TestCase):
    def test_the_readme_and_the_task_pages_have_examples(self):
        pages = {"README.md", "quantities.md", "ci.md", "rollouts.md", "command.md"}
        self.assertLessEqual(pages, {page for page, _, _ in examples()})

    def test_each_example_shows_the_real_output(self):
        for page, words, shown in examples():
            with self.subTest(page=page, words=words):
                result = subprocess.run(
                    [QUANTITY, *words], cwd=ROOT, capture_output=True, text=True, check=False
                )
                self.assertEqual((result.stdout, result.stderr), (shown, ""))
                self.assertEqual(result.returncode, int(is_failure(words, shown)))


if __name__ == "__main__":
    unittest.main()
