import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import test from "node:test";
import * as library from "libquantity";

test("the tarball is small, and needs nothing", () => {
  assert.ok(statSync("libquantity.tgz").size <= 160_000);
  const manifest = JSON.parse(readFileSync("node_modules/libquantity/package.json", "utf8"));
  assert.equal(manifest.dependencies, undefined);
  assert.deepEqual(Object.keys(manifest.scripts), ["prepack"]);
  const header = readFileSync("include/quantity/quantity.h", "utf8");
  assert.equal(manifest.version, /QTY_VERSION "(.*)"/.exec(header)[1]);
  assert.deepEqual(readdirSync("node_modules/libquantity").sort(), [
    "LICENSE", "NOTICE", "README.md", "dist", "package.json",
  ]);
});

const pages = readdirSync("docs", { recursive: true })
  .filter((name) => name.endsWith(".md"))
  .map((name) => readFileSync(`docs/${name}`, "utf8"));

/** The `js` blocks of a page are one program. Its comments say what a line gives, or throws. */
function programOf(page) {
  return [...page.matchAll(/^```js\n(.*?)^```/gms)]
    .map((match) => match[1])
    .join("")
    .replaceAll(/^import [^;]*;$/gm, "")
    .replaceAll(/^(.+);\s+\/\/ throws: (.+)$/gm, "assert.throws(() => $1, { message: `$2` });")
    .replaceAll(/^(.+);\s+\/\/ => (.+)$/gm, "assert.deepEqual($1, $2);");
}

test("the examples in the manual give what their comments say", () => {
  const programs = pages.map(programOf);
  assert.ok(programs.join().split("assert.").length > 15);
  for (const program of programs) {
    assert.doesNotMatch(program, /\/\/ (=>|throws)/);
    new Function("assert", ...Object.keys(library), `{${program}\n}`)(assert, ...Object.values(library));
  }
});

test("the manual or the package's README names every export", () => {
  const text = pages.join() + readFileSync("node_modules/libquantity/README.md", "utf8");
  assert.deepEqual(Object.keys(library).filter((name) => !text.includes(name)), []);
});
