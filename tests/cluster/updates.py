"""The API server's verdicts on seeded updates, which are sent as dry runs."""

import json
from collections.abc import Iterator
from http import HTTPStatus

import namespaces
import seeded
import seeded_updates
from client import Client, Json, collection, path_of

OBJECTS_PER_NAMESPACE = 3
REQUESTS_PER_NAMESPACE = 16


def without_history(stored: Json) -> Json:
    stored["metadata"].pop("managedFields", None)
    return stored


def store(cluster: Client, draw: seeded.Draw, namespace: str) -> list[Json]:
    """Objects that are older than their namespace's policy, and so need not obey it."""
    objects: list[Json] = []
    while len(objects) < OBJECTS_PER_NAMESPACE:
        body = namespaces.within(namespace, seeded_updates.new_object(draw, f"o{len(objects)}"))
        status, reply = cluster.exchange("POST", collection(body), body)
        if status == HTTPStatus.UNPROCESSABLE_ENTITY:
            continue
        if status != HTTPStatus.CREATED:
            raise RuntimeError(reply.decode())
        state = {"status": seeded_updates.running(draw, json.loads(reply))}
        objects.append(without_history(cluster.call("PATCH", f"{path_of(body)}/status", state)))
    return objects


def send(cluster: Client, request: Json) -> tuple[str, Json]:
    path = "/".join(filter(None, [path_of(request["oldObject"]), request.get("subResource")]))
    return namespaces.ask(cluster, "PUT", path, request["object"])


def reviews(cluster: Client, seed: int, count: int) -> Iterator[Json]:
    """At least `count` cases, each with a policy, a request, the verdict and its message."""
    draw, groups = seeded.Draw(seed), []
    with namespaces.present(cluster, seeded_updates.STORAGE_CLASSES):
        for _ in range(0, count, REQUESTS_PER_NAMESPACE):
            namespace = cluster.new_namespace()
            objects = store(cluster, draw, namespace)
            policy = namespaces.add_policy(cluster, namespace, seeded.policy(draw))
            groups.append((objects, [without_history(body) for body in policy]))
        namespaces.wait_for_policies(cluster)

        for objects, policy in groups:
            weights = [6] * len(objects) + [1] * len(policy)
            for old in draw.choices(objects + policy, weights, k=REQUESTS_PER_NAMESPACE):
                request = seeded_updates.request(draw, old)
                verdict, reply = send(cluster, request)
                is_claim = old["kind"] == "PersistentVolumeClaim"
                yield {
                    "policy": policy + seeded_updates.STORAGE_CLASSES * is_claim,
                    "request": request,
                    "verdict": verdict,
                    "message": reply.get("message"),
                }
