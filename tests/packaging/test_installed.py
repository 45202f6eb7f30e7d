"""What `meson install` gives: the files, the headers and the two binaries."""

import re
import unittest

from support import PREFIX, ROOT, WARNINGS, dynamic_entries, functions, headers, pkg_config, run

INCLUDE = PREFIX / "include"
SHARED = PREFIX / "lib/libquantity.so.1"
STATIC = PREFIX / "lib/libquantity.a"

# Whatever is not named here fails, so nothing that aborts, exits, prints or reads the locale can
# come in unnoticed. A toolchain adds the names in the last two lines.
ALLOWED_IMPORT = re.compile(
    r"""malloc | calloc | realloc | free | qsort | bsearch
      | mem(chr|cmp|cpy|move|set) | bcmp | str(r?chr|n?cmp|cpy|len|c?spn|pbrk|str)
      | __gmp[nz]_(?!out_|inp_|dump)\w+ | __gmp_get_memory_functions
      | __cxa_finalize | __gmon_start__ | _ITM_(de)?registerTMCloneTable
      | __stack_chk_(fail|guard) | __(mem|str)\w+_chk""",
    re.VERBOSE,
)


def symbols(*arguments):
    lines = run("nm", "--portability", *arguments).splitlines()
    return {line.split()[0] for line in lines if line and not line.endswith(":")}


class Files(unittest.TestCase):
    def test_exactly_these_are_installed(self):
        (version,) = pkg_config("--modversion")
        installed = {str(p.relative_to(PREFIX)) for p in PREFIX.rglob("*") if not p.is_dir()}
        self.assertEqual(
            installed,
            {
                "bin/quantity",
                "include/quantity/adapters/cjson.h",
                "include/quantity/quantity.hpp",
                "lib/cmake/quantity/quantity-config.cmake",
                "lib/cmake/quantity/quantity-config-version.cmake",
                "lib/libquantity.a",
                "lib/libquantity.so",
                "lib/libquantity.so.1",
                f"lib/libquantity.so.{version}",
                "lib/pkgconfig/quantity.pc",
                "share/bash-completion/completions/quantity",
                "share/man/man1/quantity.1",
                *(f"include/quantity/{name}" for name in headers(ROOT / "include")),
            },
        )

    def test_the_command_runs(self):
        self.assertEqual(run(PREFIX / "bin/quantity", "canon", "1.5Gi"), "1536Mi\n")

    def test_gmp_is_private(self):
        self.assertNotIn("-lgmp", pkg_config("--libs"))
        self.assertIn("-lgmp", pkg_config("--libs", "--static"))


class Headers(unittest.TestCase):
    def test_each_compiles_alone_and_twice(self):
        for name in *headers(INCLUDE), "adapters/cjson.h":
            for compiler in ("cc", "-xc", "-std=c99"), ("c++", "-xc++", "-std=c++11"):
                with self.subTest(name, compiler=compiler):
                    source = f"#include <quantity/{name}>\n" * 2
                    run(*compiler, *WARNINGS, f"-I{INCLUDE}", "-fsyntax-only", "-", input=source)

    def test_they_include_only_each_other_and_the_integer_types(self):
        for name in headers(INCLUDE):
            text = (INCLUDE / "quantity" / name).read_text()
            for included in re.findall(r"(?m)^#\s*include\s*(\S+)", text):
                self.assertRegex(included, r"^<(stddef|stdint|quantity/\w+)\.h>$")


class Binaries(unittest.TestCase):
    def test_the_exports_are_the_declared_functions(self):
        exported = symbols("--dynamic", "--defined-only", SHARED)
        nodes = {name for name in exported if re.fullmatch(r"QUANTITY_1\.\d+", name)}
        self.assertIn("qty_parse@@QUANTITY_1.0", exported)
        self.assertEqual({name.split("@")[0] for name in exported - nodes}, functions(INCLUDE))

    def test_every_global_in_the_archive_is_prefixed(self):
        defined = symbols("--extern-only", "--defined-only", STATIC)
        self.assertIn("qty_parse", defined)
        self.assertEqual({name for name in defined if not name.startswith("qty_")}, set())

    def test_nothing_is_mutable(self):
        """.data.rel.ro holds constants with addresses in them, and is read-only once loaded."""
        table = run("objdump", "--syms", STATIC)
        self.assertRegex(table, r" O \.rodata")
        writable = r"(?m)^\w+ .{7} (?:\.t?bss|\.t?data(?!\.rel\.ro)|\*COM\*)\S*\t0*[1-9a-f].*"
        self.assertEqual(re.findall(writable, table), [])

    def test_imports_leave_the_host_alone(self):
        imported = {name.split("@")[0] for name in symbols("--dynamic", "--undefined-only", SHARED)}
        self.assertIn("malloc", imported)
        self.assertEqual({name for name in imported if not ALLOWED_IMPORT.fullmatch(name)}, set())

    def test_only_libc_and_gmp_are_needed(self):
        needed = {name.split(".")[0] for name in dynamic_entries(SHARED, "NEEDED")}
        self.assertEqual(needed, {"libc", "libgmp"})

    def test_the_soname(self):
        self.assertEqual(dynamic_entries(SHARED, "SONAME"), {"libquantity.so.1"})
