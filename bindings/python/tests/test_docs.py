"""The manual's examples."""

import doctest
import re
import subprocess
import sys

import polars
import pytest

from vectors import ROOT

EXAMPLES = ROOT / "docs" / "examples" / "python"
MANUAL = (ROOT / "docs" / "python.md").read_text()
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


def test_sessions():
    source = MANUAL.replace("\n```\n", "\n\n")
    test = doctest.DocTestParser().get_doctest(source, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert (failed, attempted > 20) == (0, True)


def test_excerpts_come_from_the_examples():
    sources = "".join(path.read_text() for path in EXAMPLES.glob("*.py"))
    lines = {line.strip() for line in sources.splitlines()}
    excerpts = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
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
