"""Builds consumer/ in each way that users do, outside the checkout."""

import json
import shutil
import unittest

from support import (
    CONSUMER_OUTPUT,
    HERE,
    PREFIX,
    VERSION,
    WARNINGS,
    attempt,
    copy_source,
    dynamic_entries,
    empty_folder,
    functions,
    including_all,
    pkg_config,
    run,
    slow,
    using,
)

# Optimising would triple the time, and changes nothing about how the library is found and linked.
QUICK = "--buildtype=plain"


class Consumer(unittest.TestCase):
    def setUp(self):
        self.folder = empty_folder(self.id())
        shutil.copytree(HERE / "consumer", self.folder, dirs_exist_ok=True)

    def build(self, *command, env=None):
        return run(*command, cwd=self.folder, env=env)

    def check(self, program, *, shared, env=None):
        program = self.folder / program
        self.assertEqual(run(program, env=env), CONSUMER_OUTPUT)
        self.assertEqual("libquantity.so.1" in dynamic_entries(program, "NEEDED"), shared)


class PkgConfig(Consumer):
    def test_shared(self):
        self.assertEqual(pkg_config("--modversion"), [VERSION])
        self.build("cc", "-std=c99", *WARNINGS, "main.c", *pkg_config("--cflags", "--libs"))
        self.check("a.out", shared=True, env=using(PREFIX))

    def test_static(self):
        self.build("cc", "-static", "main.c", *pkg_config("--cflags", "--libs", "--static"))
        self.check("a.out", shared=False)

    def test_every_function_links_from_cpp(self):
        include = PREFIX / "include"
        uses = "".join(f"auto use_{name} = {name};\n" for name in functions(include))
        (self.folder / "uses.cpp").write_text(including_all(include) + uses)
        self.build("c++", "uses.cpp", "-xc++", "main.c", *pkg_config("--cflags", "--libs"))
        self.check("a.out", shared=True, env=using(PREFIX))

    def test_from_cmake(self):
        self.build("cmake", "-GNinja", "-S.", "-Bbuild", "-DUSE_PKG_CONFIG=ON", env=using(PREFIX))
        self.build("cmake", "--build", "build")
        self.check("build/consumer", shared=True)


class CMake(Consumer):
    def setUp(self):
        super().setUp()
        self.moved = self.folder / "moved prefix"
        self.configure = "cmake", "-GNinja", "-S.", "-Bbuild", f"-DCMAKE_PREFIX_PATH={self.moved}"

    def build_with(self, *options, prefix=PREFIX):
        shutil.copytree(prefix, self.moved, symlinks=True)
        self.build(*self.configure, *options)
        commands = self.build("cmake", "--build", "build", "--verbose")
        self.assertIn(f"{self.moved}/include", commands)
        self.assertNotIn(str(prefix), commands)

    def test_shared_from_a_moved_prefix(self):
        self.build_with()
        self.check("build/consumer", shared=True)

    def test_static_from_a_moved_prefix(self):
        self.build_with("-Dquantity_USE_STATIC_LIBS=ON")
        self.check("build/consumer", shared=False)

    def test_only_a_version_that_serves_is_taken(self):
        shutil.copytree(PREFIX, self.moved, symlinks=True)
        for wanted in "1.0", f"{VERSION};EXACT", "1.0...<2", f"1.0...{VERSION}":
            self.build(*self.configure, f"-DWANTED={wanted}")
        for wanted in "0.9", "1.99", "2.0", "1.0;EXACT", f"1.0...<{VERSION}":
            refused = attempt(*self.configure, f"-DWANTED={wanted}", cwd=self.folder)
            self.assertIn("not accepted", refused.stderr, wanted)

    @slow
    def test_static_without_gmp_from_a_deeper_libdir(self):
        prefix, triplet = self.folder / "prefix", run("cc", "-print-multiarch").strip()
        options = QUICK, "-Dtests=disabled", "-Dcommand=false", "-Dgmp=disabled"
        places = f"--prefix={prefix}", f"--libdir=lib/{triplet}"
        self.build(
            "meson", "setup", "library", copy_source(self.folder / "tree"), *options, *places
        )
        self.build("meson", "install", "-C", "library")
        self.build_with("-Dquantity_USE_STATIC_LIBS=ON", prefix=prefix)
        self.check("build/consumer", shared=False)


class Meson(Consumer):
    def test_a_subproject_builds_only_the_library_and_installs_nothing(self):
        copy_source(self.folder / "subprojects/libquantity")
        options = "--wrap-mode=forcefallback", QUICK, f"--prefix={self.folder}/prefix"
        self.build("meson", "setup", "build", *options)
        targets = json.loads(self.build("meson", "introspect", "--targets", "build"))
        self.assertEqual(
            sorted((target["name"], target["type"]) for target in targets),
            [("consumer", "executable"), ("quantity", "static library")],
        )
        self.build("meson", "install", "-C", "build")
        installed = [path for path in (self.folder / "prefix").rglob("*") if not path.is_dir()]
        self.assertEqual(installed, [self.folder / "prefix/bin/consumer"])
        self.check("prefix/bin/consumer", shared=False)

    def test_a_build_names_the_package_that_the_command_lacks(self):
        found = self.folder / "pkgconfig"
        found.mkdir()
        shutil.copy(run("pkg-config", "--path", "yaml-0.1").strip(), found)
        hidden = {**using(found), "PKG_CONFIG_LIBDIR": str(found)}
        source = copy_source(self.folder / "tree")
        output = self.build("meson", "setup", "build", source, "-Dtests=disabled", env=hidden)
        self.assertRegex(output, r"(?m)will not read manifests.*: libyajl-dev$")
