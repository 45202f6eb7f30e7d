"""The API server's verdict on seeded updates, against the library's."""

import json
import os
import unittest
from collections import Counter

import control_plane
import library
import updates
from seeded_updates import WORKLOADS, keeps_claim_size

SEED = int(os.environ.get("QUANTITY_SEED", "2"))
UPDATES = int(os.environ.get("QUANTITY_UPDATES", "2000"))


class UpdateTest(unittest.TestCase):
    def test_seeded_updates_get_the_servers_verdict(self) -> None:
        cluster = control_plane.shared()
        seen: Counter[tuple[str, str]] = Counter()
        differences = []
        for case in updates.reviews(cluster, SEED, UPDATES):
            request = case["request"]
            seen[request.get("subResource") or request["oldObject"]["kind"], case["verdict"]] += 1
            ours = library.review(cluster.release, case["policy"], request)
            if ours != ("admitted" if keeps_claim_size(request) else case["verdict"]):
                differences.append(json.dumps(case | {"ours": ours}))
        if differences:
            path = cluster.folder / "differences.jsonl"
            path.write_text("\n".join(differences))
            self.fail(f"{len(differences)} differ, all in {path}, such as {differences[0]}")

        expected = {
            "resize": ["invalid", "limit-range", "quota"],
            "PersistentVolumeClaim": ["invalid", "limit-range", "quota", "forbidden"],
            **{kind: ["invalid"] for kind in ("Pod", "LimitRange", "ResourceQuota")},
            **{kind: ["invalid"] for kind in WORKLOADS},
        }
        for kind, refusals in expected.items():
            for verdict in "admitted", *refusals:
                self.assertIn((kind, verdict), seen)
