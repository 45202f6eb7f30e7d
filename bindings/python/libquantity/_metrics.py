"""Named statistics over many resource lists."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from . import _native
from ._native import Quantity
from ._resource_list import Amounts, native_list


@dataclass(frozen=True)
class Bucket:
    """How many amounts lie above `lower` and up to `upper`, in the metric's unit."""

    lower: float
    upper: float
    count: int


@dataclass(frozen=True)
class Sample:
    """The answer to one metric."""

    value: int | float | None = None
    """In the metric's unit; an int if it is whole. None for a histogram, or with no amounts."""
    amount: Quantity | None = None
    """The same, exactly."""
    buckets: tuple[Bucket, ...] = ()
    """Of a histogram: adjoining, in rising order."""


class Metrics:
    """The amounts of many resource lists, to be read by names such as "/p99/memory:Mi"."""

    __slots__ = ("_metrics",)

    def __init__(self, lists: Iterable[Amounts] = ()) -> None:
        self._metrics = _native.metrics_new()
        for amounts in lists:
            self.add(amounts)

    @staticmethod
    def statistics() -> dict[str, str]:
        """Each statistic that a name may hold, with a sentence on it."""
        return dict(_native.metrics_statistics())

    def add(self, amounts: Amounts) -> None:
        """Adds one list. A resource that it lacks gains nothing, not a zero."""
        _native.metrics_add(self._metrics, native_list(amounts))

    def read(self, *names: str) -> dict[str, Sample]:
        """Answers each "/statistic/resource:unit". One call sorts each resource at most once."""
        answers = _native.metrics_read(self._metrics, names)
        samples = {}
        for name, answer in zip(names, answers, strict=True):
            if answer is None:
                raise ValueError(
                    f"unknown metric {name!r}: expected /statistic/resource:unit, "
                    f"with one of {', '.join(self.statistics())}"
                )
            if isinstance(answer, list):
                samples[name] = Sample(buckets=tuple(Bucket(*bucket) for bucket in answer))
            else:
                samples[name] = Sample() if math.isnan(answer[0]) else Sample(*answer)
        return samples
