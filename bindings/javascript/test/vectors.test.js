// The library's shared vectors, through the package.
import assert from "node:assert/strict";
import test from "node:test";
import { ObjectSerializer } from "@kubernetes/client-node/dist/gen/models/ObjectSerializer.js";
import {
  admit, budgetStatus, bytes, inventory, millicores, nodeFit, podLimits, podQos, podRequests,
  Quantity, ResourceList, rolloutBounds,
} from "libquantity";
import { cases, forEach, rows } from "./vectors.js";

const FORMS = {
  "plain objects": (object) => object,
  "the client's models": (object, type) => ObjectSerializer.deserialize(object, type, ""),
};

const intOrPercent = (text) => (text.endsWith("%") ? text : Number(text));
const int64Text = (value) => (BigInt.asIntN(64, value) === value ? String(value) : "-");

test("quantities", () => {
  forEach(rows("quantities.tsv"), (row) => {
    if (row.status !== "ok") {
      assert.throws(() => Quantity.parse(row.text), { name: "QuantityError", code: row.status });
      return;
    }
    const q = Quantity.parse(row.text);
    assert.deepEqual({ ...q }, { text: row.canonical, format: row.format });
    assert.equal(int64Text(q.value), row.value);
    assert.equal(int64Text(q.milliValue), row.milli_value);
    assert.equal(q.equals(q.value) ? int64Text(q.value) : "-", row.as_int64);
    assert.equal(q.toNumber(), Number(row.double.replace("inf", "Infinity")));
    for (const [convert, text] of [[bytes, row.value], [millicores, row.milli_value]]) {
      if (Number.isSafeInteger(Number(text))) assert.equal(convert(row.text), Number(text));
      else assert.throws(() => convert(row.text), { code: "overflow" });
    }
  });
});

test("arithmetic", () => {
  const methods = { add: "add", sub: "subtract", mul: "multiply", cmp: "compare" };
  forEach(rows("arithmetic.tsv"), ({ operation, a, b, result }) => {
    // The newest quantity is not parsed again, so each operand takes a turn as that.
    const left = () => Quantity.parse(a);
    const right = () => (operation === "mul" ? BigInt(b) : Quantity.parse(b));
    const older = right();
    assert.equal(String(left()[methods[operation]](older)), result);
    assert.equal(String(left()[methods[operation]](right())), result);
  });
});

function assertAmounts(list, expected, names = Object.keys(list)) {
  const counted = Object.entries(list).filter(([name, q]) => names.includes(name) && q.sign !== 0);
  const stated = Object.entries(ResourceList.from(expected)).filter(([, q]) => q.sign !== 0);
  assert.ok(
    ResourceList.equal(Object.fromEntries(counted), Object.fromEntries(stated)),
    JSON.stringify(list),
  );
}

for (const [form, convert] of Object.entries(FORMS)) {
  test(`pods, as ${form}`, () => {
    const names = ["cpu", "memory", "ephemeral-storage"];
    forEach(cases("pods.jsonl"), ({ spec, limitRange, qos, requests, limits }) => {
      const pod = convert({ spec }, "V1Pod");
      const options = { policy: limitRange && convert({ spec: limitRange }, "V1LimitRange") };
      assert.equal(podQos(pod, options), qos);
      assertAmounts(podRequests(pod, options), requests, [...names, "nvidia.com/gpu"]);
      assertAmounts(podLimits(pod, options), limits, names);
    });
  });

  test(`evictions, as ${form}`, () => {
    forEach(cases("evictions.jsonl"), ({ objects, pods, evictable }) => {
      const version = ({ apiVersion }) => apiVersion.split("/").pop().toUpperCase();
      const converted = objects.map((object) => convert(object, version(object) + object.kind));
      const [first] = inventory(converted, { nodes: 2 }).workloads;
      assert.deepEqual([first.pods, first.isEvictable], [pods, evictable]);
    });
  });

  test(`admission, as ${form}`, () => {
    forEach(cases("admission.jsonl"), ({ object, limitRanges, quotas, verdict, exceeded }) => {
      const policy = [
        convert({ items: limitRanges ?? [] }, "V1LimitRangeList"),
        convert({ items: quotas ?? [] }, "V1ResourceQuotaList"),
      ];
      const answer = admit(convert(object, `V1${object.kind}`), { policy });
      assert.equal(answer.verdict, verdict);
      assert.equal(answer.admitted, verdict === "admitted");
      assert.ok(answer.admitted || answer.findings.some(({ code }) => code.startsWith(verdict)));
      for (const key of exceeded ?? []) {
        assert.ok(answer.findings.some(({ path }) => path === `spec.hard[${key}]`), key);
      }
    });
  });
}

for (const release of ["1.37", "1.38"]) {
  test(`admission and totals by the rules of ${release}`, () => {
    forEach(cases(`admission-${release}.jsonl`), (recorded) => {
      const { object, limitRanges, quotas, verdict, qos, totals } = recorded;
      const options = { release, policy: [limitRanges, quotas] };
      assert.equal(admit(object, options).verdict, verdict);
      if (qos) assert.equal(podQos(object, options), qos);
      if (totals?.flags === 0) assertAmounts(podRequests(object, options), totals.requests);
    });
  });
}

test("fits", () => {
  forEach(cases("fits.jsonl"), ({ allocatable, bound, spec, lacking }) => {
    const pods = bound.map((pod) => ({ spec: pod.spec, status: { phase: pod.phase } }));
    const fit = nodeFit(spec, { allocatable, pods });
    assert.deepEqual(Object.keys(fit.lacking), lacking);
    assert.equal(fit.fits, lacking.length === 0);
    assert.equal(fit.fits, fit.count > 0);
  });
});

test("budgets", () => {
  forEach(rows("budgets.tsv"), (row) => {
    const pods = { expected: Number(row.expected), healthy: Number(row.healthy) };
    const budget = budgetStatus({ [row.field]: intOrPercent(row.value) }, pods);
    assert.equal(budget.desiredHealthy, Number(row.desired_healthy));
    assert.equal(budget.disruptionsAllowed, Number(row.disruptions_allowed));
  });
});

test("rollouts", () => {
  forEach(rows("rollouts.tsv"), (row) => {
    const { peak, floor } = rolloutBounds(Number(row.replicas), {
      maxSurge: intOrPercent(row.max_surge),
      maxUnavailable: intOrPercent(row.max_unavailable),
    });
    assert.deepEqual([peak, floor], [Number(row.max_pods), Number(row.min_available)]);
  });
});
