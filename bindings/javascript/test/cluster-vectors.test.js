// What real controllers and a real scheduler did, through the reports.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import test from "node:test";
import { Inventory } from "libquantity";
import { cases, forEach } from "./vectors.js";

/** Tests each file of vectors whose name starts with `subject`. */
function replay(subject, check) {
  const names = readdirSync("vectors").filter((name) => name.startsWith(subject) && name.endsWith(".jsonl"));
  assert.ok(names.includes(`${subject}.jsonl`));
  for (const name of names) {
    test(name, () => {
      forEach(cases(name), (recorded) => {
        const all = new Inventory([recorded.live, recorded.new]);
        check(all, recorded);
        all.free();
      });
    });
  }
}

replay("rollouts", (all, { completes }) => {
  assert.equal(all.reportCheck().passes, completes);
});

replay("placements", (all, recorded) => {
  const { name } = recorded.new.metadata;
  assert.equal(all.reportNodes().pending.find((row) => row.name === name).placed, recorded.placed);
});

replay("drains", (all, { node, empties, recovers }) => {
  const { drain } = all.reportNodes({ drain: node });
  assert.deepEqual([drain.empties, drain.recovers], [empties, recovers]);
});
