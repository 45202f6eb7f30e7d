import assert from "node:assert/strict";
import test from "node:test";
import { bytes, millicores, Quantity, QuantityError, ResourceList } from "libquantity";

const q = Quantity.parse;
const json = JSON.stringify;

test("a quantity comes from a string, a number, a bigint or a quantity", () => {
  const texts = ["0.5", 0.1, 1e21, -0, 1e-12, 10n ** 30n + 1n, q("1Ki")].map(
    (amount) => new Quantity(amount).text,
  );
  assert.deepEqual(texts, ["500m", "100m", "1e21", "0", "1n", `1${"0".repeat(29)}1`, "1Ki"]);
  for (const other of [undefined, null, true, {}, ["1"], Symbol("1")]) {
    assert.throws(() => new Quantity(other), TypeError);
    assert.throws(() => q("1").add(other), TypeError);
    assert.throws(() => millicores(other), TypeError);
  }
  assert.throws(() => q(1), TypeError);
  for (const number of [NaN, Infinity]) assert.throws(() => new Quantity(number), RangeError);
});

test("strict parsing", () => {
  assert.equal(q("Mi").text, "0");
  assert.throws(() => q("Mi", { requireDigit: true }), { code: "syntax" });
  assert.equal(q("0.1n", { requireDigit: true }).text, "1n");
  assert.throws(() => q("0.1n", { strict: true }), { code: "inexact" });
  assert.throws(() => new Quantity(1e-12, { strict: true }), { code: "inexact" });
  assert.throws(() => ResourceList.from({ memory: "16Ei" }, { strict: true }), { code: "object" });
});

test("operators throw, and text is canonical", () => {
  const [half, one] = [q("0.5"), q("1")];
  for (const use of [() => half > one, () => half + one, () => half * 2, () => Math.max(half)]) {
    assert.throws(use, /use compare, add/);
  }
  assert.equal(`${half} ${json({ half })}`, '500m {"half":"500m"}');
  assert.deepEqual(["1", "900m", "1Ki", "1k"].sort(Quantity.compare), ["900m", "1", "1k", "1Ki"]);
});

test("a quantity is immutable, and tools that look at properties see its value", () => {
  const memory = q("1Gi");
  assert.throws(() => (memory.text = "2Gi"), TypeError);
  assert.equal(memory.withFormat("DecimalSI").add(1).text, "1073741825");
  assert.equal(memory.add("1Gi").text, "2Gi");
  assert.deepEqual(memory, q("1024Mi"));
  assert.notDeepEqual(memory, q("2Gi"));
  assert.equal(new Proxy(memory, {}).value, 2n ** 30n);
});

test("a failed call changes no quantity", () => {
  const newest = q("9e9999");
  assert.throws(() => newest.add(newest), { code: "limit" });
  assert.throws(() => q("1GB"), QuantityError);
  assert.throws(() => newest.roundTo("7", { rounding: "exact" }), { code: "inexact" });
  assert.equal(newest.value, 9n * 10n ** 9999n);
  assert.equal(newest.negate().milliValue, -9n * 10n ** 10002n);
  assert.equal(newest.toUnit("n", { places: 1000 }).length, 10_009 + 1002);
});

test("arithmetic rounds once, as asked", () => {
  const results = [
    q("1Gi").multiply(0.8, { step: "1Mi", rounding: "floor" }),
    q("3").multiply(0.1),
    q("1e30").multiply(1.5e-28),
    q("2").multiply(-1e21),
    q("1").divide(3),
    q("1").divide(3n, { step: "1m", rounding: "down" }),
    q("250m").roundTo("100m", { rounding: "half-even" }),
    q("-1").abs().min("2").max(0.5),
    Quantity.sum(new Set(["500m", 0.25, 2n])),
    Quantity.sum(["1Gi", "512Mi"]),
  ];
  assert.equal(results.join(" "), "819Mi 300m 150 -2e21 333333334n 333m 200m 1 2750m 1536Mi");
  assert.equal(q("1.5Gi").ratio("8Gi"), 0.1875);
  assert.deepEqual([millicores(0.1), millicores("1n"), bytes("1.5Gi")], [100, 1, 1610612736]);
});

