"""The core of a validating webhook: it refuses likely slips, and pods past the house's limits.

Usage: python webhook.py < admission-review.json
"""

import json
import sys
from typing import Any

from libquantity import Policy

LIMITS = {"type": "Pod", "max": {"memory": "16Gi"}, "maxLimitRequestRatio": {"memory": 2}}
POLICY = Policy(
    [{"kind": "LimitRange", "metadata": {"name": "house"}, "spec": {"limits": [LIMITS]}}]
)


def review(request: dict[str, Any]) -> dict[str, Any]:
    findings = POLICY.admit(request["object"], dry_run=True).findings if request["object"] else ()
    errors = [str(finding) for finding in findings if finding.severity != "warning"]
    response = {
        "uid": request["uid"],
        "allowed": not errors,
        "warnings": [str(finding) for finding in findings if finding.severity == "warning"],
    }
    if errors:
        response["status"] = {"code": 403, "message": "; ".join(errors)}
    return {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response}


if __name__ == "__main__":
    json.dump(review(json.load(sys.stdin)["request"]), sys.stdout)
