"""Seeded objects, each with the LimitRanges and quotas of its namespace.

test_admission.py sends them to a real server. As a program, `seeded.py KIND SEED COUNT` prints them
for tests/kubernetes/admission: KIND is `new` for such cases, or `running` for pods with a status.
"""

import json
import random
import sys

DEVICE = "example.com/device"
HUGE = "hugepages-2Mi"
OVERHEAD = {"cpu": "250m", "memory": "64Mi"}
BY_CLASS = "fast.storageclass.storage.k8s.io/"
DEVICE_CLASS = "deviceclass.resource.kubernetes.io/gpu"

# Spellings in rising order of value.
AMOUNTS = {
    "cpu": ["0", "100m", "110m", "0.25", "5e-1", "1", "1500m", "2"],
    "memory": ["0", "64Mi", "0.1Gi", "129e6", "256Mi", "512M", "1Gi"],
    "ephemeral-storage": ["1G", "2048Mi"],
}
POD_AMOUNTS = {"cpu": ["0", "500m", "2", "4", "8"], "memory": ["0", "512Mi", "2Gi", "4G", "8Gi"]}
STORAGE = ["0", "1500m", "500Mi", "1Gi", "2Gi", "5G", "10Gi"]
WHOLE = {DEVICE: ["1", "2"], HUGE: ["2Mi", "4096Ki"], DEVICE_CLASS: ["1"]}
ODD_NAMES = [
    *("gpu", "CPU", "storage", "pods", "swap", "pids", "requests.cpu", "hugepages-x"),
    *("hugepages-0", "hugepages-1.5", "hugepages-1Gi", "example.com/a b", "a/b/c"),
    *("kubernetes.io/batteries", f"requests.{DEVICE}", "a" * 245 + "/b", DEVICE, HUGE, "cpu"),
]
ODD_AMOUNTS = ["-1", "0", "500m", "0.9999", "1", "3Mi", "1Gi"]

COMPUTE = {"cpu": ["0", "500m", "2", "4", "8", "16"], "memory": ["256Mi", "1Gi", "4Gi", "16Gi"]}
COUNTS = ["0", "1", "2", "5"]
POD_KEYS = {
    **{
        prefix + name: amounts
        for prefix in ("", "requests.", "limits.")
        for name, amounts in COMPUTE.items()
    },
    "pods": COUNTS,
    "count/pods": COUNTS,
    f"requests.{DEVICE}": COUNTS,
    f"limits.{DEVICE}": COUNTS,
    f"requests.{DEVICE_CLASS}": COUNTS,
}
CLAIM_KEYS = {
    "requests.storage": STORAGE,
    "persistentvolumeclaims": COUNTS,
    "count/persistentvolumeclaims": COUNTS,
    BY_CLASS + "requests.storage": ["0", "2", "1Gi", "5G"],
    BY_CLASS + "persistentvolumeclaims": COUNTS,
}
OTHER_KEYS = {
    **{f"{prefix}ephemeral-storage": ["1G", "4Gi"] for prefix in ("", "requests.", "limits.")},
    **{prefix + HUGE: ["0", "4Mi"] for prefix in ("", "requests.")},
    **{f"services{suffix}": COUNTS for suffix in ("", ".nodeports", ".loadbalancers")},
    "count/services": COUNTS,
    "count/limitranges": COUNTS,
    "resourcequotas": COUNTS,
}
POD_SCOPES = [
    *("Terminating", "NotTerminating", "BestEffort", "NotBestEffort"),
    *("PriorityClass", "CrossNamespacePodAffinity"),
]
OPERATORS = ["In", "NotIn", "Exists", "DoesNotExist"]


class Draw(random.Random):
    def odds(self, chance):
        return self.random() < chance

    def some(self, amounts, chance):
        return {name: self.choice(texts) for name, texts in amounts.items() if self.odds(chance)}

    def rising(self, texts, count):
        return [texts[i] for i in sorted(self.choices(range(len(texts)), k=count))]


def stated(**fields):
    return {name: value for name, value in fields.items() if value}


def resources(draw, amounts, chance):
    """Mostly valid. `chance` is that of each cpu and memory amount."""
    requests, limits = {}, {}
    for name, texts in amounts.items():
        for side, text in zip((requests, limits), draw.rising(texts, 2), strict=True):
            if draw.odds(chance if name in COMPUTE else 0.1):
                side[name] = text
    limits |= draw.some(WHOLE if amounts is AMOUNTS else {HUGE: ["2Mi", "16Mi"]}, 0.06)
    if draw.odds(0.06):
        name = draw.choice(ODD_NAMES)
        for side in draw.choice([[requests], [limits], [requests, limits]]):
            side[name] = draw.choice(ODD_AMOUNTS)
    return stated(requests=requests, limits=limits)


