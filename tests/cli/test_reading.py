"""The shapes in which manifests come, and those that are refused."""

import itertools
import json
import os
import random
import re
import unittest

from harness import ROOT, CommandTest, pod, pod_spec, pod_yaml, template, thing

PLAIN = pod_yaml("{requests: {cpu: 100m}}")
TWO = [pod("a"), pod("b")]


def without_kind(made):
    return {key: field for key, field in made.items() if key != "kind"}


class Reading(CommandTest):
    def test_shapes_of_two_pods(self):
        other = PLAIN.replace("name: pod", "name: other")
        bare = [without_kind(made) for made in TWO]
        deployments = [without_kind(thing("Deployment", name, template())) for name in "ab"]
        for shape, given in {
            "helm": f"---\n# Source: a\n{PLAIN}---\n# empty\n---\nnull\n...\n---\n{other}---\n",
            "windows": f"\ufeff{PLAIN}---\n{other}".replace("\n", "\r\n"),
            "utf-16": f"{PLAIN}---\n{other}".encode("utf-16"),
            "kubectl": json.dumps({"items": TWO, "kind": "List"}, indent=4),
            "tabs": json.dumps({"items": TWO, "kind": "List"}, indent="\t"),
            "server": json.dumps({"kind": "PodList", "items": bare}, separators=(",", ":")),
            "sorted pods": json.dumps({"items": bare, "kind": "PodList"}),
            "sorted deployments": json.dumps({"items": deployments, "kind": "DeploymentList"}),
            "go client's pods": bare,
            "go client's list": [{"metadata": {}, "items": bare}],
            "kindless pods in a plain list": [{"items": bare, "kind": "List"}],
            "nested": [{"kind": "List", "items": [{"items": bare, "kind": "PodList"}]}],
            "array": json.dumps(TWO),
            "json lines": "\n".join(map(json.dumps, TWO)),
            "json run": "".join(json.dumps(made, indent=2) for made in TWO),
            "utf-16 json run": "\r\n".join(map(json.dumps, TWO)).encode("utf-16"),
            "utf-16 big-endian": f"\ufeff{json.dumps(TWO)}".encode("utf-16-be"),
            "json then yaml": f"{json.dumps(pod('a'))}\n...\n---\n{PLAIN}",
            "yaml then json": f"{PLAIN}---\n# Source: a\n{json.dumps(pod(chr(0x1F600)))}\n...\n",
            "flow yaml": f"{{kind: List, items: {json.dumps(TWO)}}}",
            "json with a late comment": json.dumps({"items": TWO})[:-1] + ", # why\n}",
            "directive": f"%YAML 1.1\n---\n{PLAIN}---\n{other}",
            "old mac": f"# note\n{PLAIN}---\n{other}".replace("\n", "\r"),
            "watch": [{"type": "ADDED", "object": made} for made in TWO]
            + [{"type": "BOOKMARK", "object": {"kind": "Pod", "metadata": {}}}],
            "anchor in a skipped field": "kind: List\nitems:\n"
            f"- {{kind: ConfigMap, data: {{a: [&spec {json.dumps(pod_spec())}]}}}}\n"
            "- {kind: Pod, spec: *spec}\n- {&key kind: Pod, spec: *spec, x: {*key : 1}}\n",
            "custom kinds with the server's names": [
                *TWO,
                {"kind": "Table", "apiVersion": "dynamodb.example.com/v1"},
                {"kind": "Status", "apiVersion": "example.com/v1"},
                {"kind": "Status", "apiVersion": "v1", "status": "Success"},
            ],
            "anchored items": f"kind: List\nitems: &all {json.dumps(TWO)}",
            "alias across items": "kind: List\nitems:\n"
            f"- {{kind: Pod, spec: &spec {json.dumps(pod_spec())}}}\n"
            "- {kind: Service, spec: {}}\n- {kind: Pod, spec: *spec}\n",
            "other kinds": [*TWO, {"kind": "Menu", "items": [1, {"a": 2}], "spec": 3}],
        }.items():
            with self.subTest(shape):
                self.assertEqual(self.pods(given)["total"]["requests"], {"cpu": "200m"})

    def test_joined_files_with_byte_order_marks(self):
        first, second = (json.dumps(made) for made in TWO)
        other = PLAIN.replace("name: pod", "name: other")
        for files in [
            (PLAIN, f"---\n{other}"),
            (f"{PLAIN}---\n", "", other),
            (PLAIN, f"# note\n---\n{second}"),
            (f"{first}\r\n", second),
            (first, second),
            (first, f"---\n{other}"),
            *((f"{PLAIN}#".ljust(65_526 + i, "x") + "\n", f"---\n{other}") for i in range(8)),
        ]:
            for encoding in "utf-8-sig", "utf-16":
                with self.subTest(files=[file[:20] for file in files], encoding=encoding):
                    given = b"".join(file.encode(encoding) for file in files)
                    self.assertEqual(self.pods(given)["total"]["requests"], {"cpu": "200m"})

    def test_joined_files_keep_their_columns(self):
        given = f"\ufeff{PLAIN}---\n\ufeffkind: []\n"
        self.assertIn("<stdin>:9:7: kind must be text", self.refusal("pods", "-", given=given))

    def test_joined_files_that_cannot_be_read_name_the_mark(self):
        for given in f"{PLAIN}a: b\ufeff{PLAIN}", PLAIN.encode() + PLAIN.encode("utf-16"):
            self.assertRegex(self.refusal("pods", "-", given=given), ":8:.*byte-order mark")

    def test_utf16_keeps_every_character_across_reads(self):
        name = "a\u00e9\u20ac\U0001f600" * 40_000
        for encoding in "utf-16-le", "utf-16-be":
            text = "\ufeff" + json.dumps(pod(name), ensure_ascii=False)
            self.assertTrue(self.pods(text.encode(encoding))["workloads"][0]["name"] == name)
            for half in "\ud83d", "\ude00":
                given = f"\ufeff# {half}\n{PLAIN}".encode(encoding, "surrogatepass")
                self.assertIn("damaged", self.refusal("pods", "-", given=given))

    def test_surrogate_pairs_across_every_read_boundary(self):
        name = "\U0001f600\\ud83d\\ude00x" * 20_000
        self.assertEqual(self.pods([pod(name)])["workloads"][0]["name"], name)

    def test_json_that_is_not_yaml(self):
        cases = sorted((ROOT / "tests/cases/input").glob("json-*.json"))
        self.assertEqual(len(cases), 5)
        for case in cases:
            with self.subTest(case.name):
                self.assertEqual(self.pods(case.read_bytes())["total"]["requests"], {"cpu": "1"})
        control_characters = (ROOT / "tests/cases/input/c1.json").read_bytes()
        self.assertEqual(self.pods(control_characters)["total"]["pods"], 1)

    def test_single_quotes_have_no_escapes(self):
        given = (ROOT / "tests/cases/input/single-quoted.yaml").read_bytes()
        self.assertEqual(self.pods(given)["workloads"][0]["name"], r"\ud83d\ude00")

    def test_positions_count_characters_wherever_a_read_ends(self):
        """Each bad amount is found again in the text, which spans many reads of 64 KiB."""
        draw = random.Random(1)
        for indent, alphabet, encoding, before in [
            (None, "ab", "utf-8", ""),
            (None, 'a\u00e9\U0001f600"\\', "utf-8", ""),
            (4, "a\u20ac", "utf-8", PLAIN + "--- "),
            ("\t", "a\U0001f600", "utf-16", "# note\n"),
            (None, "a\u00e9", "utf-8", "--- !!seq "),
        ]:
            pods = [
                pod(f"p{i}", pod_spec("1" * draw.randrange(200) + "?", hostname=filler))
                for i in range(6000)
                for filler in ["".join(draw.choices(alphabet, k=draw.randrange(40)))]
            ]
            text = before + json.dumps(pods, indent=indent, ensure_ascii=False)
            expected = [
                (number, match.start() + 1)
                for number, line in enumerate(text.split("\n"), 1)
                for match in re.finditer(r'"1*\?"', line)
            ]
            report, _ = self.run_command(
                "check", "-o", "json", "-", given=text.encode(encoding), status=1
            )
            found = [(each["line"], each["column"]) for each in json.loads(report)["findings"]]
            self.assertTrue(found == expected, (indent, alphabet))

    def test_yaml_after_json_keeps_its_lines(self):
        given = json.dumps(TWO, indent=2) + "\n---\n" + pod_yaml("{requests: [cpu]}")
        line = given.count("\n")
        self.assertIn(f"<stdin>:{line}:27: ", self.refusal("pods", "-", given=given))

    def test_malformed_json_far_into_a_file(self):
        given = "[\n" + f"{json.dumps(thing('Service', 'a'))},\n" * 20_000 + '{"a": 1 "b": 2}]'
        self.assertIn(":20002:9: malformed JSON", self.refusal("pods", "-", given=given))

    def test_characters_that_look_like_spaces_are_named(self):
        lines = pod_yaml("\n      limits:\n        cpu: 1\n        memory: 1Gi").splitlines(True)
        for number, line in enumerate(lines):
            slips = [("no-break space", line.replace(": ", ":\u00a0"))] if line[-2] != " " else []
            if line.startswith("  "):
                slips += [
                    ("tab", "\t" + line.lstrip()),
                    ("no-break space", line.replace("  ", "\u00a0\u00a0")),
                    ("no-break space", line.replace("- ", "-\u00a0")),
                ]
            for cause, changed in slips:
                if changed != line:
                    with self.subTest(changed):
                        given = "".join([*lines[:number], changed, *lines[number + 1 :]])
                        messages = self.refusal("pods", "-", given=given)
                        self.assertRegex(messages, f"<stdin>:{number + 1}:.*{cause}")
        self.assertEqual(self.pods(PLAIN + "note: Attention:\u00a0ici\n")["total"]["pods"], 1)

    def test_a_repeat_among_many_keys(self):
        amounts = ", ".join(f"example.com/r{i}: 1" for i in range(100))
        given = pod_yaml(f"{{limits: {{cpu: 1, {amounts}, cpu: 2}}}}")
        limits = self.pods_with_warning(given, "this cpu is ignored")["total"]["limits"]
        self.assertEqual((limits["cpu"], len(limits)), ("2", 101))

    def test_numbers_are_spelled_as_kubectl_sends_them(self):
        for written, stored in [
            ("1e3", "1k"),
            ("0x10", "16"),
            ("1.5e18", "1500P"),
            ("1.25e2", "125"),
            ("0.1", "100m"),
            ("9223372036854775808", "9223372036854776k"),
            ("1.5e21", "1500e18"),
        ]:
            with self.subTest(written):
                report = self.pods(pod_yaml(f"{{requests: {{cpu: {written}}}}}"))
                self.assertEqual(report["workloads"][0]["requests"], {"cpu": stored})

    def test_merge_keys(self):
        merged = (
            "{limits: &big {cpu: 4, memory: 1Gi}, requests: {<<: [{a: 1}, {a: 2}, *big], cpu: 1}}"
        )
        self.assertEqual(
            self.pods(pod_yaml(merged))["total"]["requests"],
            {"a": "1", "cpu": "1", "memory": "1Gi"},
        )

    def test_what_kubectl_would_drop_draws_a_warning(self):
        for resources, warning, requests in [
            ("{requests: {cpu: 1, cpu: 2}}", "this cpu is ignored", {"cpu": "2"}),
            ("{requests: {cpu: 1, <<: {cpu: 2}}}", "a later << merges in", {"cpu": "2"}),
            ("{requests: {cpu: 1}, requests: {}}", "this requests is ignored", {}),
            ("{request: {cpu: 1}}", "request is not a field", {}),
        ]:
            with self.subTest(resources):
                report = self.pods_with_warning(pod_yaml(resources), warning)
                self.assertEqual(report["total"]["requests"], requests)

    def test_what_is_left_out_draws_a_warning(self):
        custom_job = {**thing("Job", "a", template()), "apiVersion": "batch.example.com/v1"}
        for given, warning in [
            ([pod(), thing("Rollout", "a", template())], "Rollout (no group) is an unknown"),
            ([pod(), custom_job], "Job (batch.example.com) is an unknown kind"),
            ([pod(), {"replicaCount": 1}], "not a Kubernetes object"),
        ]:
            self.assertEqual(self.pods_with_warning(given, warning)["total"]["pods"], 1)
        self.assertEqual(self.pods_with_warning("", "is empty")["workloads"], [])

    def test_amounts_under_the_data_of_a_custom_kind(self):
        fields = {
            "apiVersion": "example.com/v1",
            "kind": "Cache",
            "data": {"resources": {"requests": {"cpu": "2"}}},
        }
        kind = {"apiVersion": "example.com/v1", "kind": "Cache", "resources": "data.resources"}
        for kinds in [kind], json.dumps([kind]), [{"kind": "List", "items": [kind]}]:
            folder = self.folder({"kinds.yaml": kinds})
            for order in itertools.permutations(fields):
                cache = {key: fields[key] for key in order}
                for given in cache, {"apiVersion": "v1", "items": [cache], "kind": "List"}:
                    total = self.pods([given], "--kinds", folder / "kinds.yaml")["total"]
                    self.assertEqual(total["requests"], {"cpu": "2"})

    def test_refusals_give_the_place_and_the_cause(self):
        def deployment(fields):
            return (
                f"kind: Deployment\nspec:\n  {fields}\n  template: {json.dumps(template())[13:-1]}"
            )

        bare_job = without_kind(thing("Job", "a", template()))
        for given, expected in [
            (pod_yaml("{requests: [cpu]}"), "7:27: requests must be a mapping, not a list"),
            (pod_yaml("{limits: {cpu: {a: 1}}}"), "7:31: cpu must be a quantity, not a mapping"),
            (pod_yaml("{limits: {memory: 6GiB}}"), '7:34: memory "6GiB": .*mean 6Gi'),
            (pod_yaml("{limits: {'': 1}}"), "7:30: a resource name must be"),
            (pod_yaml(r'{limits: {"a\0b": 1}}'), "7:34: a resource name must be"),
            (pod_yaml("{{ .Values.resources }}"), "7:17: .*template still to be rendered"),
            (pod_yaml("*absent"), r"7:16: the alias \*absent has no"),
            (pod_yaml("&loop {a: *loop}"), r"7:26: the alias \*loop has no"),
            (pod_yaml("{<<: 1}"), "7:17: the merge key"),
            (pod_yaml("{"), "8:1: malformed YAML"),
            (PLAIN + "\tbad: 1\n", "8:1: malformed YAML"),
            (PLAIN.encode() + b"# caf\xe9 \n", "8:6: not YAML or JSON text in UTF-8"),
            (f"```yaml\n{PLAIN}```", "1:1: .*Markdown fence"),
            (f"// pods\n{json.dumps(TWO, indent=2)}", "1:1: .*// comments"),
            ('{"a": "\x7f\\ud83d\\ude00",\n"b": 1\n"c": 2}', r"3:\d: malformed JSON"),
            (PLAIN + PLAIN, '9:1: a second "kind" in one object; is a --- missing'),
            (PLAIN.replace("kind: Pod\n", ""), "1:1: this object has no kind"),
            (PLAIN.replace("- name", "  name"), "6:5: containers must be a list"),
            (PLAIN + "  - app\n", "8:5: each of containers must be a mapping"),
            (deployment("replicas: '3'"), '3:13: replicas must be .* not the text "3"'),
            (deployment("replicas: -1"), "3:13: replicas must be"),
            (deployment("replicas: 1.5"), "3:13: replicas must be"),
            (deployment("strategy: {rollingUpdate: {maxSurge: '1'}}"), "3:40: maxSurge must be"),
            ("kind: Deployment\nspec: {replicas: 2}", "1:1: Deployment/.* has no containers"),
            ("kind: PodList\nitems: {}", "2:8: items must be a list"),
            ("NAME  READY\nweb   1/1\n", "1:1: a Kubernetes object must be a mapping"),
            ([{"items": [bare_job], "kind": "List"}], "1:16: this object has no kind"),
            ([{"kind": "List", "items": [bare_job]}], "1:32: this object has no kind"),
            (json.dumps({"items": TWO, "kind": "List"})[:-20], r"\d+:\d+: malformed"),
        ]:
            with self.subTest(expected):
                self.assertRegex(self.refusal("pods", "-", given=given), f"<stdin>:{expected}")

    def test_folders(self):
        folder = self.folder(
            {
                "b.YML": [pod("b")],
                "a/deep/a.json": json.dumps(pod("a")),
                "notes.txt": "not: [yaml",
                ".git/x.yaml": "not: [yaml",
                "c.manifest": [pod("c")],
            }
        )
        os.symlink("..", folder / "a/loop")
        os.symlink("b.YML", folder / "link.yaml")
        os.mkfifo(folder / "pipe.yaml")
        words = "pods", "-o", "json", "./", "c.manifest", "b.YML"
        workloads = json.loads(self.output(*words, cwd=folder))["workloads"]
        self.assertEqual(
            [w["file"] for w in workloads], ["./a/deep/a.json", "./b.YML", "c.manifest"]
        )

    def test_one_unreadable_file_stops_the_total(self):
        folder = self.folder({"good.yaml": PLAIN})
        self.assertIn("absent: No such file", self.refusal("pods", ".", "absent", cwd=folder))
        os.symlink("gone", folder / "link.yaml")
        self.assertIn("link.yaml: No such file", self.refusal("pods", folder))
        self.assertIn("needs a file", self.refusal("pods"))


if __name__ == "__main__":
    unittest.main()
