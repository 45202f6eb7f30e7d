import { wrongType } from "./arguments.js";

/** A Kubernetes object, a list such as a `V1PodList`, a watch event, or an array of those. */
export type Objects = object | Iterable<object>;

function gather(found: object[], what: string, objects: unknown): object[] {
  if (objects === null || objects === undefined) return found;
  if (typeof objects !== "object") throw wrongType(what, "objects", objects);
  if (Symbol.iterator in objects && !(objects instanceof Map)) {
    for (const item of objects as Iterable<unknown>) gather(found, what, item);
  } else {
    found.push(objects);
  }
  return found;
}

/** @internal One array of all that is in nested iterables. The library looks into lists. */
export const flattened = (what: string, objects: unknown): object[] => gather([], what, objects);
