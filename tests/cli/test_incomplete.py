"""An input that shows itself to be incomplete never gives a total."""

import json
import re
import unittest

from harness import ROOT, CommandTest, pod, pod_spec

CASES = ROOT / "tests/cases/input"

ITEM = """- apiVersion: v1
  kind: Pod
  metadata:
    name: {}
  spec:
    containers:
    - name: app
      resources:
        requests:
          cpu: 250m
"""
LIST = "apiVersion: v1\nitems:\n" + "".join(map(ITEM.format, "abc")) + "kind: List"


def page(names, kind="PodList", **metadata):
    items = [pod(name) for name in names]
    return {"kind": kind, "metadata": {"resourceVersion": "7", **metadata}, "items": items}


FIRST = page("ab", remainingItemCount=3, **{"continue": "x"})
MIDDLE = page("cd", remainingItemCount=1, **{"continue": "y"})
LAST = page("e", **{"continue": ""})


class Incomplete(CommandTest):
    def test_every_cut_of_a_yaml_list(self):
        self.assertEqual(self.pods(LIST)["total"]["requests"], {"cpu": "750m"})
        for length in range(1, len(LIST)):
            with self.subTest(LIST[:length][-30:]):
                messages = self.refusal("pods", "-", given=LIST[:length])
                self.assertRegex(messages, "cut off|malformed YAML|must be a mapping")

    def test_every_cut_of_a_json_list(self):
        text = json.dumps({"items": [pod("a")], "kind": "List", "n": 10}, indent=1)
        for length in range(1, len(text)):
            with self.subTest(text[:length][-30:]):
                self.assertIn("cut off", self.refusal("pods", "-", given=text[:length]))

    def test_a_cut_is_named_by_each_command(self):
        for command in "pods", "check", "top":
            messages = self.refusal(command, "-", given=LIST[: LIST.rindex("0m")])
            self.assertIn("<stdin>:1:1: this list is cut off", messages)

    def test_utf16_cut_within_a_character(self):
        self.assertIn("cut off", self.refusal("pods", "-", given=LIST.encode("utf-16")[:-1]))

    def test_a_chart_is_no_cut_list(self):
        given = f"apiVersion: v2\nname: shop\n---\n{LIST}"
        self.assertEqual(self.pods_with_warning(given, "not a Kubernetes")["total"]["pods"], 3)

    def test_pages_without_the_last(self):
        self.assertIn("metadata.continue", self.refusal("pods", CASES / "paged.json"))
        for given in [
            [FIRST, MIDDLE],
            [FIRST, page("", "ServiceList")],
            [FIRST, page("e", resourceVersion="8")],
            [{"kind": "List", "items": [FIRST]}],
        ]:
            self.assertIn("last page is not in the input", self.refusal("pods", "-", given=given))

    def test_pages_in_any_order_and_any_file(self):
        self.assertEqual(self.pods([LAST, FIRST, MIDDLE])["total"]["pods"], 5)
        folder = self.folder({"1.json": [FIRST], "2.json": [MIDDLE], "3.json": [LAST]})
        self.assertEqual(json.loads(self.output("pods", "-o", "json", folder))["total"]["pods"], 5)

    def test_a_gap_between_pages_draws_a_warning(self):
        self.pods_with_warning([FIRST, LAST], "the page after this one is missing")

    def test_what_the_server_sends_in_place_of_objects(self):
        for name, cause in [
            ("status.json", 'pods "none" not found'),
            ("watch.json", "Timeout: Too large resource version: 397, current: 361"),
            ("table.json", "a Table holds no resources"),
        ]:
            for command in "pods", "check", "top":
                self.assertIn(cause, self.refusal(command, CASES / name, "-", given=[pod()]))
        names = {**page("", "PartialObjectMetadataList"), "apiVersion": "meta.k8s.io/v1"}
        names["items"] = [{"metadata": {"name": "a"}}]
        self.assertIn("holds no resources", self.refusal("pods", "-", given=[names]))

    def test_a_watch_is_followed(self):
        given = [
            {"type": change, "object": pod(name, pod_spec(cpu), uid=name)}
            for change, name, cpu in [
                ("ADDED", "a", "1"),
                ("ADDED", "b", "2"),
                ("MODIFIED", "a", "4"),
                ("DELETED", "b", "2"),
            ]
        ]
        self.assertEqual(self.pods(given)["total"]["requests"], {"cpu": "4"})

    def test_an_empty_list_is_nothing_to_check(self):
        for given in "[]", "kind: List\nitems: []", "kind: PodList\nitems:":
            self.assertIn("nothing to check", "".join(self.run_command("check", "-", given=given)))

    def test_each_empty_operand_draws_a_warning(self):
        files = {"pod.yaml": [pod()], "none.yaml": "", "notes.yaml": "# a\n---\n", "dir/a.txt": "a"}
        folder = self.folder({**files, "some/empty.yaml": "", "some/b.yaml": [pod("b")]})
        words = "pod.yaml", "none.yaml", "notes.yaml", "dir", "some", "pod.yaml", "-"
        _, messages = self.run_command("pods", *words, cwd=folder)
        warned = re.findall(r"quantity: (.*): warning: .*\[slip/empty-input\]", messages)
        self.assertEqual(warned, ["none.yaml", "notes.yaml", "dir", "<stdin>"])


if __name__ == "__main__":
    unittest.main()
