"""Seeded objects that a cluster has stored, and requests to change them.

updates.py sends them to a real server. As a program, this serves tests/kubernetes/admission:
`seeded_updates.py new SEED COUNT` prints objects to store, and `seeded_updates.py requests SEED
COUNT` reads the stored ones and prints cases, each with a policy and a request.
"""

import copy
import json
import sys

import seeded
from client import Json
from compact import as_line, compact
from objects import make, workload
from seeded import AMOUNTS, POD_AMOUNTS, STORAGE, Draw

WORKLOADS = ["Deployment", "StatefulSet", "DaemonSet", "Job", "Job", "CronJob"]
STORAGE_CLASSES = [
    make("StorageClass", name, provisioner="example.com/unused", allowVolumeExpansion=grows)
    for name, grows in (("fast", True), ("slow", False))
]
SIDES = ["requests", "limits"]
BOUNDS = [0, 0, 1, 2, -1, "0%", "25%", "100%", "150%", "1"]


def containers_of(spec: Json) -> list[Json]:
    return [*spec["containers"], *spec.get("initContainers", [])]


def pod(draw: Draw) -> Json:
    spec: Json = seeded.pod(draw)
    for field in "overhead", "runtimeClassName", "priorityClassName", "volumes":
        spec.pop(field, None)
    if draw.odds(0.5):
        spec.pop("resources", None)
    for container in containers_of(spec):
        if draw.odds(0.2):
            policy = {"resourceName": "memory", "restartPolicy": "RestartContainer"}
            container["resizePolicy"] = [policy]
    if draw.odds(0.05):
        spec["resourceClaims"] = [{"name": "gpu", "resourceClaimName": "gpu"}]
        spec["containers"][0].setdefault("resources", {})["claims"] = [{"name": "gpu"}]
    if draw.odds(0.02):
        spec["os"] = {"name": "windows"}
    return spec


def new_workload(draw: Draw, name: str) -> Json:
    kind, template = draw.choice(WORKLOADS), pod(draw)
    template.pop("activeDeadlineSeconds", None)
    if not kind.endswith("Job"):
        claims = [{"metadata": {"name": "data"}, "spec": claim(draw)}]
        own = {"volumeClaimTemplates": claims} if kind == "StatefulSet" else {}
        return workload(kind, name, "", template, None, **own)
    template["restartPolicy"] = "OnFailure"
    job = workload("Job", name, "", template, suspend=draw.odds(0.6))
    cron = {"schedule": "@daily", "jobTemplate": {"spec": job["spec"]}}
    return job if kind == "Job" else make(kind, name, spec=cron)


def claim(draw: Draw) -> Json:
    return {
        "accessModes": ["ReadWriteOnce"],
        "resources": {"requests": {"storage": draw.choice(STORAGE[2:])}},
        "storageClassName": draw.choice(["fast", "fast", "slow"]),
    }


def new_object(draw: Draw, name: str) -> Json:
    """Mostly valid."""
    if draw.odds(0.65):
        return make("Pod", name, spec=pod(draw))
    if draw.odds(0.4):
        return make("PersistentVolumeClaim", name, spec=claim(draw))
    return new_workload(draw, name)


def change_amount(draw: Draw, owner: Json, amounts: Json) -> None:
    """Most often it keeps a request and its limit in order, and the QoS class as it is."""
    resources = owner.setdefault("resources", {})
    stated = sorted({name for side in SIDES for name in resources.get(side, {})} & set(amounts))
    name = draw.choice(stated if stated and draw.odds(0.9) else list(amounts))
    requests, limits = (resources.setdefault(side, {}) for side in SIDES)
    texts = [text for text in amounts[name] if text != "0" or draw.odds(0.1)]
    low, high = draw.rising(texts, 2)
    if draw.odds(0.75):
        is_equal = requests.get(name) == limits.get(name)
        for side, text in (requests, high if is_equal else low), (limits, high):
            if name in side or not stated:
                side[name] = text
    elif draw.odds(0.7):
        draw.choice([requests, limits])[name] = draw.choice([low, high, high, "-1"])
    else:
        draw.choice([requests, limits]).pop(name, None)


def change_pod(draw: Draw, spec: Json) -> None:
    for _ in range(draw.choice([1, 1, 1, 2])):
        if draw.odds(0.35 if "resources" in spec else 0.03):
            change_amount(draw, spec, POD_AMOUNTS)
        elif draw.odds(0.02):
            spec.pop("resources", None)
        else:
            amounts = AMOUNTS if draw.odds(0.9) else AMOUNTS | seeded.WHOLE
            change_amount(draw, draw.choice(containers_of(spec)), amounts)


