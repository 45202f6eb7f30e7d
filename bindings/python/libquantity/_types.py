"""The strings that options take and results give."""

from collections.abc import MutableMapping
from typing import Any, Literal

Format = Literal["DecimalSI", "BinarySI", "DecimalExponent"]
Rounding = Literal["up", "down", "floor", "ceiling", "half-up", "half-down", "half-even", "exact"]
Absent = Literal["zero", "unlimited"]
Qos = Literal["BestEffort", "Burstable", "Guaranteed"]
TargetKind = Literal["utilization", "average-value", "value", "value-per-replica"]
Change = Literal["add", "remove", "replace", "define"]

# These are in the order of the C library's enumerations, whose values never change.
ContainerKind = Literal["app", "init", "sidecar"]
Severity = Literal["warning", "error", "fatal"]
Source = Literal["none", "steady-state", "init-container", "pod-level"]
Verdict = Literal["admitted", "invalid", "limit-range", "quota", "forbidden"]

Origins = MutableMapping[int, tuple[Any, Any]]
"""The object and the node to which a finding points, by the number that the library holds."""
