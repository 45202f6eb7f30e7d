"""Namespaces with seeded policies, and the server's verdict on what is sent to them.

No controller runs, so the statuses of quotas are set here.
"""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from http import HTTPStatus
from typing import Any

from client import Client, Json, collection, path_of
from control_plane import wait_for
from objects import make
from seeded_updates import policy_objects

REFUSALS = {
    "quota": ["exceeded quota", "failed quota"],
    "limit-range": ["usage per", "ratio per"],
    "forbidden": ["can be resized"],
}


def within(namespace: str, body: Json) -> Json:
    return body | {"metadata": body["metadata"] | {"namespace": namespace}}


@contextmanager
def present(cluster: Client, bodies: list[Json]) -> Iterator[list[Json]]:
    """Yields the objects as stored, and deletes them afterward."""
    with ExitStack() as cleanup:
        stored = []
        for body in bodies:
            stored.append(cluster.create(body))
            cleanup.callback(cluster.call, "DELETE", path_of(body))
        yield stored


def add_policy(cluster: Client, namespace: str, policy: Json) -> list[Json]:
    """Gives its objects as they are stored."""
    objects = [cluster.create(within(namespace, body)) for body in policy_objects(policy)]
    for index, body in enumerate(policy_objects(policy)):
        if "status" in body:
            path = f"{path_of(objects[index])}/status"
            objects[index] = cluster.call("PATCH", path, {"status": body["status"]})
    return objects


def ask(cluster: Client, method: str, path: str, body: Any = None) -> tuple[str, Json]:
    """The verdict of a dry run, and the server's reply."""
    status, text = cluster.exchange(method, f"{path}?dryRun=All", body)
    reply = json.loads(text)
    if status < HTTPStatus.MULTIPLE_CHOICES:
        return "admitted", reply
    if status == HTTPStatus.UNPROCESSABLE_ENTITY:
        return "invalid", reply
    for verdict, phrases in REFUSALS.items():
        if status == HTTPStatus.FORBIDDEN and any(p in reply["message"] for p in phrases):
            return verdict, reply
    raise RuntimeError(f"{method} {path}: {status} {reply['message']}")


def wait_for_policies(cluster: Client) -> None:
    """The server learns of changes in order, so it has them all once it acts on two more."""
    namespace = cluster.new_namespace()
    spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "2"}}}
    claim = make("PersistentVolumeClaim", "new", namespace, spec=spec)
    item: Json = {"type": "PersistentVolumeClaim", "max": {"storage": "9"}}
    ranges, none = {"spec": {"limits": [item]}}, {"persistentvolumeclaims": "0"}
    full = {"spec": {"hard": none}, "status": {"used": none}}

    def verdict() -> str:
        return ask(cluster, "POST", collection(claim), claim)[0]

    limit_range, _ = add_policy(cluster, namespace, {"limitRanges": [ranges], "quotas": [full]})
    wait_for(lambda: verdict() == "quota", "the quotas")
    item["max"]["storage"] = "1"
    cluster.call("PATCH", path_of(limit_range), ranges)
    wait_for(lambda: verdict() == "limit-range", "the ranges")
