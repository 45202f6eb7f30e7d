"""What libquantity expects of the API server, asked through its C interface."""

import ctypes
import json
from contextlib import ExitStack
from ctypes import CFUNCTYPE, POINTER, byref, c_char_p, c_int32, c_size_t, c_void_p, py_object

lib = ctypes.CDLL("libquantity.so.1")
lib.qty_pod_get_list.restype = c_void_p
lib.qty_pod_get_container_list.restype = c_void_p
lib.qty_qos_text.restype = c_char_p

FIELDS = ("requests", "limits")
VERDICTS = ("admitted", "invalid", "limit-range", "quota", "forbidden")
SCALE_KEEP_LIMITS, SCALE_NEW_POD = 1, 2
TYPES = {type(None): 0, bool: 1, int: 2, float: 2, str: 3, list: 4, dict: 5}

# A node is the address of a Python object. The library borrows texts, so they are kept here.
texts = {}


def lend(text, length):
    kept = texts.setdefault(text, text.encode())
    length[0] = len(kept)
    return ctypes.cast(kept, c_void_p).value


@CFUNCTYPE(c_int32, c_void_p, py_object)
def type_of(_, node):
    return TYPES[type(node)]


@CFUNCTYPE(c_void_p, c_void_p, py_object, c_char_p, c_size_t)
def member(_, node, name, _length):
    return id(node[name.decode()]) if name.decode() in node else None


@CFUNCTYPE(c_void_p, c_void_p, py_object, c_size_t, c_void_p, POINTER(c_void_p), POINTER(c_size_t))
def element(_, node, index, _previous, key, key_length):
    if index == len(node):
        return None
    if isinstance(node, dict):
        index = list(node)[index]
        key[0] = lend(index, key_length)
    return id(node[index])


@CFUNCTYPE(c_void_p, c_void_p, py_object, POINTER(c_size_t))
def text_of(_, node, length):
    return lend(node if isinstance(node, str) else json.dumps(node), length)


def call(function, *arguments):
    status = function(*arguments)
    if status != 0:
        raise RuntimeError(f"{function.__name__} failed with status {status}")


def new(cleanup, make, free, *arguments):
    handle = c_void_p()
    call(make, byref(handle), *arguments)
    cleanup.callback(free, handle)
    return handle


def reader_and_policy(cleanup, release, objects):
    callbacks = type_of, member, element, text_of
    reader = new(cleanup, lib.qty_reader_new, lib.qty_reader_free, None, *callbacks)
    policy = new(cleanup, lib.qty_policy_new, lib.qty_policy_free)
    call(lib.qty_policy_set_release, policy, release)
    for body in objects:
        call(lib.qty_policy_add, policy, reader, py_object(body), None)
    return reader, policy


def judge(admit, release, policy_objects, body):
    with ExitStack() as cleanup:
        reader, policy = reader_and_policy(cleanup, release, policy_objects)
        answer = c_int32()
        call(admit, policy, reader, py_object(body), 0, None, byref(answer))
        return VERDICTS[answer.value]


def verdict(release, policy_objects, body):
    return judge(lib.qty_admit_object, release, policy_objects, body)


def review(release, policy_objects, request):
    return judge(lib.qty_admit_request, release, policy_objects, request)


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


def predict(release, spec, limit_range):
    """The QoS class, the pod's resources, and each container's, init containers first."""
    ranges = [{"spec": {"limits": [{"type": "Container", **limit_range}]}}]
    with ExitStack() as cleanup:
        reader, policy = reader_and_policy(cleanup, release, ranges)
        pod = new(cleanup, lib.qty_pod_new, lib.qty_pod_free)
        call(lib.qty_pod_read, pod, reader, py_object(spec), None)
        call(lib.qty_policy_apply_defaults, pod, policy)
        return {
            "qos": lib.qty_qos_text(lib.qty_pod_qos(pod)).decode(),
            "pod": read_resources(lib.qty_pod_get_list, pod),
            "containers": [
                read_resources(lib.qty_pod_get_container_list, pod, c_size_t(index))
                for index in range(lib.qty_pod_container_count(pod))
            ],
        }


def patch(release, body, change):
    """The JSON Patch for what `change(cleanup, pod)` does to a pod."""
    with ExitStack() as cleanup:
        reader, _ = reader_and_policy(cleanup, release, [])
        old, pod = (new(cleanup, lib.qty_pod_new, lib.qty_pod_free) for _ in range(2))
        for handle in old, pod:
            call(lib.qty_pod_read, handle, reader, py_object(body), None)
            call(lib.qty_pod_set_release, handle, release)
        change(cleanup, pod)
        text = ctypes.create_string_buffer(16384)
        call(lib.qty_pod_patch, old, pod, text, c_size_t(len(text)), None)
        return json.loads(text.value)


def scale(cpu_percent, memory_percent, flags):
    ratios = [ctypes.c_int64(number) for number in (cpu_percent, memory_percent, 100)]
    return lambda _, pod: call(lib.qty_pod_scale, pod, *ratios, flags)


def resize_container(index, text):
    def change(cleanup, pod):
        requests = new(cleanup, lib.qty_list_new, lib.qty_list_free)
        call(lib.qty_list_parse, requests, text.encode(), c_size_t(len(text)), 0, None)
        call(lib.qty_pod_resize_container, pod, c_size_t(index), requests)

    return change