test("an argument is never bent to fit", () => {
  const one = q("1");
  const refused = [
    () => one.divide(1.5),
    () => one.divide(2n ** 64n + 1n),
    () => one.multiply(NaN),
    () => one.roundTo("1", { rounding: "nearest" }),
    () => one.humanize({ places: 2 ** 32 }),
    () => one.toUnit("m", { places: -1 }),
    () => one.withFormat("binary"),
  ];
  for (const call of refused) assert.throws(call, RangeError);
  assert.throws(() => one.multiply("2"), TypeError);
  assert.throws(() => Quantity.sum("12"), TypeError);
  assert.throws(() => one.roundTo("1", "floor"), TypeError);
  assert.throws(() => one.humanize(1), TypeError);
  assert.throws(() => one.divide(0), { code: "division-by-zero" });
  assert.throws(() => one.ratio("0"), { code: "division-by-zero" });
  assert.throws(() => one.toUnit("GB"), { code: "suffix" });
});

test("units and text for people", () => {
  const memory = q("1.5Gi");
  assert.equal(memory.toUnit("Gi"), "1.5Gi");
  assert.equal(memory.toUnit("G", { places: 1, rounding: "up" }), "1.7G");
  assert.equal(memory.humanize(), "1.5Gi");
  assert.equal(memory.humanize({ binary: false, places: 3 }), "1.611G");
  assert.equal(q("2000000").humanize({ binary: true }), "1.91Mi");
});

test("an error has its cause and a suggestion", () => {
  assert.throws(() => q("1GB"), {
    message: 'cannot parse "1GB": unknown suffix; did you mean "1G" or "1Gi"?',
    code: "syntax", cause: "unknown suffix", offset: 2, suggestion: "1G", alternative: "1Gi",
  });
  // Cut to bytes, the first two would read as "1m" and "11".
  for (const text of ["1\u016d", "1\u0131", "1\0", "1\ud800", "\ufeff1"]) {
    assert.throws(() => q(text), { code: "syntax" });
  }
  assert.throws(() => q("1".repeat(1e6)), (e) => e.code === "limit" && e.message.length < 200);
});

test("a list is multiplied by any factor that a quantity is, and rounded once", () => {
  const times = (...rest) => Object.values(ResourceList.multiply({ a: "1Gi", b: "-1" }, ...rest)).join();
  assert.equal(times(1.2, { steps: { a: "1Mi" } }), "1229Mi,-1200m");
  assert.equal(times(1e21), "1073741824e21,-1e21");
  assert.equal(times(1 / 8100, { steps: { a: "1Ki" } }), "130Ki,-123457n");
  assert.equal(times(0.5, { denominator: -3, steps: { a: "1Mi" }, rounding: "floor" }), "-171Mi,166666666n");
  assert.equal(ResourceList.multiply({ a: "1n" }, 2.6, { denominator: 6, rounding: "half-up" }).a.text, "0");
  assert.throws(() => times(1, { denominator: 0 }), { code: "division-by-zero" });
  assert.throws(() => times(1, { denominator: 3, rounding: "exact" }), { code: "inexact" });
  assert.throws(() => ResourceList.multiply({}, NaN), RangeError);
});

test("resource lists", () => {
  const web = { cpu: 0.5, memory: q("1Gi"), unset: undefined };
  const other = new Map([["cpu", "2"], ["example.com/größe", 1n]]);
  assert.equal(json(ResourceList.from(web)), '{"cpu":"500m","memory":"1Gi"}');
  assert.equal(json(ResourceList.sum([web, undefined, web])), '{"cpu":"1","memory":"2Gi"}');
  assert.equal(json(ResourceList.sum([])), "{}");
  assert.equal(ResourceList.add(web, other)["example.com/größe"].text, "1");
  assert.equal(ResourceList.subtract(web, other).cpu.text, "-1500m");
  assert.equal(ResourceList.max(web, other).cpu.text, "2");
  assert.equal(ResourceList.min(web, other).cpu.text, "500m");
  assert.equal(json(ResourceList.diff(web, { cpu: "600m", memory: "1024Mi" })), '{"cpu":"100m"}');
  assert.ok(!ResourceList.equal(web, other));
  const scaled = ResourceList.multiply(web, 80, { denominator: 100, steps: { memory: "1Mi" } });
  assert.deepEqual(ResourceList.toStrings(scaled), { cpu: "400m", memory: "820Mi" });
  assert.ok(Object.isFrozen(scaled));
  assert.equal(json(ResourceList.from(JSON.parse('{"__proto__":1}'))), '{"__proto__":"1"}');
  for (const bad of ["cpu=1", [web], { cpu: NaN }, { cpu: true }, { cpu: () => 1 }]) {
    assert.throws(() => ResourceList.from(bad), { code: "object" });
  }
});
