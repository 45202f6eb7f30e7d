import { check } from "./errors.js";
import { readPod } from "./pods.js";
import type { Pod } from "./pods.js";
import { judge, withPolicy } from "./policy.js";
import type { Admission, AdmitOptions, PolicyOptions } from "./policy.js";
import { scoped } from "./scope.js";
import { getCount, OUT, wasm } from "./wasm.js";

/**
 * Whether the API server takes a new object, as far as its amounts decide that. An object without
 * a `kind` is a Pod. One that cannot be read is `"invalid"`. No quota is charged.
 */
export function admit(
  object: object,
  options: PolicyOptions & Pick<AdmitOptions, "asIs"> = {},
): Admission {
  return scoped((scope) => {
    const how = { dryRun: true, asIs: options.asIs };
    return withPolicy(scope, options, (policy) => judge(scope, policy, { object }, how));
  }, options);
}

/** How many more pods like this one the policy admits; `Infinity` if no quota bounds them. */
export function admissibleCount(pod: Pod, options: PolicyOptions = {}): number {
  return scoped((scope) => {
    const template = readPod(scope, scope.tree.plant(pod), options);
    return withPolicy(scope, options, (policy) => {
      check(wasm.qty_policy_fit_count(policy, template, OUT), "count pods");
      return getCount(OUT);
    });
  }, options);
}
