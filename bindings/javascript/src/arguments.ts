// Checks of arguments. WebAssembly would silently make some integer of any value.
import { quote } from "./errors.js";

/** `"up"` is away from zero, as Kubernetes rounds. `"exact"` throws if digits would be lost. */
export type Rounding = (typeof ROUNDINGS)[number];
const ROUNDINGS = [
  "up", "down", "floor", "ceiling", "half-up", "half-down", "half-even", "exact",
] as const;

export interface ParseOptions {
  /** Refuses text such as `"Mi"`, which Kubernetes reads as zero. */
  readonly requireDigit?: boolean | undefined;
  /** Refuses that too, and text that would be rounded or capped. */
  readonly strict?: boolean | undefined;
}

/** @internal */
export function parseFlags(options?: ParseOptions): number {
  // A number is the index that comes in `texts.map(Quantity.parse)`.
  if (options === undefined || typeof options === "number") return 0;
  const { strict, requireDigit } = optionsOf(options);
  return (strict ? 1 : 0) | (requireDigit ? 4 : 0);
}

/** @internal */
export function describe(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? "an array" : "an object";
}

/** @internal */
export function wrongType(what: string, expected: string, value: unknown): TypeError {
  return new TypeError(`${what} must be ${expected}, not ${describe(value)}`);
}

/** @internal */
export function text(what: string, value: unknown): string {
  if (typeof value !== "string") throw wrongType(what, "a string", value);
  return value;
}

const OPTION_NAMES = new Set([
  "allocatable", "apiVersion", "applyDefaults", "asIs", "baseline", "binary", "by", "cpu",
  "denominator", "divisor", "drain", "dryRun", "evictionHard", "excludeOverhead", "explain",
  "headroom", "ignore", "keepLimits", "kind", "kinds", "kubeReserved", "linear", "lose",
  "maxReplicas", "memory", "minReplicas", "missing", "namespace", "newPod", "node", "nodeCritical",
  "nodes", "period", "places", "policy", "release", "requireDigit", "rounding", "schedulerDefaults",
  "skipContainers", "skipPodLevel", "sort", "step", "steps", "strict", "suggest", "systemReserved",
  "target", "toleranceDown", "toleranceUp", "usePodStatus", "useStatus", "value",
]);

/** @internal Refuses what would be ignored, as in `humanize(1)` or `admit(pod, quota)`. */
export function optionsOf<T extends object>(options: T | undefined): Partial<T> {
  if (options === undefined) return {};
  if (!options || typeof options !== "object") throw wrongType("options", "an object", options);
  for (const name in options) {
    if (!OPTION_NAMES.has(name)) throw new TypeError(`there is no option ${quote(name)}`);
  }
  return options;
}

/** @internal The library's number for one of `words`. */
export function choice(what: string, words: readonly string[], word: string): number {
  const index = words.indexOf(word);
  if (index >= 0) return index;
  throw new RangeError(`${what} must be one of ${words.join(", ")}, not ${describe(word)}`);
}

/** @internal */
export const roundingOf = (name: Rounding = "up"): number => choice("rounding", ROUNDINGS, name);

/** @internal A whole number from 0 that fits an int32. */
export function count(what: string, value: unknown): number {
  if (typeof value !== "number") throw wrongType(what, "a number", value);
  if (value >= 0 && (value | 0) === value) return value;
  throw new RangeError(`${what} must be a whole number from 0 to 2147483647, not ${String(value)}`);
}

/** @internal */
export function int64(what: string, value: unknown): bigint {
  if (typeof value !== "number" && typeof value !== "bigint") {
    throw wrongType(what, "a number or a bigint", value);
  }
  const fits =
    typeof value === "number" ? Number.isSafeInteger(value) : BigInt.asIntN(64, value) === value;
  if (fits) return BigInt(value);
  throw new RangeError(`${what} must be a safe integer or a 64-bit bigint, not ${String(value)}`);
}

/** @internal The shortest digits of a number, and how many of them stand after its point. */
export function digitsOf(what: string, value: unknown): [digits: string, scale: number] {
  if (typeof value === "bigint") return [String(value), 0];
  if (typeof value !== "number") throw wrongType(what, "a number or a bigint", value);
  if (!Number.isFinite(value)) throw new RangeError(`${what} must be finite, not ${String(value)}`);
  const [mantissa = "", exponent = "0"] = String(value).split("e");
  const [whole = "", fraction = ""] = mantissa.split(".");
  return [whole + fraction, fraction.length - Number(exponent)];
}