def affinity(draw):
    term = {"topologyKey": "zone"}
    term |= draw.choice([{}, {"namespaces": []}, {"namespaces": ["a"]}, {"namespaceSelector": {}}])
    terms = draw.choice(
        [
            {"requiredDuringSchedulingIgnoredDuringExecution": [term]},
            {
                "preferredDuringSchedulingIgnoredDuringExecution": [
                    {"weight": 1, "podAffinityTerm": term}
                ]
            },
        ]
    )
    return {draw.choice(["podAffinity", "podAntiAffinity"]): terms}


def reference(draw):
    resource = draw.choice(["limits.cpu", "requests.memory", f"limits.{HUGE}"])
    divisor = draw.choice(["0", "1", "1m", "1000m", "1k", "1e3", "1024", "1024Ki", "2Mi"])
    return {"resourceFieldRef": {"containerName": "a0", "resource": resource, "divisor": divisor}}


def volume(draw):
    downward = {"downwardAPI": {"items": [{"path": "p"} | reference(draw)]}}
    sources = [
        {"emptyDir": {"sizeLimit": draw.choice(ODD_AMOUNTS)}},
        {"ephemeral": {"volumeClaimTemplate": {"spec": claim(draw)}}},
        {"projected": {"sources": [downward]}},
        downward,
    ]
    return {"name": "v"} | draw.choice(sources)


def pod(draw):
    chance = draw.choice([0, 0.4, 0.6, 1])

    def containers(prefix, counts):
        return [
            stated(name=f"{prefix}{i}", image="i", resources=resources(draw, AMOUNTS, chance))
            for i in range(draw.choice(counts))
        ]

    spec = stated(
        containers=containers("a", [1, 1, 1, 2, 3]),
        initContainers=containers("i", [0, 0, 0, 1, 2]),
        resources=draw.odds(0.45) and resources(draw, POD_AMOUNTS, 0.4),
        priorityClassName=draw.choice([None, None, "high", "low"]),
        activeDeadlineSeconds=draw.odds(0.2) and 60,
        affinity=draw.odds(0.1) and affinity(draw),
        volumes=draw.odds(0.08) and [volume(draw)],
    )
    if draw.odds(0.03):
        spec["containers"][0]["env"] = [{"name": "E", "valueFrom": reference(draw)}]
    for init in spec.get("initContainers", []):
        init |= stated(restartPolicy=draw.odds(0.5) and "Always")
    if draw.odds(0.15):
        spec |= {"runtimeClassName": "sandbox", "overhead": OVERHEAD}
    return spec


def claim(draw):
    amounts = draw.some({"storage": [*STORAGE, "-1"]}, 0.95)
    return stated(
        accessModes=["ReadWriteOnce"],
        resources={"requests": amounts},
        storageClassName=draw.choice([None, "fast", "slow"]),
        volumeAttributesClassName=draw.choice([None, "high", "low"]),
    )


def service(draw):
    kind = draw.choice(["ClusterIP", "NodePort", "LoadBalancer", "LoadBalancer"])
    ports = [{"name": f"p{i}", "port": 80 + i} for i in range(draw.randint(1, 3))]
    spec = {"type": kind, "ports": ports}
    if kind != "ClusterIP" and draw.odds(0.5):
        ports[0]["nodePort"] = 30001
    if kind == "LoadBalancer" and draw.odds(0.6):
        spec["allocateLoadBalancerNodePorts"] = draw.odds(0.3)
    return spec


def limit_item(draw, kind):
    """Valid, and with defaults only for containers."""
    amounts = {"Container": AMOUNTS, "Pod": POD_AMOUNTS}.get(kind, {"storage": STORAGE})
    item = {"type": kind}
    for name, texts in amounts.items():
        fields = ["min", "defaultRequest", "default", "max"]
        chosen = dict(zip(fields, draw.rising(texts, 4), strict=True)) | {"min": texts[0]}
        chosen |= draw.choice([{}, {"max": texts[-1]}, {"min": chosen["defaultRequest"]}])
        for field in fields if kind == "Container" else ["min", "max"]:
            if draw.odds({"storage": 1, "ephemeral-storage": 0.1}.get(name, 0.3)):
                item.setdefault(field, {})[name] = chosen[field]
        if name in COMPUTE and name not in item.get("min", {}) and draw.odds(0.15):
            item.setdefault("maxLimitRequestRatio", {})[name] = draw.choice(["1", "1.1", "2", "10"])
    if kind != "PersistentVolumeClaim" and draw.odds(0.06):
        item.setdefault("max", {})[HUGE] = "4Mi"
    return item


