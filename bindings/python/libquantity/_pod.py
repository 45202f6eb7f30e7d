"""Pod: what a pod costs."""

from collections.abc import Iterable

from . import _native
from ._pod_reader import read_limit_ranges, read_pod
from ._resource_list import Amounts, ResourceList, native_list, wrap
from ._types import Qos


def _flags(exclude_overhead: bool, skip_pod_level: bool, status: bool, pod_status: bool) -> int:
    return (
        (_native.POD_EXCLUDE_OVERHEAD if exclude_overhead else 0)
        | (_native.POD_SKIP_POD_LEVEL if skip_pod_level else 0)
        | (_native.POD_USE_STATUS if status or pod_status else 0)
        | (_native.POD_USE_POD_STATUS if pod_status else 0)
    )


class Pod:
    """The resources of a Pod, PodTemplateSpec or PodSpec, given as a dict or a client's model.

    It holds a copy. Unless `apply_defaults` is false, that is the pod as the API server would
    store it, under the namespace's `limit_ranges`.
    """

    __slots__ = ("_pod",)

    def __init__(
        self, pod: object, *, limit_ranges: Iterable[object] = (), apply_defaults: bool = True
    ) -> None:
        self._pod = read_pod(pod)
        ranges = list(read_limit_ranges(limit_ranges))
        if apply_defaults:
            self._pod.apply_defaults(*ranges)
        elif ranges:
            raise ValueError("limit_ranges have no effect without apply_defaults")

    def __repr__(self) -> str:
        return f"<Pod {self.qos}, requests {self.requests().to_dict()}>"

    @property
    def qos(self) -> Qos:
        """The quality-of-service class."""
        return self._pod.qos()

    def requests(
        self,
        *,
        exclude_overhead: bool = False,
        skip_pod_level: bool = False,
        skip_containers: bool = False,
        use_status: bool = False,
        use_pod_status: bool = False,
        missing: Amounts | None = None,
        scheduler_defaults: bool = False,
    ) -> ResourceList:
        """The effective requests, as the scheduler and quotas count them.

        During a resize, `use_status` counts the largest of the spec and the container statuses,
        and `use_pod_status` the pod-level status too. A container that lacks a request counts the
        amount in `missing`; else, with `scheduler_defaults`, 100m of cpu and 200Mi of memory.
        """
        flags = (
            _flags(exclude_overhead, skip_pod_level, use_status, use_pod_status)
            | (_native.POD_SKIP_CONTAINERS if skip_containers else 0)
            | (_native.POD_SCHEDULER_DEFAULTS if scheduler_defaults else 0)
        )
        return wrap(self._pod.requests(None if missing is None else native_list(missing), flags))

    def limits(
        self,
        *,
        exclude_overhead: bool = False,
        skip_pod_level: bool = False,
        use_status: bool = False,
        use_pod_status: bool = False,
    ) -> ResourceList:
        """The effective limits. A total may be no bound: see is_bounded."""
        flags = _flags(exclude_overhead, skip_pod_level, use_status, use_pod_status)
        return wrap(self._pod.limits(flags))

    def is_bounded(self, resource: str) -> bool:
        """Whether the pod cannot exceed its limit, which one container without a limit can."""
        return self._pod.is_bound(resource)
