"""The script for Bash, run in Bash."""

import re
import shutil
import subprocess
import unittest

from harness import CommandTest

# Calls whichever function the script registers, as Bash would for the last of the words.
DRIVER = """
eval "$1"; shift
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
read -ra spec < <(complete -p "$1")
"${spec[-2]}" "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
echo "${COMPREPLY[*]}"
"""


@unittest.skipUnless(shutil.which("bash"), "needs Bash")
class Completion(CommandTest):
    def offered(self, line):
        script = self.output("completion", "bash")
        words = ["bash", "-c", DRIVER, "bash", script, *line.split(" ")]
        done = subprocess.run(words, capture_output=True, text=True, check=True)
        self.assertEqual(done.stderr, "")
        return done.stdout.split()

    def test_it_offers_all_that_the_help_names(self):
        names = re.findall(r"^  (\w+) ", self.output("--help"), re.MULTILINE)
        self.assertIn("convert", names)
        self.assertEqual(self.offered("quantity "), [*names, "--help", "--version"])
        for name in names:
            shown = re.findall(r"^  (?:-\w, )?(--[\w-]+)", self.output(name, "-h"), re.MULTILINE)
            self.assertEqual(self.offered(f"quantity {name} -"), shown)

    def test_values(self):
        for line, expected in [
            ("quantity ch", "check"),
            ("quantity help no", "nodes"),
            ("kubectl-quantity pods --b", "--by --baseline"),
            ("quantity pods -o ", "text json csv"),
            ("quantity check a.yaml --output = g", "github"),
            ("quantity sum 1 --round half-", "half-up half-down half-even"),
            ("quantity pods --by l", "label:"),
            ("quantity check --ignore slip/no-", "slip/no-unit slip/no-number"),
            ("quantity pods --baseline ", ""),
            ("quantity pods ", ""),
        ]:
            with self.subTest(line):
                self.assertEqual(self.offered(line), expected.split())

    def test_what_is_typed_is_not_run(self):
        self.assertEqual(self.offered("quantity pods --by $(echo${IFS}node)"), [])

    def test_other_shells(self):
        self.assertIn("knows only bash", self.refusal("completion", "zsh"))


if __name__ == "__main__":
    unittest.main()