def limit_range(draw, kinds=("Container", "Pod", "PersistentVolumeClaim")):
    chances = {"Container": 0.7, "Pod": 0.4}
    return {"limits": [limit_item(draw, k) for k in kinds if draw.odds(chances.get(k, 0.4))]}


def doubtful_limit_range(draw):
    spec = limit_range(draw)
    if not spec["limits"] or draw.odds(0.15):
        kind = draw.choice(["Container", "Pod", "PersistentVolumeClaim", "Node", "example.com/a"])
        spec["limits"].append({"type": kind})
    for _ in range(draw.randint(0, 3)):
        field = draw.choice(["min", "max", "default", "defaultRequest", "maxLimitRequestRatio"])
        name = draw.choice(ODD_NAMES if draw.odds(0.25) else ["cpu", "cpu", DEVICE])
        amount = draw.choice([*AMOUNTS["cpu"], "1.1", "-1", "20"])
        draw.choice(spec["limits"]).setdefault(field, {})[name] = amount
    return spec


def scope_test(draw, scope, operator):
    values = operator.endswith("In") and draw.sample(["high", "low"], draw.randint(1, 2))
    return stated(scopeName=scope, operator=operator, values=values)


def quota(draw):
    """Valid."""
    scope = draw.choice([None] * 7 + POD_SCOPES + ["PriorityClass", "VolumeAttributesClass"])
    keys = {
        None: POD_KEYS | CLAIM_KEYS | OTHER_KEYS,
        "BestEffort": {"pods": COUNTS, "count/pods": COUNTS},
        "VolumeAttributesClass": CLAIM_KEYS,
    }.get(scope, POD_KEYS)
    spec = {"hard": draw.some(keys, 0.15 if len(keys) > len(CLAIM_KEYS) else 0.6)}
    if scope and draw.odds(0.6):
        operator = draw.choice(OPERATORS) if scope.endswith("Class") else "Exists"
        spec["scopeSelector"] = {"matchExpressions": [scope_test(draw, scope, operator)]}
    elif scope:
        spec["scopes"] = [scope]
    return spec


def doubtful_quota(draw):
    spec = quota(draw)
    scopes = [*POD_SCOPES, "VolumeAttributesClass", "Burstable"]
    if draw.odds(0.5):
        name = draw.choice([*ODD_NAMES, *OTHER_KEYS, "limits.storage", f"limits.{HUGE}", "secrets"])
        spec["hard"][name] = draw.choice(ODD_AMOUNTS)
    if draw.odds(0.25):
        spec.setdefault("scopes", []).append(draw.choice(scopes))
    if draw.odds(0.25):
        test = scope_test(draw, draw.choice(scopes), draw.choice(OPERATORS))
        test |= draw.choice([{}, {}, {"operator": "Equals"}, {"values": []}, {"values": ["a"]}])
        spec.setdefault("scopeSelector", {"matchExpressions": []})["matchExpressions"].append(test)
    return spec


def live_quota(draw):
    spec = quota(draw)
    amounts = POD_KEYS | CLAIM_KEYS | OTHER_KEYS
    used = {key: draw.choice(["0", *amounts[key][:2]]) for key in spec["hard"]}
    return {"spec": spec, "status": {"used": used}}


def policy(draw):
    """Only one LimitRange has defaults, since the server takes two in either order."""
    ranges = [draw.odds(0.5) and limit_range(draw), draw.odds(0.1) and limit_range(draw, ["Pod"])]
    return stated(
        limitRanges=[{"spec": spec} for spec in ranges if spec],
        quotas=[live_quota(draw) for _ in range(draw.choice([0, 1, 1, 2]))],
    )


def new_object(draw):
    makers = {
        "Pod": pod,
        "PersistentVolumeClaim": claim,
        "Service": service,
        "LimitRange": doubtful_limit_range,
        "ResourceQuota": doubtful_quota,
    }
    [kind] = draw.choices(list(makers), [12, 2, 2, 2, 2])
    return {"kind": kind, "spec": makers[kind](draw)}


