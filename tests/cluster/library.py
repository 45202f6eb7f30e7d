"""What libquantity expects the API server to store, asked through its C interface."""

import ctypes
import json
from contextlib import ExitStack
from ctypes import byref, c_char_p, c_size_t, c_void_p

lib = ctypes.CDLL("libquantity.so.1")
lib.qty_pod_get_list.restype = c_void_p
lib.qty_pod_get_container_list.restype = c_void_p
lib.qty_qos_text.restype = c_char_p

APP, INIT, SIDECAR = range(3)
FIELDS = ("requests", "limits")
RANGE_FIELDS = ("min", "max", "default", "defaultRequest")


def call(function, *arguments):
    status = function(*arguments)
    if status != 0:
        raise RuntimeError(f"{function.__name__} failed with status {status}")


def new(cleanup, make, free):
    handle = c_void_p()
    call(make, byref(handle))
    cleanup.callback(free, handle)
    return handle


def make_list(cleanup, amounts):
    if amounts is None:
        return None
    handle = new(cleanup, lib.qty_list_new, lib.qty_list_free)
    text = ",".join(f"{name}={amount}" for name, amount in amounts.items()).encode()
    call(lib.qty_list_parse, handle, text, c_size_t(len(text)), 0, None)
    return handle


def read_resources(get, *owner):
    """A `resources` object as the server writes it, without its empty lists."""
    resources = {}
    for field, name in enumerate(FIELDS):
        text = ctypes.create_string_buffer(4096)
        if handle := get(*owner, field):
            call(lib.qty_list_to_json, c_void_p(handle), text, c_size_t(len(text)), None)
            if amounts := json.loads(text.value):
                resources[name] = amounts
    return resources


def make_pod(cleanup, spec):
    def lists(owner):
        return [make_list(cleanup, owner.get("resources", {}).get(name)) for name in FIELDS]

    pod = new(cleanup, lib.qty_pod_new, lib.qty_pod_free)
    for container in spec.get("initContainers", []):
        kind = SIDECAR if container.get("restartPolicy") == "Always" else INIT
        call(lib.qty_pod_add_container, pod, kind, *lists(container))
    for container in spec["containers"]:
        call(lib.qty_pod_add_container, pod, APP, *lists(container))
    for field, amounts in enumerate(lists(spec)):
        call(lib.qty_pod_set_list, pod, field, amounts)
    return pod


def predict(spec, limit_range):
    """The QoS class, the pod's resources, and each container's, init containers first."""
    with ExitStack() as cleanup:
        pod = make_pod(cleanup, spec)
        item = (c_void_p * 4)(*(make_list(cleanup, limit_range.get(name)) for name in RANGE_FIELDS))
        call(lib.qty_pod_apply_defaults, pod, item, c_size_t(1))
        return {
            "qos": lib.qty_qos_text(lib.qty_pod_qos(pod)).decode(),
            "pod": read_resources(lib.qty_pod_get_list, pod),
            "containers": [
                read_resources(lib.qty_pod_get_container_list, pod, c_size_t(index))
                for index in range(lib.qty_pod_container_count(pod))
            ],
        }
