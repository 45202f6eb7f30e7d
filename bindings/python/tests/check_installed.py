"""Run on each installed copy of the package, given its folder, without its optional peers."""

import importlib.metadata
import importlib.util
import sys
from pathlib import Path

import libquantity
from libquantity import Pod, Quantity, parse_column

folder = Path(libquantity.__file__).parent
installed = {path.name for path in folder.iterdir()}
written = {path.name for path in (Path(__file__).parent.parent / "libquantity").glob("*.*")}

assert folder.parent == Path(sys.argv[1]), folder
assert importlib.util.find_spec("pyarrow") is None
assert installed >= written | {"py.typed", "_native.pyi", "_native.abi3.so"}, installed
assert not importlib.metadata.requires("libquantity")
# A bundled library would need its licence beside ours.
assert not (folder.parent / "libquantity.libs").exists()
assert "LICENSE" in {path.name for path in importlib.metadata.files("libquantity")}
assert importlib.metadata.version("libquantity") == libquantity.__version__

assert str(Quantity("7Ei") * 2) == "16140901064495857664"
assert parse_column(["0.5", None], "m").to_list() == [500, None]
assert Pod({"containers": [{"resources": {"limits": {"cpu": 1}}}]}).requests() == {"cpu": 1}
