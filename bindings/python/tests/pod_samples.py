"""The pods whose pickles release 1.1.0 wrote to pickles/pods.pickle, with protocol 2."""

from libquantity import Pod, Policy

APP = {"name": "app", "resources": {"limits": {"cpu": 2}}}
RESIZING = {
    "spec": {"containers": [APP, {"name": "other"}], "runtimeClassName": "vm"},
    "status": {"containerStatuses": [{"name": "app", "resources": {"requests": {"cpu": "3"}}}]},
}
RANGE = {"limits": [{"type": "Container", "default": {"memory": "1Gi"}}]}
RUNTIME = {"kind": "RuntimeClass", "metadata": {"name": "vm"}, "overhead": {"podFixed": {"cpu": 1}}}


def sample_pods():
    return [
        Pod(RESIZING),
        Pod(RESIZING, apply_defaults=False),
        Pod(RESIZING, release="1.38"),
        Pod(RESIZING, limit_ranges=[RANGE, RANGE]),
        Pod(RESIZING, policy=Policy([{"spec": RANGE}, RUNTIME], release="1.37")),
    ]