def corners():
    """What the releases disagree on, where chance would seldom lead."""

    def case(spec, item=None, quota=None):
        status = quota and {"used": dict.fromkeys(quota["hard"], "0")}
        return stated(
            limitRanges=item and [{"spec": {"limits": [item]}}],
            quotas=quota and [{"spec": quota, "status": status}],
            object={"kind": "Pod", "spec": spec},
        )

    def asking(name, **lists):
        return [{"name": name, "image": "i", "resources": lists}]

    one_core = {"cpu": "1"}
    a_core_each = {"type": "Container", "min": one_core}
    no_best_effort = {"hard": {"pods": "0"}, "scopes": ["BestEffort"]}
    pages = {"containers": asking("a", limits=one_core | {HUGE: "2Mi"})}
    under_two_cores = {"containers": asking("a"), "resources": {"limits": {"cpu": "2"}}}
    return [
        case(
            {"containers": asking("a", requests=one_core, limits={"cpu": "2007m"})},
            {"type": "Container", "maxLimitRequestRatio": {"cpu": "2007m"}},
        ),
        case(
            pages | {"resources": {"limits": one_core | {HUGE: "4Mi"}}},
            {"type": "Pod", "max": {HUGE: "2Mi"}},
        ),
        case(pages | {"resources": {"limits": {HUGE: "4Mi"}}}),
        case(pages | {"initContainers": asking("i")}, {"type": "Pod", "max": one_core}),
        case(
            under_two_cores
            | {"initContainers": asking("i", requests=one_core, limits={"cpu": "4"})}
        ),
        case({"containers": asking("a"), "resources": {"limits": {HUGE: "2Mi"}}}, a_core_each),
        case(
            {"containers": asking("a"), "resources": {"limits": {"memory": "0"}}},
            a_core_each,
            no_best_effort,
        ),
        case({"containers": asking("a", requests=one_core), "resources": {}}, quota=no_best_effort),
        case(under_two_cores, quota={"hard": {"limits.memory": "1Gi"}}),
        case(under_two_cores, a_core_each, {"hard": one_core}),
        case(
            {"containers": asking("a", limits={DEVICE_CLASS: "1"})},
            quota={"hard": {f"requests.{DEVICE_CLASS}": "0"}},
        ),
    ]


def running_pod(draw):
    """In any state of a resize, with removed containers and resources from claims."""

    def amounts():
        return draw.some(AMOUNTS | {HUGE: WHOLE[HUGE]}, 0.5) | draw.some({"swap": ["1Gi"]}, 0.05)

    def held(spec):
        if draw.odds(0.5):
            return stated(allocatedResources=spec.get("requests"), resources=spec)
        lists = {"allocatedResources": amounts(), "resources": {}}
        lists["resources"] = {side: amounts() for side in ("requests", "limits") if draw.odds(0.7)}
        return {name: value for name, value in lists.items() if draw.odds(0.7)}

    def statuses(containers, removed):
        containers = containers + [{"name": removed}] * draw.odds(0.15)
        return [
            {"name": c["name"], "state": {draw.choice(["running", "running", "waiting"]): {}}}
            | held(c.get("resources", {}))
            for c in draw.sample(containers, len(containers))
            if draw.odds(0.9)
        ]

    spec = pod(draw)
    spec |= stated(overhead=draw.odds(0.3) and amounts())
    reason = draw.choice(["Infeasible", "Deferred"])
    from_claims = [
        {"containerName": name} | stated(requests=amounts(), limits=amounts())
        for name in ("a0", "")
    ]
    status = stated(
        containerStatuses=statuses(spec["containers"], "gone"),
        initContainerStatuses=statuses(spec.get("initContainers", []), "gone-init"),
        conditions=draw.odds(0.3) and [{"type": "PodResizePending", "reason": reason}],
        extraNodeAllocatableResources=draw.odds(0.2) and from_claims,
    )
    if draw.odds(0.4):
        status |= held(spec.get("resources", {}))
    return {"kind": "Pod", "spec": spec, "status": status}


def main(kind, seed, count):
    draw = Draw(int(seed))
    if kind == "new":
        cases = corners()
        cases += [
            policy(draw) | {"object": new_object(draw)} for _ in range(len(cases), int(count))
        ]
    else:
        cases = [{"object": running_pod(draw)} for _ in range(int(count))]
    for case in cases:
        print(json.dumps(case))


if __name__ == "__main__":
    main(*sys.argv[1:])
