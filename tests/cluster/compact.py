"""Stored objects without the fields that bear on no answer, so that vectors stay small."""

import json
from typing import Any

UNREAD = {
    *("managedFields", "creationTimestamp", "resourceVersion", "generateName", "finalizers"),
    *("lastTransitionTime", "lastUpdateTime", "lastProbeTime", "lastPhaseTransitionTime"),
    *("message", "blockOwnerDeletion", "revisionHistoryLimit", "progressDeadlineSeconds"),
    *("terminationMessagePath", "terminationMessagePolicy", "terminationGracePeriodSeconds"),
    *("imagePullPolicy", "dnsPolicy", "securityContext", "enableServiceLinks", "schedulerName"),
    *("nodeInfo", "daemonEndpoints", "persistentVolumeClaimRetentionPolicy"),
    "tolerations",  # Only those that the server adds, for taints that no node here has.
}


def compact(tree: Any, uids: dict[str, str]) -> Any:
    """`uids` gathers the short ones that stand for the server's."""
    if isinstance(tree, list):
        return [compact(item, uids) for item in tree]
    if not isinstance(tree, dict):
        return tree
    return {
        name: uids.setdefault(value, f"u{len(uids)}") if name == "uid" else compact(value, uids)
        for name, value in tree.items()
        if name not in UNREAD
    }


def as_line(vector: Any) -> str:
    return json.dumps(vector, separators=(",", ":")) + "\n"
