"""Prints what each namespace's requests cost, from a Parquet file of namespace, cpu and memory.

Usage: python cost_report.py requests.parquet
"""

import sys

import polars as pl

from libquantity import parse_column

DOLLARS_PER_CORE_HOUR = 0.04
DOLLARS_PER_GIBIBYTE_HOUR = 0.005


def totals(requests: pl.DataFrame) -> pl.DataFrame:
    """Each namespace's millicores and bytes. Totals of parts of the data add up to the whole."""
    amounts = requests.select(
        "namespace",
        millicores=pl.Series(parse_column(requests["cpu"], "m")),
        bytes=pl.Series(parse_column(requests["memory"])),
    )
    return amounts.group_by("namespace").sum()


def report(used: pl.DataFrame) -> str:
    """CSV, with the dearest namespace first."""
    cores, gibibytes = pl.col("millicores") / 1000, pl.col("bytes") / 2**30
    cost = cores * DOLLARS_PER_CORE_HOUR + gibibytes * DOLLARS_PER_GIBIBYTE_HOUR
    table = used.select("namespace", cores=cores, gibibytes=gibibytes, dollars_per_hour=cost)
    return table.sort("dollars_per_hour", descending=True).write_csv(float_precision=4)


if __name__ == "__main__":
    print(report(totals(pl.read_parquet(sys.argv[1]))), end="")
