import assert from "node:assert/strict";
import test from "node:test";
import {
  admissibleCount, admit, budgetStatus, explainPod, inventory, nodeAvailable, nodeFit, podLimits,
  podRequests, Quantity, rolloutBounds,
} from "libquantity";

const json = JSON.stringify;
const asJson = (value) => JSON.parse(json(value));
const podOf = (resources) => ({ spec: { containers: [{ name: "app", resources }] } });

const pod = {
  metadata: { creationTimestamp: new Date(0) },
  spec: {
    overhead: { cpu: "10m" },
    initContainers: [
      { name: "proxy", restartPolicy: "Always", resources: { requests: { cpu: "100m" } } },
      { name: "migrate", resources: { requests: { memory: "2Gi" } } },
    ],
    containers: [{ name: "app", resources: { limits: { cpu: 1, memory: "1Gi" } } }],
  },
};

test("an explanation names what set each total", () => {
  assert.deepEqual(asJson(explainPod(pod)), {
    qos: "Burstable",
    requests: {
      cpu: { amount: "1110m", source: "steady-state", overhead: "10m" },
      memory: { amount: "2Gi", source: "init-container", container: "migrate" },
    },
    limits: {
      cpu: { amount: "1010m", source: "steady-state", overhead: "10m", isBound: false },
      memory: { amount: "1Gi", source: "steady-state", isBound: false },
    },
    findings: [],
  });
  const wrong = explainPod(podOf({ requests: { memory: "500m", cpu: 2 }, limits: { cpu: 1 } }));
  assert.equal(wrong.limits.cpu.isBound, true);
  assert.deepEqual(wrong.findings.map(({ code, severity, path }) => [code, severity, path]), [
    ["slip/wrong-unit", "error", "spec.containers[0].resources.requests[memory]"],
    ["invalid/request-above-limit", "error", "spec.containers[0].resources.requests[cpu]"],
  ]);
});

test("each option changes the total", () => {
  const cpu = (subject, options) => podRequests(subject, options).cpu?.text;
  assert.equal(cpu(pod, { applyDefaults: false }), "110m");
  assert.equal(cpu(pod, { excludeOverhead: true }), "1100m");
  assert.equal(cpu(pod, { skipContainers: true }), "10m");
  assert.equal(cpu(podOf({}), { schedulerDefaults: true }), "100m");
  assert.equal(cpu(podOf({}), { missing: { cpu: 3 } }), "3");

  const resized = podOf({ requests: { cpu: 1 } });
  resized.status = {
    containerStatuses: [{ name: "app", allocatedResources: { cpu: 2 }, resources: {} }],
  };
  assert.deepEqual([cpu(resized), cpu(resized, { useStatus: true })], ["1", "2"]);
  assert.equal(nodeAvailable({ allocatable: { cpu: 8 }, pods: [resized] }).cpu.text, "6");
  resized.spec.resources = { requests: { cpu: 4 } };
  Object.assign(resized.status, { allocatedResources: { cpu: 5 }, resources: {} });
  assert.equal(cpu(resized, { skipPodLevel: true }), "1");
  assert.equal(cpu(resized, { useStatus: true }), "4");
  assert.equal(cpu(resized, { usePodStatus: true }), "5");

  assert.equal(podLimits(pod, { release: "1.38" }).cpu, undefined);
  assert.throws(() => podLimits(pod, { release: "latest" }), /the release "latest"/);
  assert.throws(() => podLimits(pod, { release: 1.4 }), TypeError);
});

test("what cannot be read throws, with the field and a suggestion", () => {
  assert.throws(() => podRequests(podOf({ limits: { memory: "512MiB", cpu: "2 cores" } })), (e) => {
    assert.match(e.message, /^cannot read spec\.containers\[0\]\.resources\.limits\[memory\]: /);
    assert.deepEqual([e.code, e.suggestion, e.findings.length], ["object", "512Mi", 2]);
    return true;
  });
  const deployment = { spec: { template: pod } };
  const others = [undefined, null, "pod", {}, [pod], { items: [pod] }, deployment];
  for (const other of [...others, podOf(Promise.resolve({})), podOf({ limits: new Set() })]) {
    assert.throws(() => podRequests(other), { code: "object" });
  }
  assert.throws(() => podRequests(pod, { policy: Promise.resolve([]) }), { code: "object" });
  assert.equal(admit(podOf({ limits: { cpu: "1 core" } })).verdict, "invalid");
});

test("what is no option is refused, and not ignored", () => {
  const quota = { spec: { hard: { pods: 0 } } };
  for (const options of [quota, [quota], { quotas: [quota] }, "1.37"]) {
    assert.throws(() => admit(pod, options), TypeError);
  }
  assert.throws(() => Quantity.parse("1").multiply(2, { round: "down" }), /no option "round"/);
  assert.throws(() => inventory(undefined), TypeError);
  assert.deepEqual([pod, pod].map(podRequests), [podRequests(pod), podRequests(pod)]);
  assert.ok(admit(podOf({}), { policy: { kind: "ResourceQuotaList", items: null } }).admitted);
});

