import { choice, count, optionsOf } from "./arguments.js";
import { check, checkDiagnosed } from "./errors.js";
import type { Pointer } from "./exports.js";
import { LEFT, load, RIGHT } from "./quantity.js";
import type { Amount } from "./quantity.js";
import { scoped } from "./scope.js";
import { getInt64AsNumber, OUT, wasm } from "./wasm.js";

const KINDS = ["utilization", "average-value", "value", "value-per-replica"] as const;

/** One pod in one reading of a metric. Leave out those that have failed or are being deleted. */
export interface PodReading {
  /** Absent where it is missing, and for a metric that has one value. */
  readonly usage?: Amount | undefined;
  /** That of its containers and sidecars together. Only a utilization needs it. */
  readonly request?: Amount | undefined;
  /** The default is true. */
  readonly ready?: boolean | undefined;
}

export interface AutoscalerOptions {
  /** For a utilization, a whole number such as 80. */
  readonly target: Amount;
  readonly maxReplicas: number;
  /** The default is 1. */
  readonly minReplicas?: number | undefined;
  /** The default is `"utilization"`. The last two are for an Object or External metric. */
  readonly kind?: (typeof KINDS)[number];
  /** The reading of an Object or External metric. */
  readonly value?: Amount | undefined;
  /** The default of each is 0.1. */
  readonly toleranceDown?: Amount | undefined;
  readonly toleranceUp?: Amount | undefined;
}

const optional = (slot: Pointer, amount?: Amount) => (amount === undefined ? 0 : load(slot, amount));

/**
 * The replicas that one metric of a HorizontalPodAutoscaler asks for, before stabilization windows
 * and rate policies. Throws where it could not decide, as when no ready pod has a usage.
 */
export function desiredReplicas(
  current: number,
  pods: Iterable<PodReading>,
  options: AutoscalerOptions,
): number {
  const { target, maxReplicas, minReplicas = 1, kind = "utilization", value } = optionsOf(options);
  const { toleranceDown, toleranceUp } = options;
  const replicas = (what: string, number: unknown) => BigInt(count(what, number));
  return scoped((scope) => {
    const make = (out: Pointer) =>
      wasm.qty_autoscaler_new(
        out, choice("kind", KINDS, kind), load(LEFT, target as Amount),
        replicas("minReplicas", minReplicas), replicas("maxReplicas", maxReplicas),
      );
    const scaler = scope.own(make, wasm.qty_autoscaler_free, "scale to that target in those bounds");
    const tolerances = [optional(LEFT, toleranceDown), optional(RIGHT, toleranceUp)] as const;
    check(wasm.qty_autoscaler_set_tolerances(scaler, ...tolerances), "take those tolerances");
    for (const { usage, request, ready = true } of pods) {
      const amounts = [optional(LEFT, usage), optional(RIGHT, request)] as const;
      check(wasm.qty_autoscaler_add_pod(scaler, ...amounts, ready ? 0 : 1), "count a pod's reading");
    }
    const status = wasm.qty_autoscaler_replicas(
      scaler, replicas("the current replicas", current), optional(LEFT, value), OUT + 104, OUT,
    );
    checkDiagnosed(status, "choose the replicas");
    return getInt64AsNumber(OUT + 104);
  });
}
