// The answers of Kubernetes' own code on cgroups, thresholds and autoscaling, through the package.
import assert from "node:assert/strict";
import test from "node:test";
import {
  cpuQuota, cpuShares, cpuWeight, desiredReplicas, downwardValue, evictionThreshold,
  nodeAllocatable, oomScoreAdjustment, podCgroup, ResourceList,
} from "libquantity";
import { forEach, rows } from "./vectors.js";

const optional = (text) => (text === "-" ? undefined : text);

function listOf(text = "-") {
  const pairs = text.split(",").map((pair) => pair.split("="));
  return text === "-" ? undefined : Object.fromEntries(pairs.filter((pair) => pair.length === 2));
}

/** Each part is a container's kind or `pod`, and then lists in the order of qty_pod_field. */
function podOf(text) {
  const spec = { initContainers: [], containers: [] };
  for (const [name, part] of text.split("; ").entries()) {
    const [kind, requests, limits, , , , overhead] = part.split(" ").map((each, i) => (i ? listOf(each) : each));
    const container = { name: `c${name}`, resources: { requests, limits } };
    if (kind === "pod") Object.assign(spec, { overhead }, (requests || limits) && { resources: { requests, limits } });
    else if (kind === "app") spec.containers.push(container);
    else spec.initContainers.push({ ...container, restartPolicy: kind === "sidecar" ? "Always" : undefined });
  }
  return { spec };
}

test("cpu", () => {
  forEach(rows("node.tsv"), ({ cpu, shares, weight }) => {
    assert.deepEqual([cpuShares(cpu), cpuWeight(Number(shares))], [shares, weight].map(Number));
  });
  forEach(rows("nodes/cpu.tsv"), ({ cpu, period, quota }) => {
    assert.equal(cpuQuota(cpu, { period: Number(period) }), Number(quota) || undefined);
  });
  assert.deepEqual([cpuQuota("250m"), cpuWeight(1024, { linear: true })], [25_000, 39]);
  assert.throws(() => cpuShares(-1), { code: "argument" });
});

test("thresholds and allocatable amounts", () => {
  forEach(rows("nodes/thresholds.tsv"), ({ threshold, capacity, reserved }) => {
    if (reserved === "error") assert.throws(() => evictionThreshold(threshold, capacity));
    else assert.ok(evictionThreshold(threshold, capacity).equals(reserved));
  });
  forEach(rows("nodes/allocatable.tsv"), ({ capacity, kube, system, thresholds, allocatable }) => {
    const options = { kubeReserved: listOf(kube), systemReserved: listOf(system), evictionHard: thresholds };
    assert.ok(ResourceList.equal(nodeAllocatable(listOf(capacity), options), listOf(allocatable)));
  });
  const memoryLeft = (evictionHard) => nodeAllocatable({ memory: "1Gi" }, { evictionHard }).memory.text;
  assert.equal(memoryLeft({ "memory.available": "24Mi", "nodefs.available": "10%" }), "1000Mi");
  assert.throws(() => memoryLeft({ memory: "24Mi" }), /unknown eviction signal/);
});

test("what the kubelet gives a pod and its containers", () => {
  forEach(rows("nodes/containers.tsv"), (row) => {
    const [pod, name, allocatable] = [podOf(row.pod), `c${row.index}`, listOf(row.allocatable)];
    const options = { release: "1.37", applyDefaults: false };
    const { cpuShares, cpuQuota = 0, memory = 0 } = podCgroup(pod, options);
    assert.equal(`${cpuShares} ${cpuQuota} ${memory}`, row.cgroup);
    const nodeCritical = row.critical === "1";
    assert.equal(oomScoreAdjustment(pod, name, allocatable.memory, { ...options, nodeCritical }), Number(row.oom));
    const { divisor } = row;
    assert.equal(downwardValue(pod, name, row.field, { ...options, divisor, allocatable }), Number(row.downward));
  });
  assert.throws(() => downwardValue(podOf("app"), "web", "limits.cpu"), /no container named "web"/);
});

test("autoscaling", () => {
  const kinds = ["utilization", "average-value", "value", "value-per-replica"];
  forEach(rows("nodes/autoscaling.tsv"), (row) => {
    const readings = row.pods.split(" ").filter(Boolean).map((pod) => pod.split("/").map(optional));
    const pods = readings.map(([usage, request, unready]) => ({ usage, request, ready: unready === "0" }));
    const replicas = () =>
      desiredReplicas(Number(row.current), pods, {
        kind: kinds[row.kind], target: row.target, value: optional(row.value),
        toleranceDown: optional(row.down), toleranceUp: optional(row.up),
        minReplicas: 0, maxReplicas: 2 ** 31 - 1,
      });
    if (/^\d+$/.test(row.replicas)) assert.equal(replicas(), Number(row.replicas));
    else assert.throws(replicas, { code: row.replicas });
  });
  assert.throws(() => desiredReplicas(2, [{ request: 1 }], { target: 80, maxReplicas: 9 }), /usage/);
  assert.throws(() => desiredReplicas(2, [], { target: 80 }), /maxReplicas must be a number/);
});
