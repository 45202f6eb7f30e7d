import { wrongType } from "./arguments.js";
import type { ParseOptions } from "./arguments.js";
import { check, quote } from "./errors.js";
import type { Pointer } from "./exports.js";
import { each } from "./objects.js";
import type { Objects } from "./objects.js";
import type { Scope } from "./scope.js";
import { getInt32, input, OUT, wasm } from "./wasm.js";

export interface ReleaseOptions extends ParseOptions {
  /** The Kubernetes version whose rules apply, such as `"1.37"`. The default is 1.34. */
  readonly release?: string | undefined;
}

export interface PolicyOptions extends ReleaseOptions {
  /** LimitRanges, ResourceQuotas, RuntimeClasses, PriorityClasses and StorageClasses. */
  readonly policy?: Objects | undefined;
}

/** @internal */
export function releaseOf({ release = "1.34" }: ReleaseOptions): number {
  if (typeof release !== "string") throw wrongType("release", "a string", release);
  const length = input.set(release);
  check(wasm.qty_release_parse(OUT, input.pointer, length), `read the release ${quote(release)}`);
  return getInt32(OUT);
}

/** @internal */
export function readPolicy(scope: Scope, options: PolicyOptions): Pointer {
  const policy = scope.own(wasm.qty_policy_new, wasm.qty_policy_free);
  check(wasm.qty_policy_set_release(policy, releaseOf(options)), "set the release");
  for (const [object, identity] of each("a policy", options.policy)) {
    scope.read(wasm.qty_policy_add, policy, object, identity);
  }
  return policy;
}

/** @internal Reads a pod as it is written. */
export function readPod(
  scope: Scope,
  pod: object,
  options: ReleaseOptions,
  findings: Pointer = 0,
): Pointer {
  const out = scope.own(wasm.qty_pod_new, wasm.qty_pod_free);
  check(wasm.qty_pod_set_release(out, releaseOf(options)), "set the release");
  return scope.read(wasm.qty_pod_read, out, pod, undefined, findings);
}
