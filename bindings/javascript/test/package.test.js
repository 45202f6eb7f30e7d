import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import test from "node:test";
import * as library from "libquantity";

test("the tarball is small, and needs nothing", () => {
  assert.ok(statSync("libquantity.tgz").size <= 100_000);
  const manifest = JSON.parse(readFileSync("node_modules/libquantity/package.json", "utf8"));
  assert.equal(manifest.dependencies, undefined);
  assert.deepEqual(Object.keys(manifest.scripts), ["prepack"]);
  assert.equal(manifest.version, /QTY_VERSION "(.*)"/.exec(readFileSync("quantity.h", "utf8"))[1]);
  assert.deepEqual(readdirSync("node_modules/libquantity").sort(), [
    "LICENSE", "NOTICE", "README.md", "dist", "package.json",
  ]);
});

test("the examples in the manual give what their comments say", () => {
  const manual = readFileSync("javascript.md", "utf8");
  const blocks = [...manual.matchAll(/^```js\n(.*?)^```/gms)].map((match) => match[1]);
  const program = blocks
    .join("")
    .replaceAll(/^import .*$/gm, "")
    .replaceAll(/^(.+);\s+\/\/ throws: (.+)$/gm, "assert.throws(() => $1, { message: `$2` });")
    .replaceAll(/^(.+);\s+\/\/ => (.+)$/gm, "assert.deepEqual($1, $2);");
  assert.ok(program.split("assert.").length > 15);
  assert.doesNotMatch(program, /\/\/ (=>|throws)/);
  new Function("assert", ...Object.keys(library), program)(assert, ...Object.values(library));
  for (const name of Object.keys(library)) assert.ok(manual.includes(name), name);
});
