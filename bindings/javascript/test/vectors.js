import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

function lines(name) {
  const text = readFileSync(new URL(`vectors/${name}`, import.meta.url), "utf8");
  const found = text.split("\n").slice(0, -1);
  assert.ok(found.length >= 20, name);
  return found;
}

export const cases = (name) => lines(name).map((line) => JSON.parse(line));

export function rows(name) {
  const [header, ...body] = lines(name).map((line) => line.split("\t"));
  return body.map((cells) => Object.fromEntries(header.map((column, i) => [column, cells[i]])));
}

/** Runs `check` on each item, and names the one that fails. */
export function forEach(items, check) {
  for (const item of items) {
    try {
      check(item);
    } catch (cause) {
      throw new Error(`failed for ${JSON.stringify(item)}`, { cause });
    }
  }
}
