import assert from "node:assert/strict";
import test from "node:test";
import {
  admissibleCount, admit, podDemand, podPatch, podQos, podRequests, Policy, resizeContainer, ResourceList,
  scalePod,
} from "libquantity";
import { pod, quota, specOf } from "./cluster.js";
import { cases, forEach } from "./vectors.js";

const create = (object, rest) => ({ operation: "CREATE", object: { kind: "Pod", ...object }, ...rest });

test("recorded admission requests", () => {
  forEach(cases("reviews.jsonl"), ({ policy, request, verdict }) => {
    const answer = new Policy(policy).review(request);
    assert.equal(answer.verdict, verdict);
    assert.ok(answer.admitted || answer.findings.length > 0);
  });
});

test("a policy charges what it admits, and nothing else", () => {
  const policy = new Policy(quota(4));
  const object = { spec: specOf("1500m") };
  const used = () => policy.quotas[0].used.cpu.text;
  const broken = { spec: { ...object.spec, get volumes() { throw new Error("not loaded"); } } };
  assert.throws(() => policy.review(create(broken)), /not loaded/);
  assert.ok(policy.review(create(object), { dryRun: true }).admitted);
  assert.ok(policy.review(create(object, { dryRun: true })).admitted);
  assert.ok(admit(object, { policy }).admitted);
  assert.deepEqual([used(), admissibleCount(object, { policy })], ["2", 1]);
  assert.deepEqual([policy.review(create(object)).verdict, policy.admit(object).verdict], ["admitted", "quota"]);
  assert.deepEqual([used(), policy.usage(object)["requests.cpu"].text], ["3500m", "1500m"]);
  policy.add({ type: "DELETED", object: quota(4) });
  assert.ok(policy.admit(object).admitted);
  assert.throws(() => policy.review({ object }), { code: "object" });
  policy.free();
  assert.throws(() => podRequests(object, { policy }), /the policy has been freed/);
});

test("an object is judged as it stands if the caller cannot store defaults", () => {
  const policy = new Policy({ spec: { limits: [{ type: "Container", max: { cpu: 2 } }] } });
  const request = create({ spec: specOf("1") });
  assert.deepEqual([false, true].map((asIs) => policy.review(request, { asIs }).verdict), ["admitted", "limit-range"]);
});

test("a policy has its own release", () => {
  const object = { spec: { ...specOf("1"), resources: { requests: { cpu: 3 } } } };
  const cpuIn = (release) => podRequests(object, { policy: new Policy([], { release }) }).cpu.text;
  assert.deepEqual(["1.33", "1.34"].map(cpuIn), ["1", "3"]);
});

function patched(object, patch) {
  const copy = structuredClone(object);
  for (const { path, value } of patch) {
    const steps = path.split("/").slice(1);
    steps.slice(0, -1).reduce((parent, step) => parent[step], copy)[steps.at(-1)] = value;
  }
  return copy;
}

test("a scaled pod is still admitted, and keeps its class", () => {
  const valid = cases("pods.jsonl").filter(({ spec, limitRange }) => !limitRange && !spec.overhead);
  assert.ok(valid.length > 100);
  forEach(valid, ({ spec, qos }) => {
    const scaled = patched({ spec }, scalePod({ spec }, { cpu: 0.37, memory: "120%", newPod: true }));
    assert.deepEqual([admit(scaled).verdict, podQos(scaled)], ["admitted", qos]);
  });
});

test("patches", () => {
  const object = { spec: specOf("1") };
  const path = "/spec/containers/0/resources";
  const changes = (patch) => Object.fromEntries(patch.map((each) => [each.path.slice(path.length), each.value]));
  assert.deepEqual(changes(scalePod(object, { cpu: 1.2, memory: "50%" })), {
    "/requests/cpu": "1200m", "/requests/memory": "512Mi", "/limits/memory": "512Mi",
  });
  assert.deepEqual(changes(scalePod(object, { memory: 0.5, keepLimits: true })), { "/requests/memory": "512Mi" });
  assert.deepEqual(changes(resizeContainer(object, "app", { memory: "2Gi" })), {
    "/requests/memory": "2Gi", "/limits/memory": "2Gi",
  });
  assert.deepEqual(podPatch(object, { spec: specOf("1000m") }), []);
  assert.deepEqual(changes(podPatch(object, { spec: specOf(2) })), { "/requests/cpu": "2" });
  assert.throws(() => podPatch(object, { spec: { containers: [] } }), { code: "argument" });
  assert.throws(() => scalePod(object, { cpu: 0 }), { code: "argument" });
  assert.throws(() => scalePod(object, { cpu: "1.2" }), TypeError);
});

test("what a pod takes on its node", () => {
  const resized = pod("x", "a", "500m");
  resized.status.containerStatuses = [{ name: "app", resources: { requests: { cpu: 2 } } }];
  assert.deepEqual(ResourceList.toStrings(podDemand(resized)), { cpu: "2", memory: "1Gi" });
  assert.deepEqual(podDemand({ ...resized, status: { phase: "Failed" } }), {});
  assert.throws(() => podDemand({ kind: "PodMetrics", containers: [{ usage: { cpu: 1 } }] }), { code: "object" });
});
