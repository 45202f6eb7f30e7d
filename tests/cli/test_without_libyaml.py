"""A build without libyaml."""

import unittest

from harness import CommandTest


class WithoutLibyaml(CommandTest):
    def test_subcommands_say_what_is_missing(self):
        for name in "pods", "check", "nodes", "quota", "top":
            self.assertIn(f"{name} needs libyaml", self.refusal(name, "-"))


if __name__ == "__main__":
    unittest.main()
