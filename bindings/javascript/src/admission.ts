import { check } from "./errors.js";
import type { Finding } from "./errors.js";
import type { Pod } from "./pods.js";
import { readPod, readPolicy } from "./policy.js";
import type { PolicyOptions } from "./policy.js";
import { findingsAt, scoped } from "./scope.js";
import { getCount, getInt32, OUT, wasm } from "./wasm.js";

const VERDICTS = ["admitted", "invalid", "limit-range", "quota"] as const;
const DRY_RUN = 1;

export interface Admission {
  readonly admitted: boolean;
  /** The first of the API server's steps that refuses the object, if any does. */
  readonly verdict: (typeof VERDICTS)[number];
  /** The reasons of every step, and likely slips. */
  readonly findings: readonly Finding[];
}

/**
 * Whether the API server takes a new object, as far as its amounts decide that. An object without
 * a `kind` is a Pod. One that cannot be read is `"invalid"`.
 */
export function admit(object: object, options: PolicyOptions = {}): Admission {
  return scoped((scope) => {
    const findings = scope.newFindings();
    const status = scope.call(
      (policy, reader, node) => wasm.qty_admit_object(policy, reader, node, DRY_RUN, findings, OUT),
      readPolicy(scope, options),
      scope.tree.add(object, { kind: "Pod" }),
      findings,
    );
    check(status, "admit an object");
    const verdict = VERDICTS[getInt32(OUT)] ?? "invalid";
    return { admitted: verdict === "admitted", verdict, findings: findingsAt(findings) };
  }, options);
}

/** How many more pods like this one the policy admits; `Infinity` if no quota bounds them. */
export function admissibleCount(pod: Pod, options: PolicyOptions = {}): number {
  return scoped((scope) => {
    const policy = readPolicy(scope, options);
    check(wasm.qty_policy_fit_count(policy, readPod(scope, pod, options), OUT), "count pods");
    return getCount(OUT);
  }, options);
}
