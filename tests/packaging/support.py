"""What the packaging tests share. `./dev packaging` installs the library and runs them."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = Path(os.environ["QUANTITY_BUILD_DIR"])
PREFIX = WORK / "prefix"

WARNINGS = ("-Wall", "-Wextra", "-Wpedantic", "-Werror")


def run(*command, **options):
    """Gives the standard output of a command that must succeed."""
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    if result.returncode != 0:
        shown = shlex.join(map(str, command))
        raise AssertionError(f"{shown}: status {result.returncode}\n{result.stdout}{result.stderr}")
    return result.stdout


def empty_folder(name):
    folder = WORK / "packaging" / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def using(prefix):
    """The environment of someone who has installed the library under `prefix`."""
    lib = prefix / "lib"
    return {**os.environ, "PKG_CONFIG_PATH": str(lib / "pkgconfig"), "LD_LIBRARY_PATH": str(lib)}


def pkg_config(*options, prefix=PREFIX):
    return shlex.split(run("pkg-config", *options, "quantity", env=using(prefix)))


def dynamic_entries(binary, tag):
    return set(re.findall(rf"(?m)^\s+{tag}\s+(\S+)", run("objdump", "--private-headers", binary)))


def headers(include):
    return sorted(path.name for path in (include / "quantity").glob("*.h"))


def including_all(include):
    return "".join(f"#include <quantity/{name}>\n" for name in headers(include))


def declarations(include):
    """Every public header, as the compiler sees it."""
    return run("cc", "-E", "-P", f"-I{include}", "-xc", "-", input=including_all(include))


def functions(include):
    without_callbacks = re.sub(r"typedef[^;]*;", "", declarations(include))
    return set(re.findall(r"\b(qty_\w+)\s*\(", without_callbacks))
