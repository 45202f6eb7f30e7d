"""The strings that options take."""

from typing import Literal

Format = Literal["DecimalSI", "BinarySI", "DecimalExponent"]
Rounding = Literal["up", "down", "floor", "ceiling", "half-up", "half-down", "half-even", "exact"]
Absent = Literal["zero", "unlimited"]
Qos = Literal["BestEffort", "Burstable", "Guaranteed"]
