import type { Pointer, Status } from "./exports.js";
import { getInt32, getInt64AsNumber, getText, input, OUT, wasm } from "./wasm.js";

/** What the library has to say about an object. */
export interface Finding {
  /** A name such as `"quota/exceeded"`, which keeps its meaning in every release. */
  readonly code: string;
  /** `"fatal"` means that the object cannot be read. */
  readonly severity: "warning" | "error" | "fatal";
  /** The field at fault, such as `"spec.containers[0].resources.limits[cpu]"`. */
  readonly path: string;
  readonly message: string;
}

export type ErrorCode =
  | "syntax" | "suffix" | "limit" | "overflow" | "inexact" | "memory" | "argument"
  | "division-by-zero" | "name" | "object";

const CODES: Partial<Record<Status, ErrorCode>> = {
  1: "syntax", 2: "suffix", 3: "limit", 4: "overflow", 5: "inexact", 6: "memory", 8: "argument",
  9: "division-by-zero", 10: "name", 12: "object",
};

/** @internal */
export const OK = 0;
const OVERFLOW = 4;
/** @internal */
export const BAD_NAME = 10;
/** @internal */
export const BAD_OBJECT = 12;

type Details = Partial<Pick<QuantityError, "offset" | "suggestion" | "alternative" | "findings">>;

/** The library refused some text or an object, or cannot give a result. */
export class QuantityError extends Error {
  override readonly name = "QuantityError";
  readonly code: ErrorCode;
  /** Why, in a few words, such as `"unknown suffix"`. */
  declare readonly cause: string;
  /** Where in the refused text the fault starts. */
  declare readonly offset?: number;
  /** The quantity that was probably meant. */
  declare readonly suggestion?: string;
  /** A second reading, where the text is ambiguous. */
  declare readonly alternative?: string;
  /** For an object that cannot be read, all that was found in it. */
  readonly findings: readonly Finding[] = [];

  /** @internal */
  constructor(status: Status, message: string, cause: string, details: Details = {}) {
    super(message, { cause });
    this.code = CODES[status] ?? "argument";
    Object.assign(this, details);
  }
}

/** @internal Throws unless `status` is OK. `action` completes the words "cannot ...". */
export function check(status: Status, action: string): void {
  if (status === OK) return;
  const cause = getText(wasm.qty_status_text(status));
  throw new QuantityError(status, `cannot ${action}: ${cause}`, cause);
}

/** @internal The same after a call that has filled a qty_diagnosis at OUT. */
export function checkDiagnosed(status: Status, action: string): void {
  if (status === OK) return;
  const cause = getText(getInt32(OUT + 4));
  throw new QuantityError(status, `cannot ${action}: ${cause}`, cause);
}

/** @internal The int64 that a call has given. Throws if it failed, or past the safe integers. */
export function exactAt(at: Pointer, status: Status, action: string): number {
  const value = getInt64AsNumber(at);
  check(status || (Number.isSafeInteger(value) ? OK : OVERFLOW), action);
  return value;
}

/** @internal Text as a message shows it. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}...` : text);
}

/** @internal Why the library refuses `text` as a quantity. */
export function parseError(text: string, flags: number): QuantityError {
  const length = input.set(text);
  const status = wasm.qty_diagnose(input.pointer, length, flags, OUT);
  // The members of a qty_diagnosis.
  const offset = getText(input.pointer, getInt32(OUT)).length;
  const cause = getText(getInt32(OUT + 4));
  const suggestion = getText(OUT + 8);
  const alternative = getText(OUT + 56);

  const meant = [suggestion, alternative].filter(Boolean).map(quote).join(" or ");
  const message = `cannot parse ${quote(text)}: ${cause}${meant && `; did you mean ${meant}?`}`;
  return new QuantityError(status, message, cause, {
    offset,
    ...(suggestion && { suggestion }),
    ...(alternative && { alternative }),
  });
}
