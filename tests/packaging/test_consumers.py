"""Builds consumer/ in each way that users do, from a clone and an archive of the last commit."""

import json
import shutil
import unittest

from support import (
    HERE,
    ROOT,
    WARNINGS,
    dynamic_entries,
    empty_folder,
    functions,
    including_all,
    pkg_config,
    run,
    using,
)

# Optimising would triple the time, and changes nothing about how the library is found and linked.
QUICK = "--buildtype=plain"


def clone(folder):
    run("git", "clone", "--quiet", ROOT, folder / "clone")
    return folder / "clone"


class ConsumerTests:
    @classmethod
    def setUpClass(cls):
        folder = empty_folder(cls.__name__)
        build = folder / "build"
        cls.source = cls.fetch(folder)
        cls.prefix = folder / "prefix"
        options = QUICK, "-Dtests=disabled", "-Dcommand=false", "--libdir=lib"
        run("meson", "setup", build, cls.source, f"--prefix={cls.prefix}", *options)
        run("meson", "install", "-C", build)
        cls.version = json.loads(run("meson", "introspect", "--projectinfo", build))["version"]

    def setUp(self):
        self.folder = empty_folder(self.id())
        shutil.copytree(HERE / "consumer", self.folder, dirs_exist_ok=True)

    def build(self, *command):
        run(*command, cwd=self.folder, env=using(self.prefix))

    def flags(self, *options):
        return pkg_config("--cflags", "--libs", *options, prefix=self.prefix)

    def check(self, program, *, shared, env=None):
        """The program prints a sum, then the version as the call and the macros give it."""
        program = self.folder / program
        versions = " ".join([self.version] * 3)
        self.assertEqual(run(program, env=env), f"16140901064495857664\n{versions}\n")
        self.assertEqual("libquantity.so.1" in dynamic_entries(program, "NEEDED"), shared)

    def test_pkg_config_shared(self):
        self.assertEqual(pkg_config("--modversion", prefix=self.prefix), [self.version])
        self.build("cc", "-std=c99", *WARNINGS, "main.c", *self.flags())
        self.check("a.out", shared=True, env=using(self.prefix))

    def test_pkg_config_static(self):
        self.build("cc", "-static", "main.c", *self.flags("--static"))
        self.check("a.out", shared=False)

    def test_every_function_links_from_cpp(self):
        include = self.prefix / "include"
        uses = "".join(f"auto use_{name} = {name};\n" for name in functions(include))
        (self.folder / "uses.cpp").write_text(including_all(include) + uses)
        self.build("c++", "uses.cpp", "-xc++", "main.c", *self.flags())
        self.check("a.out", shared=True, env=using(self.prefix))

    def test_cmake(self):
        self.build("cmake", "-GNinja", "-S.", "-Bbuild")
        self.build("cmake", "--build", "build")
        self.check("build/consumer", shared=True)

    def test_meson_subproject(self):
        shutil.copytree(self.source, self.folder / "subprojects/libquantity")
        linking = f"--default-library={self.subproject_library}"
        self.build("meson", "setup", "build", "--wrap-mode=forcefallback", QUICK, linking)
        self.build("ninja", "-C", "build", "consumer")
        self.check("build/consumer", shared=self.subproject_library == "shared")


class FromClone(ConsumerTests, unittest.TestCase):
    subproject_library = "shared"
    fetch = staticmethod(clone)


class FromArchive(ConsumerTests, unittest.TestCase):
    subproject_library = "static"

    @staticmethod
    def fetch(folder):
        run("meson", "setup", folder / "dist", clone(folder))
        run("meson", "dist", "-C", folder / "dist", "--no-tests", "--formats=gztar")
        (archive,) = folder.glob("dist/meson-dist/*.tar.gz")
        run("tar", "-xf", archive, "-C", folder)
        shutil.rmtree(folder / "clone")
        return folder / archive.name.removesuffix(".tar.gz")
