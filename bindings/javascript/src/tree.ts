// Shows JavaScript values to the library's object reader, as JSON.stringify would see them.
import type { Pointer } from "./exports.js";
import { getText, setInt32, TextBuffer } from "./wasm.js";
import type { Callbacks } from "./wasm.js";

const enum Type { Null, Boolean, Number, String, Array, Object, Other }

/** What an object is, for one that does not say so itself. */
export interface Identity {
  readonly kind?: string | undefined;
  readonly apiVersion?: string | undefined;
}

interface Node {
  readonly value: unknown;
  readonly type: Type;
  /** What the user gave, which is this value or one around it. */
  readonly root: unknown;
  identity?: Identity | undefined;
  entries?: [string, unknown][];
}

/** A Date, a Quantity and a client's wrapper all have a toJSON. */
export function plain(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if ("toJSON" in value && typeof value.toJSON === "function") {
    return (value.toJSON as () => unknown)();
  }
  return value instanceof Map ? Object.fromEntries(value) : value;
}

function typeOf(value: unknown): Type {
  switch (typeof value) {
    case "string":
      return Type.String;
    case "number":
    case "bigint":
      return Type.Number;
    case "boolean":
      return Type.Boolean;
    default:
      if (value === null || value === undefined) return Type.Null;
      if (Array.isArray(value)) return Type.Array;
      // A Promise or a Set must not pass for an empty object.
      return Object.prototype.toString.call(value) === "[object Object]" ? Type.Object : Type.Other;
  }
}

/** Text stays in use while a getter runs, and that may read a tree too. So each has its own. */
const spareBuffers: TextBuffer[] = [];

/** The values that the library has seen in one call. A node is its index here, plus one. */
export class Tree implements Callbacks {
  readonly #nodes: Node[] = [];
  readonly #key = spareBuffers.pop() ?? new TextBuffer();
  readonly #text = spareBuffers.pop() ?? new TextBuffer();
  /** Thrown through the library, an exception would leak all that it holds. So it waits here. */
  #failure?: { error: unknown };

  add(value: unknown, identity?: Identity): Pointer {
    const node = this.#add(value, value);
    this.#at(node).identity = identity;
    return node;
  }

  valueAt(node: Pointer): unknown {
    return this.#nodes[node - 1]?.value;
  }

  objectAround(node: Pointer): object | undefined {
    return this.#nodes[node - 1]?.root as object | undefined;
  }

  /** Throws what a getter or a toJSON threw. */
  rethrow(): void {
    if (this.#failure) throw this.#failure.error;
  }

  close(): void {
    spareBuffers.push(this.#key, this.#text);
  }

  type(node: Pointer): Type {
    return this.#at(node).type;
  }

  member(node: Pointer, name: Pointer, length: number): Pointer {
    try {
      const { value, root, identity } = this.#at(node);
      const object = value as Record<string, unknown>;
      const key = getText(name, length);
      let member = object[key];
      // The client's models rename what is a keyword in JavaScript.
      if (key === "default") member ??= object._default;
      else if (identity) member ??= identity[key as keyof Identity];
      return member === undefined || typeof member === "function" ? 0 : this.#add(member, root);
    } catch (error) {
      return this.#fail(error);
    }
  }

  element(node: Pointer, index: number, key: Pointer, keyLength: Pointer): Pointer {
    try {
      const parent = this.#at(node);
      if (parent.type === Type.Array) {
        const array = parent.value as unknown[];
        return index < array.length ? this.#add(array[index], parent.root) : 0;
      }
      parent.entries ??= Object.entries(parent.value as object).filter(([, v]) => v !== undefined);
      const entry = parent.entries[index];
      if (!entry) return 0;
      setInt32(keyLength, this.#key.set(entry[0]));
      setInt32(key, this.#key.pointer);
      return this.#add(entry[1], parent.root);
    } catch (error) {
      return this.#fail(error);
    }
  }

  text(node: Pointer, length: Pointer): Pointer {
    try {
      setInt32(length, this.#text.set(String(this.#at(node).value)));
      return this.#text.pointer;
    } catch (error) {
      return this.#fail(error);
    }
  }

  #at(node: Pointer): Node {
    return this.#nodes[node - 1] as Node;
  }

  #add(given: unknown, root: unknown): Pointer {
    const value = plain(given);
    return this.#nodes.push({ value, type: typeOf(value), root });
  }

  #fail(error: unknown): Pointer {
    this.#failure ??= { error };
    return 0;
  }
}
