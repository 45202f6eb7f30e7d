"""What the packaging tests share. `./dev packaging` installs the library and runs them."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = Path(os.environ["QUANTITY_BUILD_DIR"])
PREFIX = WORK / "prefix"
SCRATCH = tempfile.TemporaryDirectory()

VERSION = re.search(r"version: '(.*?)'", (ROOT / "meson.build").read_text())[1]
WARNINGS = ("-Wall", "-Wextra", "-Wpedantic", "-Werror")
# A sum, then the version as the call and the macros give it.
CONSUMER_OUTPUT = f"16140901064495857664\n{VERSION} {VERSION} {VERSION}\n"

slow = unittest.skipUnless(os.environ.get("QUANTITY_SLOW_TESTS"), "`./dev release` runs it")


def attempt(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def run(*command, **options):
    """Gives the standard output of a command that must succeed."""
    result = attempt(*command, **options)
    if result.returncode != 0:
        shown = shlex.join(map(str, command))
        raise AssertionError(f"{shown}: status {result.returncode}\n{result.stdout}{result.stderr}")
    return result.stdout


def empty_folder(name):
    """It is outside the checkout."""
    folder = Path(SCRATCH.name, name)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def copy_source(folder):
    """Copies the project, without what was built in it."""
    built = shutil.ignore_patterns(".git", "build", "build-*", "dist", "node_modules", "target")
    return shutil.copytree(ROOT, folder, symlinks=True, ignore=built)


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
