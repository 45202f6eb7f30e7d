"""Kubernetes resource quantities, computed exactly by the libquantity C library."""

from ._autoscaling import PodReading, desired_replicas
from ._compat import format_quantity, parse_quantity
from ._errors import ParseError, ParseOverflowError
from ._findings import Finding, ObjectError, ObjectTypeError
from ._inventory import Inventory, QuotaNeed
from ._jsonable import jsonable
from ._metrics import Bucket, Metrics, Sample
from ._native import (
    Column,
    Quantity,
    format_column,
    is_in_bytes,
    parse_column,
    parse_float_column,
    scale_percent,
    sum_column,
    validate_name,
)
from ._native import version as _version
from ._nodes import Node, cpu_quota, cpu_shares, cpu_weight, eviction_threshold, node_allocatable
from ._percent import Budget, Rollout, budget_status, rollout_bounds
from ._placement import NodeLoad, Pending, Placement
from ._pod import Pod
from ._pod_parts import Cgroup, Container, Explanation, Resources
from ._policy import Admission, Policy, Quota
from ._resource_list import ResourceList
from ._types import Format, Rounding
from ._workloads import Total, Workload

__version__ = _version

__all__ = [
    "Admission",
    "Bucket",
    "Budget",
    "Cgroup",
    "Column",
    "Container",
    "Explanation",
    "Finding",
    "Format",
    "Inventory",
    "Metrics",
    "Node",
    "NodeLoad",
    "ObjectError",
    "ObjectTypeError",
    "ParseError",
    "ParseOverflowError",
    "Pending",
    "Placement",
    "Pod",
    "PodReading",
    "Policy",
    "Quantity",
    "Quota",
    "QuotaNeed",
    "ResourceList",
    "Resources",
    "Rollout",
    "Rounding",
    "Sample",
    "Total",
    "Workload",
    "budget_status",
    "cpu_quota",
    "cpu_shares",
    "cpu_weight",
    "desired_replicas",
    "eviction_threshold",
    "format_column",
    "format_quantity",
    "is_in_bytes",
    "jsonable",
    "node_allocatable",
    "parse_column",
    "parse_float_column",
    "parse_quantity",
    "rollout_bounds",
    "scale_percent",
    "sum_column",
    "validate_name",
]

# Pickles and tracebacks name these by the package, so that its files are free to change.
for _public in map(globals().get, __all__):
    if isinstance(_public, type) and _public.__module__ != __name__:
        _public.__module__ = __name__
