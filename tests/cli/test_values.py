"""canon, convert, sum and scale."""

import unittest

from harness import CommandTest, vectors


class Values(CommandTest):
    def test_results(self):
        for words, expected in [
            ("canon 1.5Gi 0.1", "1536Mi\n100m"),
            ("canon -1.5Gi -.5 -- 1000E", "-1536Mi\n-500m\n1e21"),
            ("canon -o json 1.5Gi 0.1", '["1536Mi","100m"]'),
            ("convert 0.1Gi --to Mi", "102.4Mi"),
            ("convert --to=none 1Ki 5m", "1024\n0.005"),
            ("convert 107374182400m --to auto", "102.4Mi"),
            ("convert 0.1Gi --to Mi --places 0", "102Mi"),
            ("convert 0.1Gi --to Mi --places 0 --round ceiling", "103Mi"),
            ("convert 1Gi --to G --places 2 -ojson", '["1.07G"]'),
            ("sum 1Gi 512Mi", "1536Mi"),
            ("sum 7Ei 7Ei", "16140901064495857664"),
            ("sum 1Gi -512Mi --to Gi --output json", '"0.5Gi"'),
            ("scale 1Gi 80% --to Mi --round floor --places 0", "819Mi"),
            ("scale 1Gi 80%", "858993459200m"),
            ("scale 1Gi 80% --to auto", "819.2Mi"),
            ("scale 1Gi 12.5%", "128Mi"),
            ("scale 1Gi 1.5 --to Gi", "1.5Gi"),
            ("scale 3 -2/3 -o json", '"-2"'),
            ("scale 1 1/3 --round up", "333333334n"),
            ("scale 1 2/3 --places 12", "0.666666666667"),
            # Rounded to 1n first, this would tie and then go up.
            ("scale 1 0.4999999999 --places 0 --round half-up", "0"),
        ]:
            with self.subTest(words):
                self.assertEqual(self.output(*words.split()), expected + "\n")

    def test_each_rounding_mode(self):
        for mode, expected in {
            "up": "3 -3 4 3",
            "down": "2 -2 3 2",
            "floor": "2 -3 3 2",
            "ceiling": "3 -2 4 3",
            "half-up": "3 -3 4 2",
            "half-down": "2 -2 3 2",
            "half-even": "2 -2 4 2",
        }.items():
            words = f"convert 2.5 -2.5 3.5 2.1 --to none --places 0 --round {mode}".split()
            self.assertEqual(self.output(*words).split(), expected.split(), mode)

    def test_vectors(self):
        rows = [row for row in vectors("quantities.tsv") if row["status"] == "ok"]
        results, _ = self.run_command("canon", given="\n".join(row["text"] for row in rows))
        self.assertEqual(results.split(), [row["canonical"] for row in rows])

    def test_lines_as_people_save_them(self):
        lines = "\ufeff1Gi\r\n\r\n \t512Mi  \r0.5Gi"
        self.assertEqual(self.output("canon", given=lines), "1Gi\n512Mi\n512Mi\n")
        self.assertEqual(self.output("sum", "1Gi", "-", given=lines), "3Gi\n")

    def test_each_bad_line_is_named(self):
        results, messages = self.run_command("canon", given="1\r\n\r\n6GiB\n1K\n2", status=2)
        self.assertEqual(results, "1\n2\n")
        self.assertRegex(messages, 'line 3: "6GiB": .+; did you mean 6Gi\\?')
        self.assertRegex(messages, 'line 4: "1K": .*suffix.*; did you mean 1k or 1Ki\\?')

    def test_text_that_kubernetes_changes_draws_a_warning(self):
        results, messages = self.run_command("canon", "Mi", "0.1n")
        self.assertEqual(results, "0\n1n\n")
        self.assertIn('warning: "Mi" is read as 0', messages)
        self.assertIn('warning: "0.1n" is read as 1n', messages)

    def test_refusals(self):
        for words, cause in [
            ("sum 1 1GB", "did you mean 1G or 1Gi?"),
            ("sum 9e9999 9e9999", "limit"),
            ("canon -o json 1 x", '"x"'),
            ("canon --strict Mi", '"Mi"'),
            ("canon \x1b[2J", '"\\x1b[2J"'),
            ("convert 1", "needs --to"),
            ("convert 1 --to MB", 'unknown unit "MB"'),
            ("convert 1 --to m --places 1001", "from 0 to 1000"),
            ("convert 1 --to m --round nearest", "unknown rounding mode"),
            ("convert 1 --to auto --round up", "takes no --round"),
            ("convert 0.1Gi --to Mi --places 0 --round exact", "digits would be lost"),
            ("scale 1", "needs a quantity and a factor"),
            ("scale 1 1/3", "choose --places or --round"),
            ("scale 1 1/0", "division by zero"),
            ("scale 1 5%x", "a factor is"),
            ("scale 7Ei 2 --to Ei --places 0", "too large"),
        ]:
            with self.subTest(words):
                self.assertIn(cause, self.refusal(*words.split()))

    def test_input_that_is_not_lines_of_text(self):
        self.assertIn("UTF-16", self.refusal("sum", given="1\n".encode("utf-16")))
        self.assertIn("line 1: past the limit", self.refusal("sum", given="0" * 1_000_000))

    def test_a_sum_of_nothing_warns(self):
        for given in "", "\n \n":
            total, messages = self.run_command("sum", given=given)
            self.assertEqual(total, "0\n")
            self.assertIn("warning: the input has no values", messages)


if __name__ == "__main__":
    unittest.main()
