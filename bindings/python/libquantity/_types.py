"""The strings that options take and results give."""

from typing import Literal

Format = Literal["DecimalSI", "BinarySI", "DecimalExponent"]
Rounding = Literal["up", "down", "floor", "ceiling", "half-up", "half-down", "half-even", "exact"]
Absent = Literal["zero", "unlimited"]
Qos = Literal["BestEffort", "Burstable", "Guaranteed"]
TargetKind = Literal["utilization", "average-value", "value", "value-per-replica"]

# These are in the order of the C library's enumerations, whose values never change.
ContainerKind = Literal["app", "init", "sidecar"]
Severity = Literal["warning", "error", "fatal"]
Source = Literal["none", "steady-state", "init-container", "pod-level"]
Verdict = Literal["admitted", "invalid", "limit-range", "quota"]
