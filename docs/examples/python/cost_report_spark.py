"""The same report under Spark. Every worker needs libquantity, Polars and pyarrow.

Usage: spark-submit cost_report_spark.py requests.parquet
"""

import sys
from collections.abc import Iterable, Iterator

import polars as pl
import pyarrow as pa
from pyspark.sql import SparkSession

import cost_report

SCHEMA = pa.schema({"namespace": pa.string(), "millicores": pa.int64(), "bytes": pa.int64()})


def partial_totals(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        yield from cost_report.totals(pl.DataFrame(batch)).to_arrow().cast(SCHEMA).to_batches()


if __name__ == "__main__":
    spark = SparkSession.builder.appName("cost report").getOrCreate()
    spark.sparkContext.addPyFile(cost_report.__file__)
    requests = spark.read.parquet(sys.argv[1])
    parts = requests.mapInArrow(partial_totals, "namespace string, millicores long, bytes long")
    used = parts.groupBy("namespace").sum().toDF(*SCHEMA.names)
    print(cost_report.report(pl.DataFrame(used.toArrow())), end="")
    spark.stop()
