"""Every function of the C headers is called by the extension, has an equivalent, or is left out."""

import re
import subprocess
from decimal import Decimal

import pytest

import libquantity
from libquantity import Pod, Quantity, ResourceList, _native
from vectors import ROOT

NATIVE = ROOT / "bindings" / "python" / "native"
Q, LIST = Quantity("1536Mi"), ResourceList("cpu=1,memory=2,storage=3,ephemeral-storage=4,pods=5")
POD = Pod({"spec": {"containers": [{"resources": {"requests": LIST}}], "overhead": LIST}})
NODE = {"kind": "Node", "metadata": {"name": "n"}, "status": {"allocatable": LIST}}

# These serve a parser that holds only part of a document. Python is given whole objects.
LEFT_OUT = {"qty_member_part", "qty_item_is_ready", "qty_document_is_cut_off"}

# Each of these is a shorthand in C for what Python reaches through another call.
EQUIVALENTS = {
    "qty_from_milli": lambda: Quantity(1500) / 1000 == Quantity("1500m"),
    "qty_canonicalize": lambda: str(Q) == "1536Mi",
    "qty_value": lambda: Quantity("1m").value == 1,
    "qty_milli_value": lambda: Quantity("1n").milli_value == 1,
    "qty_hash": lambda: hash(Q) == hash(Quantity("1.5Gi")),
    "qty_min qty_max": lambda: (min(Q, -Q), max(Q, -Q)) == (-Q, Q),
    "qty_mul_ratio qty_mul_percent qty_mul_dec": lambda: (
        Q.multiply(Decimal("0.8"), step="1Mi") == Quantity("1229Mi")
    ),
    "qty_fit_count": lambda: Quantity("4Gi") // Q == 2,
    "qty_list_cpu qty_list_memory qty_list_storage qty_list_ephemeral_storage qty_list_pods": (
        lambda: (
            [LIST.cpu, LIST.memory, LIST.storage, LIST.ephemeral_storage, LIST.pods]
            == [1, 2, 3, 4, 5]
        )
    ),
    "qty_list_set_text": lambda: (LIST | {"cpu": "2k"}).cpu == 2000,
    "qty_list_remove qty_list_clear": lambda: "cpu" not in LIST.mask(LIST.keys() - {"cpu"}),
    "qty_list_mul_int64": lambda: (LIST * 3).pods == 15,
    "qty_list_is_zero": lambda: not (LIST - LIST).without_zeros(),
    "qty_list_has_negative": lambda: bool((LIST * -1).negatives()),
    "qty_list_to_json": lambda: libquantity.jsonable(LIST)["cpu"] == "1",
    # A Pod is immutable, and is made by reading all of its lists at once.
    "qty_pod_add_container qty_pod_set_container_list qty_pod_set_list "
    "qty_pod_set_resize_infeasible": lambda: POD.containers[0].requests == POD.overhead == LIST,
    # A drain is a part of the report on nodes.
    "qty_drain_new qty_drain_free qty_drain_add qty_placement_new_drained "
    "qty_placement_drain_outcome qty_placement_drained_pod qty_placement_drained_text": lambda: (
        libquantity.Inventory([NODE]).report_nodes(drain="n")["drain"]["empties"]
    ),
    # Findings and totals are handed over as values.
    "qty_total_clear": lambda: libquantity.Total.of([]).pods == 0,
    "qty_findings_clear": lambda: Pod({"containers": []}).validate() == (),
    # A qty_dec crosses as Python's own Decimal, which has this arithmetic.
    "qty_dec_copy qty_dec_from_unscaled_text qty_dec_to_unscaled_string qty_dec_cmp qty_dec_sign "
    "qty_dec_neg qty_dec_abs qty_dec_add qty_dec_sub qty_dec_round qty_dec_quo_exact": lambda: (
        Quantity(-Q.to_decimal() / 2) == Quantity("-768Mi")
    ),
}


def code_of(paths):
    return re.sub(r"/\*.*?\*/", "", "".join(path.read_text() for path in paths), flags=re.DOTALL)


def test_every_function_is_reached():
    headers = code_of((ROOT / "include" / "quantity").glob("*.h"))
    declared = set(re.findall(r"^QTY_API [^(;]*?(qty_\w+)\(", headers, re.MULTILINE))
    expanded = subprocess.run(
        ["cc", "-E", "-P", "-"],
        input=re.sub(
            r"#include.*", "", code_of(sorted(NATIVE.iterdir(), key=lambda p: p.suffix != ".h"))
        ),
        check=True,
        text=True,
        stdout=subprocess.PIPE,
    ).stdout
    called = set(re.findall(r"qty_\w+", expanded))
    assert len(declared) > 132
    assert declared - called == set(" ".join(EQUIVALENTS).split()) | LEFT_OUT


@pytest.mark.parametrize("names", EQUIVALENTS)
def test_equivalents(names):
    assert EQUIVALENTS[names]()


def test_every_call_of_the_extension_is_used():
    package = "".join(p.read_text() for p in (NATIVE.parent / "libquantity").glob("*.py"))
    names = {name for name in [*vars(_native), *vars(_native.List)] if not name.startswith("_")}
    assert names - set(re.findall(r"\w+", package)) == set()
