"""Runs the command that $QUANTITY names, and builds the objects to feed it."""

import csv
import json
import os
import re
import subprocess
import tempfile
import unittest
from fractions import Fraction
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
QUANTITY = os.environ["QUANTITY"]

FACTORS = {
    **{s: Fraction(1000) ** (i - 3) for i, s in enumerate(["n", "u", "m", "", *"kMGTPE"])},
    **{s + "i": Fraction(1024) ** (i + 1) for i, s in enumerate("KMGTPE")},
}


def value(text):
    """The value of a quantity, worked out without the library."""
    number, suffix = re.fullmatch(r"([-+]?[\d.]+(?:e[-+]?\d+)?)(\w*)", text).groups()
    return Fraction(number) * FACTORS[suffix]


def vectors(name):
    with open(ROOT / "tests/vectors" / name, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def encode(given):
    """Bytes and text as they are; a list of objects as JSON documents, one a line."""
    if isinstance(given, list):
        given = "\n".join(f"--- {json.dumps(document)}" for document in given)
    return given.encode() if isinstance(given, str) else given


def container(name="app", requests=None, limits=None, **fields):
    return {"name": name, "resources": {"requests": requests, "limits": limits}, **fields}


def pod_spec(cpu="100m", **fields):
    return {"containers": [container(requests={"cpu": cpu})], **fields}


def thing(kind, name, spec=None, status=None, **metadata):
    return {"kind": kind, "metadata": {"name": name, **metadata}, "spec": spec, "status": status}


def pod(name="pod", spec=None, status=None, **metadata):
    return thing("Pod", name, spec or pod_spec(), status, **metadata)


def template(spec=None, labels=None, **fields):
    return {"template": {"metadata": {"labels": labels}, "spec": spec or pod_spec()}, **fields}


def limit_range(name="defaults", namespace=None, **item):
    limits = [{"type": "Container", **item}]
    return thing("LimitRange", name, {"limits": limits}, namespace=namespace)


def pod_yaml(resources):
    """A pod whose `resources` stand on line 7, from column 16."""
    return (
        "apiVersion: v1\nkind: Pod\nmetadata: {name: pod}\n"
        f"spec:\n  containers:\n  - name: app\n    resources: {resources}\n"
    )


class CommandTest(unittest.TestCase):
    maxDiff = None

    def run_command(self, *words, given="", status=0, **options):
        """Returns standard output and standard error, having checked the exit status."""
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run(
            [QUANTITY, *words], input=encode(given), stderr=subprocess.PIPE, check=False, **options
        )
        messages = done.stderr.decode()
        self.assertNotRegex(messages, "Sanitizer|runtime error")
        self.assertEqual(done.returncode, status, (messages, done.stdout))
        return (done.stdout or b"").decode(), messages

    def output(self, *words, **options):
        """The results of a run that must have nothing else to say."""
        results, messages = self.run_command(*words, **options)
        self.assertEqual(messages, "")
        return results

    def refusal(self, *words, **options):
        """The messages of a run that must fail without a result."""
        results, messages = self.run_command(*words, status=2, **options)
        self.assertEqual(results, "")
        return messages

    def pods(self, given, *words):
        return json.loads(self.output("pods", "-o", "json", "-", *words, given=given))

    def pods_with_warning(self, given, warning, *words):
        results, messages = self.run_command("pods", "-o", "json", "-", *words, given=given)
        self.assertRegex(messages, f"^quantity: .*warning: .*{re.escape(warning)}.*\n$")
        return json.loads(results)

    def replicas(self, given, *words):
        return {w["name"]: w["replicas"] for w in self.pods(given, *words)["workloads"]}

    def assert_amounts(self, actual, expected):
        """Compares as the recorded answers require: by value, and without zeros."""
        self.assertEqual(
            {name: value(amount) for name, amount in actual.items() if value(amount)},
            {name: value(amount) for name, amount in expected.items()},
        )

    def assert_as_recorded(self, workload, recorded):
        standard = {"cpu", "memory", "ephemeral-storage"}
        self.assertEqual(workload["qos"], recorded["qos"])
        for field, names in ("requests", standard | {"nvidia.com/gpu"}), ("limits", standard):
            amounts = {name: amount for name, amount in workload[field].items() if name in names}
            self.assert_amounts(amounts, recorded[field])

    def folder(self, files):
        made = tempfile.TemporaryDirectory()
        self.addCleanup(made.cleanup)
        for name, contents in files.items():
            path = Path(made.name, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(encode(contents))
        return Path(made.name)
