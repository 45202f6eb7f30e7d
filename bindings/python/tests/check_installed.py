"""Run on each installed copy of the package, with only the standard library beside it."""

import importlib.metadata
import importlib.util
from pathlib import Path

import libquantity
from libquantity import Pod, Quantity, parse_column

folder = Path(libquantity.__file__).parent
installed = {path.name for path in folder.iterdir()}
written = {path.name for path in (Path(__file__).parent.parent / "libquantity").glob("*.*")}

assert folder.parent.parent == Path.cwd(), folder
assert importlib.util.find_spec("pyarrow") is None
assert installed >= written | {"py.typed", "_native.pyi", "_native.abi3.so"}, installed
assert not importlib.metadata.requires("libquantity")
assert importlib.metadata.version("libquantity") == libquantity.__version__

assert str(Quantity("7Ei") * 2) == "16140901064495857664"
assert parse_column(["0.5", None], "m").to_list() == [500, None]
assert Pod({"containers": [{"resources": {"limits": {"cpu": 1}}}]}).requests() == {"cpu": 1}
