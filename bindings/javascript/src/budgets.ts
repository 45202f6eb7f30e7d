import { count } from "./arguments.js";
import { check, quote } from "./errors.js";
import type { Pointer } from "./exports.js";
import { allocate, getInt32, getInt64AsNumber, input, OUT, setInt32, wasm } from "./wasm.js";

/** A count, or a string such as `"25%"`. As in the API, the string `"1"` is an error. */
export type IntOrPercent = number | string;

/** The `spec` of a PodDisruptionBudget, with one of its two fields. */
export interface BudgetSpec {
  readonly minAvailable?: IntOrPercent | null | undefined;
  readonly maxUnavailable?: IntOrPercent | null | undefined;
}

export interface Budget {
  /** Pods that must stay healthy. */
  readonly desiredHealthy: number;
  /** Pods that may be evicted now. */
  readonly disruptionsAllowed: number;
  /** There are pods, and none may go even if all are healthy. */
  readonly blocksDrain: boolean;
  /** There are pods, and all may go at once. */
  readonly allowsOutage: boolean;
}

/** A Deployment's `strategy.rollingUpdate`. What is absent has Kubernetes' default. */
export interface RollingUpdate {
  readonly maxSurge?: IntOrPercent | null | undefined;
  readonly maxUnavailable?: IntOrPercent | null | undefined;
}

export interface Rollout {
  /** Pods above the replicas. */
  readonly surge: number;
  /** Replicas that may be down. */
  readonly unavailable: number;
  /** The most pods that exist at once. */
  readonly peak: number;
  /** The fewest pods that are available. */
  readonly floor: number;
}

// Two qty_int_or_percent structs.
const FIRST = allocate(8);
const SECOND = allocate(8);

/** Gives `slot` with the value in it, or NULL for an absent one. */
function load(slot: Pointer, name: string, value?: IntOrPercent | null): Pointer {
  if (value === undefined || value === null) return 0;
  if (typeof value === "string") {
    const length = input.set(value);
    const status = wasm.qty_percent_parse(slot, input.pointer, length, 0);
    check(status, `read ${name} ${quote(value)} as a percentage`);
  } else {
    setInt32(slot, count(name, value));
    setInt32(slot + 4, 0);
  }
  return slot;
}

/** @internal Copies a qty_budget. */
export function budgetAt(budget: Pointer): Budget {
  return {
    desiredHealthy: getInt64AsNumber(budget),
    disruptionsAllowed: getInt64AsNumber(budget + 8),
    blocksDrain: getInt32(budget + 16) === 1,
    allowsOutage: getInt32(budget + 20) === 1,
  };
}

/** The status of a budget over `expected` pods, of which `healthy` are ready; by default all. */
export function budgetStatus(
  { minAvailable, maxUnavailable }: BudgetSpec,
  { expected, healthy = expected }: { expected: number; healthy?: number },
): Budget {
  const least = load(FIRST, "minAvailable", minAvailable);
  const most = load(SECOND, "maxUnavailable", maxUnavailable);
  if (!least === !most) throw new TypeError("give one of minAvailable and maxUnavailable");
  const status = wasm.qty_budget_status(
    OUT, least ? 0 : 1, least || most,
    BigInt(count("expected", expected)), BigInt(count("healthy", healthy)),
  );
  check(status, `compute a budget of ${String(minAvailable ?? maxUnavailable)}`);
  return budgetAt(OUT);
}

/** The bounds of a Deployment's rolling update, in pods. */
export function rolloutBounds(replicas: number, rollingUpdate?: RollingUpdate | null): Rollout {
  const { maxSurge, maxUnavailable, ...others } = rollingUpdate ?? {};
  const [other] = Object.keys(others);
  if (other !== undefined) throw new TypeError(`a rollingUpdate has no field ${quote(other)}`);
  const status = wasm.qty_rollout_bounds(
    OUT, load(FIRST, "maxSurge", maxSurge), load(SECOND, "maxUnavailable", maxUnavailable),
    BigInt(count("replicas", replicas)),
  );
  check(status, "compute a rollout with that maxSurge and maxUnavailable");
  return {
    surge: getInt64AsNumber(OUT),
    unavailable: getInt64AsNumber(OUT + 8),
    peak: getInt64AsNumber(OUT + 16),
    floor: getInt64AsNumber(OUT + 24),
  };
}
