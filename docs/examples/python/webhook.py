"""The core of a validating webhook, which keeps pods and claims within the house's limits.

It refuses only what the API server or those limits would, and passes likely slips on as warnings.
Register it with RULES and `sideEffects: None`.

Usage: python webhook.py < admission-review.json
"""

import json
import sys
from typing import Any

from libquantity import Policy

LIMITS = [
    {"type": "Pod", "max": {"memory": "16Gi"}, "maxLimitRequestRatio": {"memory": 2}},
    {"type": "PersistentVolumeClaim", "max": {"storage": "1Ti"}},
]
POLICY = Policy([{"kind": "LimitRange", "metadata": {"name": "house"}, "spec": {"limits": LIMITS}}])

# A pod's amounts change only through `resize`. The limits do not bind a workload, only its pods;
# but its author sees the warnings here, and would never see those on its pods.
RULES = [
    {"apiGroups": [group], "apiVersions": ["v1"], "resources": names, "operations": operations}
    for group, names, operations in [
        ("", ["pods"], ["CREATE"]),
        ("", ["pods/resize"], ["UPDATE"]),
        ("", ["persistentvolumeclaims"], ["CREATE", "UPDATE"]),
        ("apps", ["deployments", "statefulsets", "daemonsets"], ["CREATE", "UPDATE"]),
        ("batch", ["jobs", "cronjobs"], ["CREATE", "UPDATE"]),
    ]
]


def review(request: dict[str, Any]) -> dict[str, Any]:
    admission = POLICY.review(request, dry_run=True, as_is=True)
    advice = [f for f in admission.findings if admission or f.code.startswith("slip/")]
    response = {
        "uid": request["uid"],
        "allowed": bool(admission),
        "warnings": [str(finding) for finding in advice],
    }
    if not admission:
        reasons = [str(finding) for finding in admission.findings if finding not in advice]
        response["status"] = {"code": 403, "message": "; ".join(reasons)}
    return {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response}


if __name__ == "__main__":
    json.dump(review(json.load(sys.stdin)["request"]), sys.stdout)
