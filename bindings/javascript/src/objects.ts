import { wrongType } from "./arguments.js";
import { plain } from "./tree.js";
import type { Identity } from "./tree.js";

/** A Kubernetes object, a list such as a `V1PodList`, or an array of either. */
export type Objects = object | Iterable<object>;

function listOf(value: object): (Identity & { items: unknown[] }) | undefined {
  const list = (plain(value) ?? {}) as Record<string, unknown>;
  const { kind = "List", apiVersion } = list;
  // Go writes an empty list as null.
  const items = list.items === null ? [] : list.items;
  if (typeof kind !== "string" || !kind.endsWith("List") || !Array.isArray(items)) return undefined;
  const itemKind = kind.slice(0, -"List".length);
  const hasVersion = itemKind && typeof apiVersion === "string";
  return { items, kind: itemKind || undefined, apiVersion: hasVersion ? apiVersion : undefined };
}

/** @internal Each object, with what its list says of it: the items of a typed list have no kind. */
export function* each(
  what: string,
  objects: unknown,
  identity?: Identity,
): Generator<[object, Identity | undefined]> {
  if (objects === null || objects === undefined) return;
  if (typeof objects !== "object") throw wrongType(what, "objects", objects);
  const list = listOf(objects);
  if (list) {
    for (const item of list.items) yield* each(what, item, list);
  } else if (Symbol.iterator in objects && !(objects instanceof Map)) {
    for (const item of objects as Iterable<unknown>) yield* each(what, item);
  } else {
    yield [objects, identity];
  }
}
