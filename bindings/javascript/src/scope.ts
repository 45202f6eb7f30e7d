// The library's handles live for one call of the package, so that users have nothing to free.
import { parseFlags } from "./arguments.js";
import type { ParseOptions } from "./arguments.js";
import { BAD_OBJECT, check, parseError, QuantityError } from "./errors.js";
import type { Finding } from "./errors.js";
import type { Pointer, Status } from "./exports.js";
import { quantityAt } from "./quantity.js";
import type { Quantity } from "./quantity.js";
import { Tree } from "./tree.js";
import type { Identity } from "./tree.js";
import { exchangeHost, getInt32, getText, OUT, wasm } from "./wasm.js";

const SEVERITIES = ["warning", "error", "fatal"] as const;

/** A function of the library that reads a node into its first argument. */
export type Read = (out: Pointer, reader: Pointer, node: Pointer, findings: Pointer) => Status;

export class Scope {
  readonly tree = new Tree();
  readonly #owned: [free: (handle: Pointer) => void, handle: Pointer][] = [];
  readonly #flags: number;
  #reader: Pointer = 0;

  constructor(flags: number) {
    this.#flags = flags;
  }

  /** Makes a handle, which is freed when the scope ends. */
  own(make: (out: Pointer) => Status, free: (handle: Pointer) => void): Pointer {
    check(make(OUT), "take the input");
    const handle = getInt32(OUT);
    this.#owned.push([free, handle]);
    return handle;
  }

  close(): void {
    for (const [free, handle] of this.#owned) free(handle);
    this.tree.close();
  }

  newList(): Pointer {
    return this.own(wasm.qty_list_new, wasm.qty_list_free);
  }

  newFindings(): Pointer {
    return this.own(wasm.qty_findings_new, wasm.qty_findings_free);
  }

  /** Has `read` look into a node of the tree. Returns its status. */
  call(read: Read, out: Pointer, node: Pointer, findings: Pointer): Status {
    if (!this.#reader) {
      this.#reader = this.own(wasm.qty_js_reader_new, wasm.qty_reader_free);
      wasm.qty_reader_set_flags(this.#reader, this.#flags);
    }
    const outer = exchangeHost(this.tree);
    const status = read(out, this.#reader, node, findings);
    exchangeHost(outer);
    this.tree.rethrow();
    return status;
  }

  /** Reads `value` into `out`, or throws. */
  read(read: Read, out: Pointer, value: unknown, identity?: Identity, findings = 0): Pointer {
    const node = this.tree.add(value, identity);
    const status = this.call(read, out, node, findings);
    if (status === BAD_OBJECT) {
      // Looking for findings takes time, so a caller that wants none has them only now.
      const causes = findings || this.newFindings();
      if (!findings) this.call(read, out, node, causes);
      throw this.#objectError(causes);
    }
    check(status, "read an object");
    return out;
  }

  /** Reads an object of amounts, into `out` or else a new list. */
  readList(amounts: unknown, out = this.newList()): Pointer {
    return this.read(wasm.qty_list_read, out, amounts ?? {});
  }

  #objectError(list: Pointer): QuantityError {
    const findings = findingsAt(list);
    const index = findings.findIndex(({ severity }) => severity === "fatal");
    const { code, path, message } = findings[index] ?? { path: "", message: "it keeps changing" };
    const value = this.tree.valueAt(wasm.qty_findings_node(list, index));
    const isBadText = code === "invalid/quantity" && typeof value === "string";
    const { suggestion, alternative } = isBadText ? parseError(value, this.#flags) : {};
    const summary = `cannot read ${path || "an object"}: ${message}`;
    return new QuantityError(BAD_OBJECT, summary, message, {
      findings,
      ...(suggestion && { suggestion }),
      ...(alternative && { alternative }),
    });
  }
}

export function scoped<T>(work: (scope: Scope) => T, options?: ParseOptions): T {
  const scope = new Scope(parseFlags(options));
  try {
    return work(scope);
  } finally {
    scope.close();
  }
}

export function findingsAt(list: Pointer): Finding[] {
  return Array.from({ length: wasm.qty_findings_count(list) }, (_, index) => ({
    code: getText(wasm.qty_findings_code(list, index)),
    severity: SEVERITIES[wasm.qty_findings_severity(list, index)] ?? "error",
    path: getText(wasm.qty_findings_path(list, index)),
    message: getText(wasm.qty_findings_message(list, index)),
  }));
}

/** Copies a qty_list. */
export function listAt(list: Pointer): Readonly<Record<string, Quantity>> {
  const entries: [string, Quantity][] = [];
  for (let amount; (amount = wasm.qty_list_at(list, entries.length, OUT, OUT + 4)); ) {
    entries.push([getText(getInt32(OUT), getInt32(OUT + 4)), quantityAt(amount)]);
  }
  return Object.freeze(Object.fromEntries(entries));
}
