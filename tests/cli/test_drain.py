"""quantity nodes --drain and --lose."""

import json
import unittest

from harness import ROOT, CommandTest, pod, pod_spec, thing

READY = {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}


def node(name, zone, cpu="2"):
    status = {"allocatable": {"cpu": cpu, "pods": "110"}}
    return thing("Node", name, None, status, labels={"zone": zone}, uid=name)


def running(name, on, cpu="500m", owner="ReplicaSet", **fields):
    app = name.split("-")[0]
    owners = [{"kind": owner, "name": app, "controller": True}] if owner else []
    spec = pod_spec(cpu, nodeName=on, **fields)
    return pod(name, spec, READY, uid=name, labels={"app": app}, ownerReferences=owners)


def budget(app, **fields):
    return thing("PodDisruptionBudget", app, {"selector": {"matchLabels": {"app": app}}, **fields})


NODES = [node("a", "east"), node("b", "east"), node("c", "west")]


class Drain(CommandTest):
    def drain(self, given, *words, status):
        results, _ = self.run_command(
            "nodes", "-o", "json", "-", *words, given=given, status=status
        )
        return json.loads(results)["drain"]

    def text(self, given, *words, status):
        return self.output("nodes", "-", *words, given=given, status=status)

    def test_a_drain_from_which_the_cluster_recovers(self):
        given = [*NODES, running("web-1", "a"), running("logs-1", "a", owner="DaemonSet")]
        moved = {
            "file": "<stdin>",
            "line": 4,
            "kind": "Pod",
            "namespace": "default",
            "name": "web-1",
            "outcome": "moves",
            "node": "a",
            "destination": "b",
            "budget": None,
            "reason": None,
            "unweighed": None,
        }
        self.assertEqual(
            self.drain(given, "--drain", "a", status=0),
            {"empties": True, "recovers": True, "atMost": False, "nodes": ["a"], "pods": [moved]},
        )
        text = self.text(given, "--drain", "a", status=0)
        self.assertRegex(text, "default +web-1 +a +moves to b\n")
        self.assertIn("1 of 1 pod moves. The node empties, and the cluster recovers.\n", text)

    def test_each_outcome(self):
        given = [
            *NODES,
            running("db-1", "a"),
            budget("db", minAvailable=1),
            running("big-1", "b", "1900m"),
            running("bare", "a", owner=None),
            running("web-1", "c"),
        ]
        found = self.drain(given, "--drain", "zone=east", status=1)
        self.assertEqual((found["empties"], found["recovers"]), (False, False))
        self.assertEqual(found["nodes"], ["a", "b"])
        self.assertEqual(
            sorted((each["name"], each["outcome"], each["budget"]) for each in found["pods"]),
            [("bare", "lost", None), ("big-1", "noPlace", None), ("db-1", "blocked", "db")],
        )
        text = self.text(given, "--drain", "a", "--drain", "b", status=1)
        for row in (
            "bare +a +is lost",
            "big-1 +b +finds no place: .*cpu",
            "db-1 +a +is blocked.* db",
        ):
            self.assertRegex(text, row)
        self.assertIn("0 of 3 pods move. The 2 nodes cannot be emptied.\n", text)

    def test_no_budget_stops_a_failure(self):
        given = [*NODES, running("db-1", "a"), budget("db", minAvailable=1)]
        self.assertFalse(self.drain(given, "--drain", "a", status=1)["empties"])
        self.assertTrue(self.drain(given, "--lose", "a", status=0)["recovers"])
        text = self.text(given, "--lose", "a", status=0)
        self.assertIn("The node fails, and the cluster recovers.", text)

    def test_an_empty_node_does_not_mean_recovery(self):
        given = [*NODES, running("bare", "a", owner=None)]
        text = self.text(given, "--drain", "a", status=1)
        self.assertIn("0 of 1 pod moves. The node empties, and the cluster does not recover.", text)

    def test_new_nodes_for_what_finds_no_place(self):
        given = [node("a", "east"), running("web-1", "a")]
        text = self.text(given, "--drain", "a", "--node", "cpu=2", status=1)
        self.assertRegex(text, "(?s)web-1 +a +needs a new node.*\n1 new node is needed")
        given.append(pod("trainer", pod_spec("500m", resourceClaims=[{"name": "gpu"}])))
        text, _ = self.run_command(
            "nodes", "-", "--drain", "a", "--node", "cpu=2", given=given, status=1
        )
        self.assertIn("At least 1 new node is needed", text)

    def test_an_input_without_pods_is_pointed_out(self):
        note = "The input has no pod on any node."
        self.assertIn(note, self.text(NODES, "--drain", "a", status=0))
        self.assertNotIn(note, self.text([*NODES, running("web-1", "b")], "--drain", "a", status=0))

    def test_what_is_not_weighed_is_never_a_plain_yes(self):
        given = [*NODES, running("web-1", "a", resourceClaims=[{"name": "gpu"}])]
        self.assertTrue(self.drain(given, "--drain", "a", status=0)["atMost"])
        text, _ = self.run_command("nodes", "-", "--drain", "a", given=given)
        self.assertRegex(
            text, "(?s)may move to b; not weighed: .*At most 1 of 1 pod moves.*may recover"
        )

    def test_a_choice_of_no_node(self):
        for words in ["--drain", "d"], ["--drain", "a", "--lose", "zone=north"]:
            message = self.refusal("nodes", "-", *words, given=NODES)
            self.assertIn(" ".join(words[-2:]) + ": the input has no such node", message)
        self.assertIn("--drain takes", self.refusal("nodes", "-", "--drain=", given=NODES))

    def test_the_recorded_drains(self):
        lines = (ROOT / "tests/vectors/drains.jsonl").read_text(encoding="utf-8").splitlines()
        self.assertGreaterEqual(len(lines), 80)
        for case in map(json.loads, lines):
            status = 0 if case["recovers"] else 1
            found = self.drain(case["live"], "--drain", case["node"], status=status)
            self.assertEqual((found["empties"], found["recovers"]), (case["empties"], not status))


if __name__ == "__main__":
    unittest.main()