test("getters and toJSON may use the package, and may throw", () => {
  const limits = {
    memory: { toJSON: () => podRequests(pod).memory.add("1Gi").text },
    cpu: Quantity.parse("2"),
  };
  assert.equal(json(podLimits({ toJSON: () => podOf({ limits }) })), '{"cpu":"2","memory":"3Gi"}');
  const failure = new Error("not loaded");
  const broken = podOf({ get limits() { throw failure; } });
  assert.throws(() => podRequests(broken), (error) => error === failure);
});

test("a pod that makes the memory grow is read whole", () => {
  const container = { name: "é".repeat(99), resources: { limits: { cpu: 1 } } };
  const containers = Array(30_000).fill(container);
  assert.equal(podRequests({ containers }).cpu.text, "30k");
});

test("how many pods a quota and a node take", () => {
  const quota = { spec: { hard: { cpu: 4 } }, status: { used: { cpu: "1" } } };
  const small = podOf({ requests: { cpu: "700m" } });
  assert.equal(admissibleCount(small, { policy: quota }), 4);
  assert.equal(admissibleCount(small), Infinity);

  const node = { allocatable: { cpu: 2, pods: 110 }, pods: { kind: "PodList", items: [small] } };
  assert.equal(json(nodeAvailable(node)), '{"cpu":"1300m","pods":"109"}');
  assert.deepEqual(nodeFit(small, node), { fits: true, lacking: {}, count: 1 });
  assert.equal(json(nodeFit(pod, node).lacking), '{"memory":"2Gi"}');
  assert.throws(() => nodeFit(pod, { status: node }), /status\.allocatable/);

  const first = { ...node.pods, metadata: { continue: "token" } };
  assert.throws(() => nodeAvailable({ ...node, pods: first }), /page/);
  assert.equal(nodeAvailable({ ...node, pods: [first, node.pods] }).cpu.text, "600m");
});

test("budgets and rollouts", () => {
  assert.deepEqual(budgetStatus({ minAvailable: "100%", maxUnavailable: null }, { expected: 3 }), {
    desiredHealthy: 3, disruptionsAllowed: 0, blocksDrain: true, allowsOutage: false,
  });
  assert.ok(budgetStatus({ maxUnavailable: "50%" }, { expected: 1 }).allowsOutage);
  assert.deepEqual(rolloutBounds(10), { surge: 3, unavailable: 2, peak: 13, floor: 8 });
  assert.throws(() => budgetStatus({}, { expected: 1 }), TypeError);
  assert.throws(() => budgetStatus({ minAvailable: 1 }, {}), TypeError);
  assert.throws(() => budgetStatus({ minAvailable: "1" }, { expected: 1 }), { code: "syntax" });
  assert.throws(() => budgetStatus({ minAvailable: "101%" }, { expected: 1 }), /101%/);
  assert.throws(() => rolloutBounds(3, { maxSurge: 0.5 }), RangeError);
  assert.throws(() => rolloutBounds(3, { type: "Recreate" }), TypeError);
});

test("an inventory takes the kind of items from their list, and gives the objects back", () => {
  const metadata = { labels: { app: "web" } };
  const template = { metadata, ...podOf({ requests: { cpu: "250m", memory: "64m" } }) };
  const web = { metadata: { name: "web" }, spec: { replicas: 4, template } };
  const budget = {
    apiVersion: "policy/v1",
    kind: "PodDisruptionBudget",
    metadata: { name: "most" },
    spec: { minAvailable: "75%", selector: { matchLabels: metadata.labels } },
  };
  const done = { kind: "Pod", metadata: { name: "done" }, ...pod, status: { phase: "Succeeded" } };
  const deployments = { apiVersion: "apps/v1", kind: "DeploymentList", items: [web] };
  const { workloads, total, peak, budgets, findings } = inventory([deployments, budget, done], {
    namespace: "shop",
  });
  assert.equal(workloads[0].object, web);
  assert.deepEqual([workloads[0].qos, workloads[0].requests.cpu.text], ["Burstable", "1"]);
  assert.deepEqual([total.pods, total.unbounded], [4, ["cpu", "memory"]]);
  assert.deepEqual([peak.pods, peak.requests.cpu.text], [5, "1250m"]);
  assert.deepEqual(budgets, [{
    namespace: "shop", name: "most",
    desiredHealthy: 3, disruptionsAllowed: 1, blocksDrain: false, allowsOutage: false,
  }]);
  assert.deepEqual(findings.map(({ code, object }) => [code, object]), [["slip/wrong-unit", web]]);
  assert.throws(() => inventory(deployments.items), /kind/);
  assert.throws(() => inventory(Promise.resolve(deployments)), { code: "object" });
});

test("a client's Date counts as the timestamp that it stands for", () => {
  const member = (name, deletionTimestamp) => ({
    metadata: { name, uid: name, labels: { app: "db" }, deletionTimestamp },
    ...podOf({}),
    status: { phase: "Running", conditions: [{ type: "Ready", status: "True" }] },
  });
  const pods = { kind: "PodList", items: [member("a"), member("b"), member("c", new Date(0))] };
  const spec = { minAvailable: 1, selector: {} };
  const budget = { apiVersion: "policy/v1", kind: "PodDisruptionBudget", spec };
  assert.equal(inventory([pods, budget]).budgets[0].disruptionsAllowed, 1);
});
