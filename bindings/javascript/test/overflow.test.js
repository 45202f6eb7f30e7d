// A stack overflow in the caller's own recursion may strike at any point within a call.
import assert from "node:assert/strict";
import test from "node:test";
import { explainPod, inventory, Inventory, millicores, Quantity, ResourceList } from "libquantity";

const huge = "12345678901234567890123456789012345";
const containers = [{ name: "a", resources: { limits: { cpu: "250m", memory: huge } } }];
const pod = { kind: "Pod", metadata: { name: "a" }, spec: { containers } };

/** Runs `work` at each depth from the end of the stack up, until it returns. Counts the overflows. */
function atEndOfStack(work) {
  let overflows = 0;
  const descend = () => {
    try {
      return descend();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      overflows++;
      return work();
    }
  };
  return { answer: descend(), overflows };
}

const CALLS = {
  millicores: () => millicores("0.1234567890123456789012"),
  "Quantity.parse": () => Quantity.parse(huge).text,
  multiply: () => Quantity.parse(huge).multiply(1.5).milliValue,
  "ResourceList.add": () => ResourceList.add({ cpu: huge }, { cpu: 1 }),
  explainPod: () => explainPod(pod),
  inventory: () => inventory([pod]).total,
};

for (const [name, call] of Object.entries(CALLS)) {
  test(`${name} still answers after stack overflows`, () => {
    const expected = call();
    for (let round = 0; round < 100; round++) {
      const { answer, overflows } = atEndOfStack(call);
      assert.ok(overflows > 1);
      assert.deepEqual(answer, expected);
    }
  });
}

test("an overflow changes no quantity", () => {
  for (let round = 0; round < 100; round++) {
    const one = Quantity.parse("1");
    assert.equal(atEndOfStack(() => one.add("2")).answer.text, "3");
  }
});

test("an overflow leaves no inventory half changed", () => {
  const all = new Inventory();
  for (let round = 1; round <= 20; round++) {
    const next = { ...pod, metadata: { name: `pod-${round}`, uid: "u" } };
    const { answer } = atEndOfStack(() => (all.add(next), all.total));
    assert.equal(answer.requests.cpu.milliValue, BigInt(250 * round));
  }
});
