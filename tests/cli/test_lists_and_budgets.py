"""diff and budget."""

import json
import unittest

from harness import CommandTest, vectors


class Diff(CommandTest):
    def test_equal_as_stored(self):
        self.assertEqual(self.output("diff", "cpu=500m,memory=1Gi", "memory=1024Mi,cpu=0.5"), "")
        self.assertEqual(self.output("diff", "cpu=0.30000000000000004", "cpu=301m"), "")
        self.assertEqual(self.output("diff", "-o", "json", "", ""), "{}\n")

    def test_differences(self):
        lists = "cpu=0.5,memory=1Gi,pods=0", "cpu=1,memory=768Mi,storage=1Gi"
        self.assertEqual(
            self.output("diff", *lists, status=1).splitlines(),
            [
                "cpu: 500m -> 1 (+500m)",
                "memory: 1Gi -> 768Mi (-256Mi)",
                "pods: 0 -> absent",
                "storage: absent -> 1Gi",
            ],
        )
        changes = json.loads(self.output("diff", "-o", "json", *lists, status=1))
        self.assertEqual(changes["cpu"], {"from": "500m", "to": "1", "change": "500m"})
        self.assertEqual(changes["storage"], {"from": None, "to": "1Gi", "change": "1Gi"})

    def test_refusals(self):
        self.assertRegex(self.refusal("diff", "", "a=1,b=6GiB,c=1"), '"b=6GiB": .*mean 6Gi')
        self.assertIn('"a=2"', self.refusal("diff", "a=1,a=2", ""))
        self.assertIn("two lists", self.refusal("diff", "a=1"))


class Budget(CommandTest):
    def budget(self, words):
        return self.output("budget", *words.split())

    def test_json(self):
        self.assertEqual(
            self.budget("--pods 7 --healthy 5 --min-available 50% -o json"),
            '{"desiredHealthy":4,"disruptionsAllowed":1}\n',
        )

    def test_text(self):
        self.assertEqual(
            self.budget("--pods 2 --max-unavailable 50%"),
            "desired healthy: 1\ndisruptions allowed: 1\n",
        )
        self.assertIn("full outage", self.budget("--pods 1 --max-unavailable 50%"))
        self.assertIn("blocks every drain", self.budget("--pods 1 --min-available 1"))

    def test_a_sample_of_the_vectors(self):
        options = {"minAvailable": "--min-available", "maxUnavailable": "--max-unavailable"}
        for row in vectors("budgets.tsv")[::17]:
            words = f"--pods {row['expected']} --healthy {row['healthy']} -o json"
            status = json.loads(self.budget(f"{words} {options[row['field']]} {row['value']}"))
            self.assertEqual(status["desiredHealthy"], int(row["desired_healthy"]), row)
            self.assertEqual(status["disruptionsAllowed"], int(row["disruptions_allowed"]), row)

    def test_refusals(self):
        for words, cause in [
            ("--min-available 1", "needs --pods"),
            ("--pods 1", "either"),
            ("--pods 1 --min-available 1 --max-unavailable 1", "either"),
            ("--pods -1 --min-available 1", "whole number"),
            ("--pods 1 --min-available 101%", "up to 100%"),
            ("--pods 1 --max-unavailable 0.5", "up to 100%"),
            ("--pods 1 --max-unavailable 1 more", "unexpected operand"),
        ]:
            with self.subTest(words):
                self.assertIn(cause, self.refusal("budget", *words.split()))


if __name__ == "__main__":
    unittest.main()
