"""Describes the ABI of a source tree, and compares it with the baseline in abi/.

Run as a program (`./dev packaging --renew-abi`), it makes the present ABI the baseline.
"""

import re
import shutil

from support import HERE, ROOT, attempt, declarations, empty_folder, headers, including_all, run

BASELINE = HERE / "abi"


class Library:
    """A copy of the library's sources, built with debugging information."""

    def __init__(self):
        self.folder = empty_folder("abi")
        self.source = self.folder / "source"
        for name in "include", "packaging", "src":
            shutil.copytree(ROOT / name, self.source / name)
        for name in "meson.build", "meson_options.txt":
            shutil.copy(ROOT / name, self.source)
        for name in "tests", "fuzz":
            (self.source / name).mkdir()
            (self.source / name / "meson.build").touch()
        self.rename_private_headers()
        options = "--buildtype=debug", "-Dcommand=false"
        run("meson", "setup", "build", "source", *options, cwd=self.folder)

    def rename_private_headers(self):
        """abidw takes a type for public if its file has a public header's name, in any folder."""
        for name in headers(self.source / "include"):
            for header in list(self.source.glob(f"src/**/{name}")):
                header.rename(header.with_name(f"private_{name}"))
                header.write_text(f'#include "private_{name}"\n')

    def describe(self):
        """Writes the functions and types to libquantity.abi, and the rest to constants.txt."""
        run("ninja", "-C", "build", cwd=self.folder)
        run(
            "abidw",
            *("--headers-dir", "source/include", "--drop-private-types"),
            "--exported-interfaces-only",
            "--drop-undefined-syms",
            "--no-architecture",
            "--no-elf-needed",
            "--no-corpus-path",
            "--no-comp-dir-path",
            "--no-show-locs",
            "--short-locs",
            "--no-parameter-names",
            *("--type-id-style", "hash"),
            *("--out-file", "libquantity.abi"),
            "build/src/libquantity.so",
            cwd=self.folder,
        )
        (self.folder / "constants.txt").write_text(self.constants())

    def constants(self):
        """Enumerations cross as integers, so no function leads abidw to their values."""
        include = self.source / "include"
        names = sorted(set(re.findall(r"\bQTY_\w+", declarations(include))))
        prints = "".join(f'printf("{name} %d\\n", {name});\n' for name in names)
        source = f"{including_all(include)}#include <stdio.h>\nint main(void) {{\n{prints}}}\n"
        run("cc", f"-I{include}", "-o", self.folder / "constants", "-xc", "-", input=source)
        return run(self.folder / "constants")

    def breaks(self):
        """A report of what would break a program built against the baseline; "" if nothing."""
        self.describe()
        descriptions = (folder / "libquantity.abi" for folder in (BASELINE, self.folder))
        command = "abidiff", "--no-default-suppression", "--no-added-syms", *descriptions
        result = attempt(*command)
        report = f"abidiff:\n{result.stdout}{result.stderr}" if result.returncode != 0 else ""

        present = (self.folder / "constants.txt").read_text().splitlines()
        for line in (BASELINE / "constants.txt").read_text().splitlines():
            if line not in present:
                report += f"constant changed or removed: {line}\n"
        return report


if __name__ == "__main__":
    library = Library()
    library.describe()
    for name in "libquantity.abi", "constants.txt":
        shutil.copy(library.folder / name, BASELINE)
