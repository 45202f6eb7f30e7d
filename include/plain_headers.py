#!/usr/bin/env python3
"""Copies the C headers into a folder without the export macro, which only the library's own build
needs. Installed headers must stay readable by a parser that has no preprocessor, such as cffi's."""

import re
import sys
from pathlib import Path

MACRO = "QTY_API "


def plain(header: str) -> str:
    def unmarked(declaration: re.Match[str]) -> str:
        return declaration[1].replace("\n" + " " * len(MACRO), "\n")

    header = re.sub(r"(?ms)^/\* QTY_API marks .*?^#endif\n\n", "", header)
    return re.sub(rf"(?m)^{MACRO}([^;]*;)", unmarked, header)


if __name__ == "__main__":
    folder, *sources = map(Path, sys.argv[1:])
    for source in sources:
        (folder / source.name).write_text(plain(source.read_text("utf-8")), "utf-8")
