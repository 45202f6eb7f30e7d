"""The API server accepts every pod that the library has scaled: as a new pod, and as a resize."""

import copy
import json
import os
import unittest
from collections import Counter
from typing import Any

import control_plane
import library
import seeded_updates
from client import Json, collection, path_of
from namespaces import ask
from objects import make
from seeded import Draw

SEED = int(os.environ.get("QUANTITY_SEED", "2"))
PODS = int(os.environ.get("QUANTITY_PODS", "400"))
PERCENTAGES = [1, 33, 50, 90, 100, 110, 150, 333, 1000]
REQUESTS = ["cpu=1n", "cpu=0.3", "cpu=12", "memory=1", "memory=100M", "cpu=1,memory=10Gi"]


def patched(body: Json, patch: list[Json]) -> Json:
    """The server applies a patch only to an object that it has stored."""
    body = copy.deepcopy(body)
    for step in patch:
        *way, last = (key.replace("~1", "/") for key in step["path"].split("/")[1:])
        holder: Any = body
        for key in way:
            holder = holder[int(key) if isinstance(holder, list) else key]
        if step["op"] != "add" and last not in holder:
            raise KeyError(step["path"])
        holder[last] = step["value"]
    return body


class ScalingTest(unittest.TestCase):
    def setUp(self) -> None:
        self.cluster = control_plane.shared()
        self.draw = Draw(SEED)
        self.changed: Counter[tuple[str, str]] = Counter()
        self.refused: list[str] = []

    def change(self, stored: Json, flags: int) -> Any:
        draw, spec, qos = self.draw, stored["spec"], stored["status"]["qosClass"]
        if qos != "BestEffort" and draw.odds(0.3):
            # Under 1.33 the library refuses a request that would lower a memory limit.
            is_pinned = qos == "Guaranteed" and self.cluster.release == 33
            requests = [text for text in REQUESTS if not (is_pinned and "memory" in text)]
            index = len(spec.get("initContainers", [])) + draw.randrange(len(spec["containers"]))
            return library.resize_container(index, draw.choice(requests))
        flags |= library.SCALE_KEEP_LIMITS * draw.odds(0.3)
        return library.scale(draw.choice(PERCENTAGES), draw.choice(PERCENTAGES), flags)

    def check(self, way: str, stored: Json, patch: list[Json], answer: tuple[str, Json]) -> None:
        (verdict, reply), qos = answer, stored["status"]["qosClass"]
        if verdict != "admitted" or reply["status"]["qosClass"] != qos:
            self.refused.append(json.dumps([way, reply.get("message"), stored["spec"], patch]))
        self.changed[way, qos] += bool(patch)

    def try_as_new(self, written: Json, stored: Json) -> None:
        change = self.change(stored, library.SCALE_NEW_POD)
        patch = library.patch(self.cluster.release, written, change)
        body = patched(written, patch)
        body["metadata"]["name"] = "new"
        self.check("new", stored, patch, ask(self.cluster, "POST", collection(body), body))

    def try_as_resize(self, stored: Json) -> None:
        path = f"{path_of(stored)}/resize"
        if ask(self.cluster, "PATCH", path, [])[0] == "admitted":  # Some pods allow none at all.
            patch = library.patch(self.cluster.release, stored, self.change(stored, 0))
            self.check("resize", stored, patch, ask(self.cluster, "PATCH", path, patch))

    def test_every_scaled_pod_is_accepted_and_keeps_its_class(self) -> None:
        namespace = self.cluster.new_namespace()
        for index in range(PODS):
            written = make("Pod", f"p{index}", namespace, spec=seeded_updates.pod(self.draw))
            stored = json.loads(self.cluster.exchange("POST", collection(written), written)[1])
            if stored.get("reason") != "Invalid":
                self.try_as_new(written, stored)
                self.try_as_resize(stored)
        if self.refused:
            path = self.cluster.folder / "refused.jsonl"
            path.write_text("\n".join(self.refused))
            self.fail(f"{len(self.refused)} failed, all in {path}, such as {self.refused[0]}")
        for way in "new", "resize":
            for qos in "Burstable", "Guaranteed":
                self.assertGreater(self.changed[way, qos], 0, self.changed)