def running(draw: Draw, stored: Json) -> Json:
    """A status for a stored object, to be merged into its own. A resize may be under way."""
    spec = stored["spec"]
    if stored["kind"] == "PersistentVolumeClaim" and draw.odds(0.85):
        size = spec["resources"]["requests"]
        status = {"phase": "Bound", "capacity": draw.choice([size, size, {"storage": "400Mi"}])}
        return status | ({"allocatedResources": {"storage": "5G"}} if draw.odds(0.2) else {})
    if stored["kind"] != "Pod" or draw.odds(0.2):
        return {}

    def held(container: Json) -> Json:
        earlier = copy.deepcopy(container)
        if draw.odds(0.25):
            name = draw.choice(["cpu", "memory"])
            for side, text in zip(SIDES, draw.rising(AMOUNTS[name], 2), strict=True):
                earlier.setdefault("resources", {}).setdefault(side, {})[name] = text
        resources = {side: earlier.get("resources", {}).get(side, {}) for side in SIDES}
        amounts = {"resources": resources, "allocatedResources": resources["requests"]}
        return {"name": container["name"], "state": {"running": {}}} | (
            amounts if draw.odds(0.97) else {}
        )

    infeasible = {"type": "PodResizePending", "status": "True", "reason": "Infeasible"}
    return {
        "phase": "Running" if draw.odds(0.95) else "Succeeded",
        "conditions": [infeasible] * draw.odds(0.1),
        "containerStatuses": [held(container) for container in spec["containers"]],
        "initContainerStatuses": [held(c) for c in spec.get("initContainers", [])],
    }


def change_workload(draw: Draw, kind: str, spec: Json) -> None:
    strategy = {"Deployment": "strategy", "DaemonSet": "updateStrategy"}.get(kind)
    if strategy and draw.odds(0.5):
        bounds = {"maxSurge": draw.choice(BOUNDS), "maxUnavailable": draw.choice(BOUNDS)}
        spec[strategy] = {"rollingUpdate": bounds}
        if kind == "Deployment" and draw.odds(0.15):
            spec[strategy]["type"] = "Recreate"
    elif kind == "StatefulSet" and draw.odds(0.4):
        requests = spec["volumeClaimTemplates"][0]["spec"]["resources"]["requests"]
        requests["storage"] = draw.choice([*STORAGE, "1024Mi"])
    elif "replicas" in spec and draw.odds(0.2):
        spec["replicas"] = draw.choice([-1, 0, 5])
    else:
        job = spec.get("jobTemplate", {}).get("spec")
        change_pod(draw, (job or spec)["template"]["spec"])


def request(draw: Draw, old: Json) -> Json:
    """As in an AdmissionReview, but with the object as the client sends it."""
    new = copy.deepcopy(old)
    kind, spec = old["kind"], new["spec"]
    update = {"operation": "UPDATE", "oldObject": old, "object": new}
    if draw.odds(0.08):
        new["metadata"] |= draw.choice([{"labels": {"a": "b"}}, {"finalizers": ["example.com/a"]}])
        update |= {"subResource": "status"} if kind == "Pod" and draw.odds(0.3) else {}
    elif kind == "Pod" and draw.odds(0.06):
        spec["activeDeadlineSeconds"] = 30
    elif kind == "Pod":
        change_pod(draw, spec)
        update |= {"subResource": "resize"} if draw.odds(0.95) else {}
    elif kind == "PersistentVolumeClaim":
        spec["resources"]["requests"]["storage"] = draw.choice([*STORAGE, "20Gi"])
    elif kind == "LimitRange":
        new["spec"] = seeded.doubtful_limit_range(draw)
    elif kind == "ResourceQuota":
        spec["hard"] = seeded.doubtful_quota(draw)["hard"]
    else:
        change_workload(draw, kind, spec)
    return update


def keeps_claim_size(request: Json) -> bool:
    """Up to 1.37 a LimitRange may refuse such an update, which the library always admits."""
    old, new = request["oldObject"], request["object"]
    return bool(old["kind"] == "PersistentVolumeClaim" and old["spec"] == new["spec"])


def policy_objects(policy: Json) -> list[Json]:
    ranges, quotas = policy.get("limitRanges", []), copy.deepcopy(policy.get("quotas", []))
    for quota in quotas:
        quota["status"]["hard"] = quota["spec"]["hard"]
    return [make("LimitRange", f"r{i}", **body) for i, body in enumerate(ranges)] + [
        make("ResourceQuota", f"q{i}", **body) for i, body in enumerate(quotas)
    ]


def case(draw: Draw, stored: Json) -> Json:
    """Its claims may all grow, since the Go program has no step that forbids it."""
    old = compact(stored, {})
    old["status"] = old.get("status", {}) | running(draw, old)
    policy = policy_objects(seeded.policy(draw))
    if old["kind"] == "PersistentVolumeClaim":
        old["spec"]["storageClassName"] = "fast"
        policy.append(STORAGE_CLASSES[0])
    while keeps_claim_size(update := request(draw, old)):
        pass
    return {"policy": policy, "request": update}


def main(kind: str, seed: str, count: str) -> None:
    draw = Draw(int(seed))
    if kind == "new":
        lines = [{"object": new_object(draw, "a")} for _ in range(int(count))]
    else:
        stored = [json.loads(line) for line in sys.stdin]
        lines = [case(draw, stored[index % len(stored)]) for index in range(int(count))]
    sys.stdout.writelines(map(as_line, lines))


if __name__ == "__main__":
    main(*sys.argv[1:])
