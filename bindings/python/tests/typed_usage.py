"""What mypy must infer for a user of the package, and what it must refuse. Never run."""

from decimal import Decimal

import polars
from typing_extensions import assert_type

from libquantity import Column, Inventory, Pod, Quantity, ResourceList, parse_column, sum_column

q = Quantity("1Gi")
amounts = ResourceList({"cpu": 1, "memory": "1Gi"}, pods=3)

assert_type(q / q, float)
assert_type(q / 2, Quantity)
assert_type(Decimal(2) * q, Quantity)
assert_type(sum([q], Quantity()), Quantity)
assert_type(sorted([q]), list[Quantity])
assert_type(amounts["cpu"], Quantity)
assert_type(sum([amounts], ResourceList()), ResourceList)
assert_type(Pod({}).requests() * 3, ResourceList)
assert_type(parse_column(polars.Series(["1"]), "m"), Column[int])
assert_type(sum_column(["1", None]), Quantity)
assert_type(Pod({}).scale(cpu="80%").demand(), ResourceList)
assert_type(Inventory().quota("shop", "team").used, ResourceList | None)
assert_type(Inventory().report_nodes(drain="n1")["drain"]["recovers"], bool)

q * q  # type: ignore[operator]
q + "1Gi"  # type: ignore[operator]
q.to_int(rounding="nearest")  # type: ignore[arg-type]
