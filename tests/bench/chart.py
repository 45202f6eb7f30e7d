"""Draws the rows against Go, from the table on standard input, as an SVG bar chart."""

import csv
import math
import sys

from compare import all_rows

LEFT, WIDTH, TOP, ROW = 200, 480, 56, 20
DECADES = 3
COLOURS = {"manifest": "#2f6fb3", "metrics": "#2e8b6b", "fraction": "#c27a1a"}


def x_of(ratio):
    return LEFT + WIDTH * min(max(math.log10(ratio), 0), DECADES) / DECADES


def text(x, y, content, anchor="start"):
    return f'<text x="{x:.0f}" y="{y}" text-anchor="{anchor}">{content}</text>'


def axis(bottom):
    for ratio in (10**decade for decade in range(DECADES + 1)):
        yield f'<path d="M{x_of(ratio):.0f} {TOP - 6}V{bottom}" stroke="#ccc"/>'
        yield text(x_of(ratio), TOP - 12, f"{ratio}x", "middle")


def bar(y, row):
    ratio, colour = float(row["ratio"]), COLOURS.get(row["corpus"], "#777")
    yield text(LEFT - 8, y + 12, f"{row['operation']}, {row['corpus']}", "end")
    yield f'<path d="M{LEFT} {y + 8}H{x_of(ratio):.0f}" stroke="{colour}" stroke-width="14"/>'
    yield text(x_of(ratio) + 6, y + 12, f"{ratio:.1f}x")


def chart(rows):
    bottom = TOP + ROW * len(rows)
    size = f'width="{LEFT + WIDTH + 60}" height="{bottom + 10}"'
    yield f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    yield f'<rect {size} fill="white"/>'
    yield text(LEFT, 20, "Times as fast as Go, on a logarithmic scale")
    yield from axis(bottom)
    for index, row in enumerate(rows):
        yield from bar(TOP + ROW * index, row)
    yield "</svg>"


if __name__ == "__main__":
    table = csv.DictReader(sys.stdin, delimiter="\t")
    against_go = {row.name for row in all_rows() if row.peer == "go"}
    print(*chart([row for row in table if row["operation"] in against_go]), sep="\n")
