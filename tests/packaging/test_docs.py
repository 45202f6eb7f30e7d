"""The manual's C programs print what it says, and its tables hold all that the library has."""

import json
import re
import unittest
from itertools import pairwise

from support import PREFIX, ROOT, WARNINGS, attempt, empty_folder, functions, pkg_config, run, using

CJSON = ROOT / "docs/examples/cjson"
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def programs(page):
    """Yields each ```c block with a main(), and the ```text block before the next C, or None."""
    blocks = re.findall(r"(?ms)^```(c|text)\n(.*?)^```$", page.read_text(encoding="utf-8"))
    for (language, code), (next_language, next_text) in pairwise([*blocks, (None, None)]):
        if language == "c" and re.search(r"\bmain\(", code):
            yield code, next_text if next_language == "text" else None


def build(code):
    """Compiles a program, which may use the cJSON adapter."""
    program = empty_folder("docs") / "program"
    options = "-std=c99", *WARNINGS, "-fsanitize=address", "-o", program
    libraries = pkg_config("--cflags", "--libs", "libcjson")
    run("cc", *options, "-xc", "-", *libraries, input=code)
    return program


class Programs(unittest.TestCase):
    def test_each_prints_the_text_that_follows_it(self):
        found = [(page.name, *program) for page in PAGES for program in programs(page)]
        self.assertGreater(len({name for name, _, _ in found}), 1)
        for number, (name, code, output) in enumerate(found, 1):
            with self.subTest(page=name, program=number):
                self.assertIsNotNone(output, "no text block follows the program")
                self.assertEqual(run(build(code), env=using(PREFIX)), output)

    def test_the_cjson_example_totals_a_pod_and_writes_it_back(self):
        def pod(requests):
            sidecar = {"restartPolicy": "Always", "resources": {"limits": {"cpu": "50m"}}}
            containers = [{"resources": {"requests": requests}}, {"name": "bare"}]
            return {"spec": {"initContainers": [sidecar], "containers": containers}}

        program = build((CJSON / "main.c").read_text())
        given = json.dumps(pod({"cpu": 0.1, "memory": "1.5Gi"}))
        total, changed = run(program, given, env=using(PREFIX)).splitlines()
        self.assertEqual(total, "cpu=150m,memory=1536Mi")
        self.assertEqual(json.loads(changed), pod({"cpu": "200m", "memory": "3Gi"}))

        # cJSON would print this number as 9.00719925474099e+15.
        total = run(program, json.dumps(pod({"memory": 2**53 - 1})), env=using(PREFIX))
        self.assertEqual(total.splitlines()[0], "cpu=50m,memory=9007199254740991")

        refused = attempt(program, json.dumps(pod({"memory": "1GB"})), env=using(PREFIX))
        self.assertEqual((refused.returncode, refused.stdout), (1, ""))
        self.assertIn("spec.containers[0].resources.requests[memory]: ", refused.stderr)


class Tables(unittest.TestCase):
    def test_the_reference_names_every_function(self):
        (table,) = re.findall(r"(?m)^\| Header \|.*\| Functions \|\n((?:\|.*\n)+)", MANUAL)
        named = {f"qty_{name}" for name in re.findall(r"`(\w+)`", table)}
        self.assertEqual(named, functions(PREFIX / "include"))

    def test_the_findings_are_those_of_the_registry(self):
        row = r'(?m)^    X\(\w+, "(.*?)", (\w+), "(.*)"\)'
        registry = re.findall(row, (ROOT / "src/kube/codes.h").read_text())
        listed = re.findall(r"(?mi)^\| `(\S+/\S+)` \| (fatal|error|warning) \| (.*) \|$", MANUAL)
        self.assertTrue(registry)
        self.assertEqual(
            [(code, severity.upper(), text.replace("`", "")) for code, severity, text in listed],
            registry,
        )

    def test_every_link_leads_to_a_file_and_a_heading(self):
        for page in PAGES:
            prose = re.sub(r"(?ms)^```.*?^```$", "", page.read_text(encoding="utf-8"))
            for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
                with self.subTest(page=page.name, link=name, anchor=anchor):
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    if anchor:
                        headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
                        slugs = [re.sub(r"[^\w -]", "", h.lower()) for h in headings]
                        self.assertIn(anchor, [slug.replace(" ", "-") for slug in slugs])
