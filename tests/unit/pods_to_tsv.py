#!/usr/bin/env python3
"""Rewrites pods.jsonl as a table, so that the unit tests need no JSON library."""

import json
import sys

RANGE_KEYS = ["min", "max", "default", "defaultRequest"]


def list_text(amounts):
    if amounts is None:
        return "-"
    return ",".join(f"{name}={amount}" for name, amount in amounts.items()) or "{}"


def part_text(kind, holder):
    resources = holder.get("resources", {})
    requests, limits = resources.get("requests"), resources.get("limits")
    return f"{kind} {list_text(requests)} {list_text(limits)}"


def pod_text(spec):
    """The form that `pod` in support/pods.c reads."""
    parts = [part_text("app", container) for container in spec["containers"]]
    for container in spec.get("initContainers", []):
        is_sidecar = container.get("restartPolicy") == "Always"
        parts.append(part_text("sidecar" if is_sidecar else "init", container))
    parts.append(f"{part_text('pod', spec)} - - - {list_text(spec.get('overhead'))}")
    return "; ".join(parts)


def row(vector):
    (item,) = vector.get("limitRange", {"limits": [{}]})["limits"]
    return [
        pod_text(vector["spec"]),
        *(list_text(item.get(key)) for key in RANGE_KEYS),
        vector["qos"],
        list_text(vector["requests"]),
        list_text(vector["limits"]),
    ]


def main():
    print("pod", *RANGE_KEYS, "qos", "requests", "limits", sep="\t")
    with open(sys.argv[1], encoding="utf-8") as lines:
        for line in lines:
            print(*row(json.loads(line, parse_float=str)), sep="\t")


if __name__ == "__main__":
    main()
