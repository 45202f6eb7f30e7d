"""Help, bad usage and lost output."""

import os
import re
import subprocess
import unittest

from harness import QUANTITY, ROOT, CommandTest

SUBCOMMANDS = [
    *("canon", "convert", "sum", "scale", "diff", "budget"),
    *("pods", "check", "nodes", "quota", "top", "completion"),
]


class Usage(CommandTest):
    def test_version(self):
        header = (ROOT / "include/quantity/quantity.h").read_text()
        version = re.search('QTY_VERSION "(.*)"', header)[1]
        self.assertEqual(self.output("--version"), f"quantity {version}\n")
        self.assertEqual(self.output("sum", "--version"), f"quantity {version}\n")

    def words_of(self, name):
        options = re.findall("--[a-z-]+", self.output(name, "--help"))
        self.assertIn("--output", options)
        return f"quantity {name}", *options

    def test_the_manual_names_all_that_the_help_does(self):
        manual = (ROOT / "docs/command.md").read_text(encoding="utf-8")
        for name in SUBCOMMANDS:
            for word in self.words_of(name):
                self.assertTrue(word in manual, word)

    def test_so_does_the_man_page_and_it_names_no_other_option(self):
        man_page = (ROOT / "src/cli/quantity.1").read_text().replace("\\-", "-")
        names = re.findall(r"^  (\w+) ", self.output("--help"), re.MULTILINE)
        words = {word for name in names for word in self.words_of(name)}
        self.assertLessEqual(set(SUBCOMMANDS), set(names))
        self.assertEqual([word for word in words if word not in man_page], [])
        self.assertLessEqual(set(re.findall("--[a-z-]+", man_page.split(".SH EXAMPLES")[0])), words)

    def test_bad_usage(self):
        for words, cause in [
            ("", "usage: quantity"),
            ("add 1 2", 'unknown subcommand "add"'),
            ("canon --to Mi", "unknown option --to (see 'quantity canon --help')"),
            ("canon -x", "unknown option -x"),
            ("canon --strict=no", "takes no value"),
            ("canon 1 -o", "needs a value"),
            ("canon 1 -o yaml", "text or json"),
        ]:
            with self.subTest(words):
                self.assertIn(cause, self.refusal(*words.split()))

    def test_a_kubectl_plugin_names_itself_so(self):
        plugin = self.folder({}) / "kubectl-quantity"
        plugin.symlink_to(QUANTITY)

        def said(*words):
            done = subprocess.run([plugin, *words], capture_output=True, text=True, check=False)
            return done.stdout + done.stderr

        self.assertEqual(said("sum", "1", "2"), "3\n")
        self.assertIn("usage: kubectl quantity SUBCOMMAND", said("--help"))
        self.assertRegex(said("sum", "-h"), "(?s)^usage: kubectl quantity sum .*: kubectl quantity")
        self.assertIn("(see 'kubectl quantity sum --help')", said("sum", "-x"))
        self.assertIn("(see 'kubectl quantity --help')", said("add"))

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_lost_output_is_an_error(self):
        with open("/dev/full", "wb") as full:
            for words in ["canon", "1"], ["canon"], ["diff", "a=1", "a=2"], ["--help"]:
                messages = self.refusal(*words, given="1\n" * 10_000, stdout=full)
                self.assertIn("cannot write to standard output", messages)


if __name__ == "__main__":
    unittest.main()
