"""Joins the sources of Quantity, ResourceList and percentages into quantity.c and quantity.h."""

import re
import sys
from pathlib import Path

from plain_headers import plain

ROOT = Path(__file__).resolve().parents[1]
HEADERS = "quantity/quantity.h", "quantity/dec.h", "quantity/percent.h"
SOURCES = "number/*.c", "quantity/*.c", "list/*.c", "kube/percent.c"

NOTICE = """\
/* libquantity: Kubernetes resource quantities, lists of them, and percentages.
 * Made by `./dev amalgamate`; make any change in the library's own sources.
 * SPDX-License-Identifier: Apache-2.0
 */
"""
PROLOGUE = """\
#include "quantity.h"

#undef QTY_NO_GMP
#define QTY_NO_GMP

/* These would tell only of the private headers, which every file now sees. */
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wunused-function"
"""

INCLUDE = re.compile(r'(?m)^#include (?:"(.+)"|<(quantity/.+)>)\n')
# The layout that clang-format gives is what makes these enough.
FILE_SCOPE_NAME = re.compile(r"(?m)^(?:static [^(=\[;{]*?\b|\} \**)(\w+)(?=[(\[;]| =)")
FILE_SCOPE_ENUM = re.compile(r"(?m)^(?:typedef )?enum \w* ?\{([^}]*)\}")
COMMENT_OR_LITERAL = r"""/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""


def with_includes(text: str, included: set[str]) -> str:
    """Puts each of the library's headers in the place where it is first included."""

    def contents(line: re.Match[str]) -> str:
        name = line[1] or line[2]
        if name in included:
            return ""
        included.add(name)
        header = ROOT / ("src" if line[1] else "include") / name
        return with_includes(plain(header.read_text("utf-8")), included) + "\n"

    return INCLUDE.sub(contents, text)


def private_names(source: str) -> set[str]:
    code = re.sub(COMMENT_OR_LITERAL, "", source, flags=re.DOTALL)
    enumerators = ",".join(FILE_SCOPE_ENUM.findall(code))
    return {*FILE_SCOPE_NAME.findall(code), *re.findall(r"(?:^|,)\s*(\w+)", enumerators)}


def renamed(source: str, names: set[str], prefix: str) -> str:
    """Gives the names a prefix, but not where they are members."""
    return re.sub(
        rf"{COMMENT_OR_LITERAL}|(?:\.|->)\w+|\w+",
        lambda token: prefix + token[0] if token[0] in names else token[0],
        source,
        flags=re.DOTALL,
    )


def joined_sources(included: set[str]) -> str:
    """Keeps apart what each file had to itself: its static names, and its macros."""
    paths = [path for pattern in SOURCES for path in sorted(ROOT.glob(f"src/{pattern}"))]
    folders = {path.parent for path in paths}
    headers = [path.read_text("utf-8") for folder in folders for path in folder.glob("*.h")]
    taken = {name for header in headers for name in private_names(header)}
    parts = []
    for path in paths:
        if path.name == "limbs_gmp.c":
            continue
        source = path.read_text("utf-8")
        names = private_names(source)
        parts.append(f"\n/* ======== {path.relative_to(ROOT).as_posix()} ======== */\n\n")
        parts.append(with_includes(renamed(source, names & taken, f"{path.stem}_"), included))
        parts += (f"#undef {name}\n" for name in re.findall(r"(?m)^#define (\w+)", source))
        taken |= names
    return "".join(parts)


def main(folder: Path) -> None:
    included: set[str] = set()
    header = with_includes("".join(f"#include <{name}>\n" for name in HEADERS), included)
    source = PROLOGUE + joined_sources(included)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "quantity.h").write_text(f"{NOTICE}\n{header.rstrip()}\n", "utf-8")
    (folder / "quantity.c").write_text(NOTICE + source, "utf-8")


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except OSError as error:
        sys.exit(f"dev: {error}")
