"""The manual's examples."""

import doctest
import json
import re
import runpy
import subprocess
import sys

import polars
import pytest

import libquantity
from vectors import ROOT

EXAMPLES = ROOT / "docs" / "examples" / "python"
PAGES = {
    str(path.relative_to(ROOT)): path.read_text() for path in sorted(ROOT.glob("docs/**/*.md"))
}
MANUAL = "".join(PAGES.values())
REPORT = """\
namespace,cores,gibibytes,dollars_per_hour
batch,16.0000,64.0000,0.9600
web,1.7500,2.5000,0.0825
idle,0.0000,0.0000,0.0000
"""


@pytest.fixture
def parquet(tmp_path):
    rows = [
        ("web", "500m", "1Gi"),
        ("batch", "16", "65536Mi"),
        ("web", "0.25", "1.5Gi"),
        ("web", "1", None),
        ("idle", None, None),
    ]
    table = polars.DataFrame(rows, ["namespace", "cpu", "memory"], orient="row")
    table.write_parquet(tmp_path / "requests.parquet", row_group_size=2)
    return tmp_path / "requests.parquet"


def output_of(script, parquet):
    command = [sys.executable, EXAMPLES / script, parquet]
    return subprocess.run(
        command, cwd=parquet.parent, check=True, text=True, stdout=subprocess.PIPE
    ).stdout


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if "```pycon" in text])
def test_sessions(page):
    source = PAGES[page].replace("\n```\n", "\n\n")
    test = doctest.DocTestParser().get_doctest(source, {}, page, None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert (failed, attempted > 0) == (0, True)


def test_the_manual_has_sessions():
    assert MANUAL.count("\n>>> ") > 30


def test_every_public_name_is_in_the_manual():
    results = {"Bucket", "Cgroup", "Container", "Explanation", "Quota", "QuotaNeed", "Resources"}
    types = {"Format", "Rounding"}
    assert set(libquantity.__all__) - results - types - set(re.findall(r"\w+", MANUAL)) == set()


def webhook_response(operation, new, old=None, **more):
    review = runpy.run_path(EXAMPLES / "webhook.py")["review"]
    request = {"uid": "7", "operation": operation, "object": new, "oldObject": old, **more}
    return json.loads(json.dumps(review(request)))["response"]


def pod_with(**resources):
    return {"kind": "Pod", "spec": {"containers": [{"name": "app", "resources": resources}]}}


@pytest.mark.parametrize(
    ("resources", "refusal", "warning"),
    [
        ({"limits": {"memory": "1Gi"}}, None, None),
        ({"limits": {"memory": "17Gi"}}, "16Gi", None),
        ({"limits": {"memory": "4Gi"}, "requests": {"memory": "1Gi"}}, "4Gi", None),
        ({}, "limit", None),
        ({"limits": {"memory": "512m"}}, None, "512Mi"),
        ({"limits": {"memory": "1GB"}}, "1Gi", None),
    ],
)
def test_webhook_on_new_pods(resources, refusal, warning):
    response = webhook_response("CREATE", pod_with(**resources))
    assert (response["uid"], response["allowed"]) == ("7", refusal is None)
    assert refusal is None or refusal in response["status"]["message"]
    assert [warning in text for text in response["warnings"]] == [True] * bool(warning)


def test_webhook_on_a_pod_that_is_older_than_its_rule():
    old, larger = (pod_with(limits={"memory": memory}) for memory in ("32Gi", "33Gi"))
    assert webhook_response("UPDATE", {**old, "metadata": {"finalizers": []}}, old)["allowed"]
    assert webhook_response("DELETE", None, old)["allowed"]
    assert not webhook_response("UPDATE", larger, old, subResource="resize")["allowed"]


def test_excerpts_come_from_the_examples():
    sources = "".join(path.read_text() for path in EXAMPLES.glob("*.py"))
    lines = {line.strip() for line in sources.splitlines()}
    pages = "".join(text for text in PAGES.values() if "examples/python/" in text)
    excerpts = re.findall(r"```python\n(.*?)```", pages, re.DOTALL)
    assert excerpts
    assert {line.strip() for line in "".join(excerpts).splitlines()} <= lines


def test_cost_report(parquet):
    assert output_of("cost_report.py", parquet) == REPORT
    assert REPORT in MANUAL


@pytest.mark.spark
def test_cost_report_under_spark(parquet, monkeypatch):
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    monkeypatch.setenv(
        "PYSPARK_SUBMIT_ARGS", "--master local[2] --conf spark.ui.enabled=false pyspark-shell"
    )
    assert output_of("cost_report_spark.py", parquet) == REPORT
