import assert from "node:assert/strict";
import test from "node:test";
import { ObjectSerializer } from "@kubernetes/client-node/dist/gen/models/ObjectSerializer.js";
import { admit, inventory, Inventory, ResourceList } from "libquantity";
import { budget, cluster, metrics, node, pod, quota, specOf, web } from "./cluster.js";
import { cases } from "./vectors.js";

const strings = ResourceList.toStrings;
const codes = (findings) => findings.map(({ code }) => code);
const lone = (name, cpu) => pod(name, "a", cpu, {});

test("it follows a real watch", () => {
  const watched = new Inventory();
  for (const { events, used, pods } of cases("watch.jsonl")) {
    for (const event of events) watched.add(event);
    for (const [name, count] of Object.entries(pods)) {
      assert.equal(watched.node(name).available.pods.value, BigInt(110 - count));
    }
    for (const [namespace, hard] of Object.entries(used)) {
      watched.add({ apiVersion: "v1", kind: "ResourceQuota", metadata: { namespace, name: "all" }, spec: { hard } });
      assert.ok(ResourceList.equal(watched.quota(namespace, "all").needed, hard), namespace);
    }
  }
});

test("objects are replaced, removed and listed anew", () => {
  const [first, second, resized] = [lone("x", "1"), lone("y", "100m"), lone("x", "300m")];
  resized.metadata.resourceVersion = "2";
  const all = new Inventory([node("a", 2), first, second]);
  const earlier = all.total;
  all.add([resized, first]);
  assert.deepEqual([earlier.requests.cpu.text, all.total.requests.cpu.text], ["1100m", "400m"]);
  assert.deepEqual(new Set(all.workloads.map(({ object }) => object)), new Set([resized, second]));
  all.remove(second);
  assert.equal(all.node("a").available.cpu.text, "1700m");
  all.replace([{ ...second, kind: undefined, apiVersion: undefined }], { apiVersion: "v1", kind: "Pod" });
  assert.equal(all.total.requests.cpu.text, "100m");
  all.replace({ apiVersion: "v1", kind: "PodList", items: [] });
  assert.deepEqual([all.total.pods, all.nodeNames, all.node("b")], [0, ["a"], undefined]);
});

test("a quota's amounts, and a namespace's policy", () => {
  const all = new Inventory([cluster, web("1", 3)]);
  const { hard, used, needed, peak } = all.quota("shop", "compute");
  assert.deepEqual([hard, used, needed].map(({ cpu }) => cpu.text), ["4", "2", "3"]);
  assert.ok(peak.cpu.compare(needed.cpu) >= 0);
  assert.deepEqual(all.quotaNames, [{ namespace: "shop", name: "compute" }]);
  assert.equal(all.quota("default", "compute"), undefined);

  const policy = all.policy("shop");
  all.add(quota(40, { resourceVersion: "2" }));
  const large = { spec: specOf("30") };
  assert.ok(admit(large, { policy: all.policy("shop") }).admitted);
  all.free();
  assert.equal(admit(large, { policy }).verdict, "quota");
  assert.throws(() => all.total, /the inventory has been freed/);
  all.free();
});

test("what a server sends in place of all the objects is never totalled", () => {
  const denied = { kind: "Status", apiVersion: "v1", status: "Failure", code: 403, message: "forbidden" };
  const table = { kind: "Table", apiVersion: "meta.k8s.io/v1", rows: [] };
  const pageOf = (item, metadata) => ({ kind: "PodList", apiVersion: "v1", metadata, items: [item] });
  const first = pageOf(lone("x"), { resourceVersion: "7", continue: "more" });
  const asModel = ObjectSerializer.deserialize(first, "V1PodList", "");
  for (const reply of [denied, table, first, asModel]) {
    assert.throws(() => inventory(reply), (error) => error.findings[0].severity === "fatal");
  }
  const all = new Inventory(first);
  assert.deepEqual(all.findings.map(({ severity, object }) => [severity, object]), [["fatal", first]]);
  assert.throws(() => all.total, { code: "object" });
  assert.throws(() => all.reportPods(), { code: "object" });
  all.add(pageOf(lone("y"), { resourceVersion: "7" }));
  assert.deepEqual([all.total.pods, all.findings], [2, []]);
});

