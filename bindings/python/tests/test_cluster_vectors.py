"""What real control planes did with whole sets of objects, through the binding."""

import csv

import pytest
import yaml

import vectors
from libquantity import Inventory, ResourceList

CASES = vectors.ROOT / "tests" / "cases"


def files(pattern):
    names = sorted(path.name for path in vectors.FOLDER.glob(pattern))
    assert names, pattern
    return names


def test_a_watch():
    steps = vectors.cases("watch.jsonl")
    inventory = Inventory()
    for step in steps:
        for event in step["events"]:
            inventory.add(event)
        for namespace, used in step["used"].items():
            metadata = {"name": "all", "namespace": namespace}
            hard = dict.fromkeys(used, "1P")
            inventory.add({"kind": "ResourceQuota", "metadata": metadata, "spec": {"hard": hard}})
            assert inventory.quota(namespace, "all").needed == ResourceList(used)
        pods = {name: 110 - inventory.node(name).available.pods for name in inventory.node_names}
        assert ResourceList(pods).without_zeros() == ResourceList(step["pods"]).without_zeros()


@pytest.mark.parametrize("name", files("rollouts*.jsonl"))
def test_rollouts(name):
    for case in vectors.cases(name):
        errors = Inventory([*case["live"], case["new"]]).report_check()["findings"]
        assert (not errors) == case["completes"], case
        # A version that can never fit its quota is told so, in place of where it would stop.
        codes = {error["code"] for error in errors}
        assert not codes or codes & {"quota/stuck-rollout", "node/stuck-rollout", "quota/exceeded"}


@pytest.mark.parametrize("name", files("placements*.jsonl"))
def test_placements(name):
    for case in vectors.cases(name):
        inventory = Inventory([*case["live"], case["new"]])
        rows = inventory.report_nodes()["pending"]
        assert sum(row["placed"] for row in rows) == case["placed"], case
        assert sum(row.placed for row in inventory.place().pending) == case["placed"], case


@pytest.mark.parametrize("name", files("drains*.jsonl"))
def test_drains(name):
    for case in vectors.cases(name):
        drain = Inventory(case["live"]).report_nodes(drain=case["node"])["drain"]
        assert (drain["empties"], drain["recovers"]) == (case["empties"], case["recovers"]), case


def update_cases():
    with (CASES / "expected.tsv").open(newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if "updates/" in row["file"]]
    assert rows
    return rows


@pytest.mark.parametrize("row", update_cases(), ids=lambda row: row["file"])
def test_updates(row):
    command, *options = row["arguments"].split()
    release = options[-1] if "--kubernetes" in options else None
    objects = yaml.safe_load_all((CASES / row["file"]).read_text())
    report = getattr(Inventory(objects, release=release), f"report_{command}")(
        strict="--strict" in options
    )
    shown = {f"placed={sum(pending['placed'] for pending in report.get('pending', ()))}"}
    for finding in report["findings"] + report["warnings"]:
        shown |= {finding["code"], finding["code"].partition("/")[0]}

    assert report["passes"] == (row["status"] == "0")
    for expected in set(row["shows"].split()) - {"-"}:
        assert (expected.removeprefix("-") in shown) != expected.startswith("-"), shown