test("an object that cannot be read, or whose getter throws, leaves the others", () => {
  const all = new Inventory(lone("x", "1"));
  const bad = lone("y", "2 cores");
  assert.throws(() => all.add([bad, lone("z", "1")]), { code: "object", suggestion: "2" });
  assert.deepEqual(all.findings.map(({ code, object }) => [code, object]), [["invalid/quantity", bad]]);
  all.remove(bad);

  const failure = new Error("not loaded");
  const broken = { ...lone("x", "5"), get status() { throw failure; } };
  assert.throws(() => all.add([lone("w"), broken]), (error) => error === failure);
  for (const reenter of [() => all.free(), () => all.add(lone("w")), () => all.total]) {
    assert.throws(() => all.add({ toJSON: reenter }), /the inventory is in use/);
  }
  assert.deepEqual([all.total.requests.cpu.text, all.findings], ["2", []]);
});

test("a custom kind counts once it is defined", () => {
  const type = { apiVersion: "example.com/v1", kind: "Cache" };
  const cache = { ...type, metadata: { name: "c" }, spec: { size: 3, each: { requests: { cpu: 2 } } } };
  const kinds = [{ ...type, resources: "spec.each", replicas: "spec.size" }];
  assert.equal(inventory(cache, { kinds }).total.requests.cpu.text, "6");
});

test("the report on pods", () => {
  const [baseline, all] = [new Inventory(cluster), new Inventory([cluster, web("1", 3)])];
  const [row] = all.reportPods({ explain: true }).workloads;
  assert.deepEqual([row.name, row.replicas, row.explain.requests.cpu.containers], ["web", 3, ["app"]]);
  assert.deepEqual(all.reportPods({ by: "label:app" }).groups.map(({ name }) => name), ["web"]);
  assert.equal(all.reportPods({ baseline }).change.requests.cpu, "1");
  assert.equal(all.reportPods({ baseline: all }).change.pods, 0);
  assert.deepEqual(all.reportPods().total.requests, strings(all.total.requests));
  assert.throws(() => all.reportPods({ by: "team" }), /cannot take "team" for by/);
  assert.throws(() => all.reportPods({ baseline: cluster }), TypeError);
});

test("the check, with ignore and strict", () => {
  const all = new Inventory([cluster, web("1", 5)]);
  const { findings, passes } = all.reportCheck();
  assert.deepEqual([codes(findings), findings[0].name, passes], [["quota/exceeded"], "compute", false]);
  assert.ok(all.reportCheck({ ignore: ["slip", "quota"] }).passes);
  all.add([web("1100m", 2), quota(2.5, { resourceVersion: "2" })]);
  assert.deepEqual(codes(all.reportCheck().findings), ["quota/stuck-rollout"]);

  const warned = new Inventory([web("1"), budget(0)]);
  assert.deepEqual([false, true].map((strict) => warned.reportCheck({ strict }).passes), [true, false]);
});

test("nodes, drains and new nodes", () => {
  const all = new Inventory(cluster);
  assert.deepEqual(all.reportNodes().nodes.map(({ free }) => free.cpu), ["1", "3"]);
  assert.ok(all.reportNodes({ drain: "a" }).drain.recovers);
  assert.ok(!all.reportNodes({ drain: ["a", "zone=b"] }).passes);
  all.add(budget(2));
  assert.ok(!all.reportNodes({ drain: "a" }).drain.empties);
  assert.ok(all.reportNodes({ lose: "a" }).drain.recovers);
  assert.throws(() => all.reportNodes({ drain: "c" }), { name: "QuantityError" });
  all.add(web("1", 9));
  assert.equal(all.reportNodes({ node: { cpu: 2, memory: "8Gi" } }).newNodes, 2);
});

test("quotas and usage", () => {
  const all = new Inventory([cluster, metrics("web-1-x", "250m"), metrics("web-1-y", "750m")]);
  const { quotas, suggestions } = all.reportQuota({ suggest: true, headroom: 100 });
  assert.deepEqual([quotas[0].hard, quotas[0].needed], [{ cpu: "4" }, { cpu: "2" }]);
  assert.equal(Object.entries(suggestions[0].hard).find(([key]) => key.endsWith("cpu"))[1], "6");
  const { items, sum, total } = all.reportTop({ sort: "cpu" });
  assert.deepEqual([items[0].name, sum.cpu, total.requestsPercent.cpu], ["web-1-y", "1", 50]);
});
