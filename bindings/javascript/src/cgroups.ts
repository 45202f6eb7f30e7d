// The numbers that the kubelet and the container runtime derive from a pod.
import { count, optionsOf, text } from "./arguments.js";
import { exactAt, quote } from "./errors.js";
import { containerIndex, StoredPod } from "./pods.js";
import type { Pod, PodOptions } from "./pods.js";
import type { PolicyOptions } from "./policy.js";
import { LEFT, load } from "./quantity.js";
import type { Amount } from "./quantity.js";
import type { Amounts } from "./resource-list.js";
import { scoped } from "./scope.js";
import { input, OUT, wasm } from "./wasm.js";

export type StoredPodOptions = Pick<PodOptions, "applyDefaults" | keyof PolicyOptions>;

export interface PeriodOptions {
  /** In microseconds. The default is 100,000. */
  readonly period?: number;
}

/** The values of a pod's own cgroup. Each limit is undefined where the pod has none. */
export interface Cgroup {
  readonly cpuShares: number;
  /** Microseconds in each period. */
  readonly cpuQuota: number | undefined;
  /** Bytes. */
  readonly memory: number | undefined;
}

const periodOf = ({ period = 100_000 }: PeriodOptions): bigint => BigInt(count("period", period));

/** cgroup v1's `cpu.shares` for a cpu request. */
export function cpuShares(request: Amount): number {
  return exactAt(OUT, wasm.qty_cgroup_cpu_shares(load(LEFT, request), OUT), "give cpu shares");
}

/** The microseconds that a cpu limit may use in each period; undefined for a limit of zero. */
export function cpuQuota(limit: Amount, options?: PeriodOptions): number | undefined {
  const period = periodOf(optionsOf(options));
  const status = wasm.qty_cgroup_cpu_quota(load(LEFT, limit), period, OUT);
  return exactAt(OUT, status, "give a cpu quota") || undefined;
}

/** cgroup v2's `cpu.weight`. `linear` is the formula of older runtimes, and of pods' cgroups. */
export function cpuWeight(shares: number, options?: { readonly linear?: boolean }): number {
  const flags = optionsOf(options).linear ? 1 : 0;
  const status = wasm.qty_cgroup_cpu_weight(BigInt(count("shares", shares)), flags, OUT);
  return exactAt(OUT, status, "give a cpu weight");
}

export function podCgroup(pod: Pod, options: StoredPodOptions & PeriodOptions = {}): Cgroup {
  return scoped((scope) => {
    const { handle } = new StoredPod(scope, pod, options, true);
    const status = wasm.qty_cgroup_pod(handle, periodOf(options), OUT, OUT + 8, OUT + 16);
    const at = (offset: number) => exactAt(OUT + offset, status, "give a pod's cgroup");
    return { cpuShares: at(0), cpuQuota: at(8) || undefined, memory: at(16) || undefined };
  }, options);
}

/** A container's `oom_score_adj`, on a node with this `capacity` of memory. */
export function oomScoreAdjustment(
  pod: Pod,
  container: string,
  capacity: Amount,
  options: StoredPodOptions & { readonly nodeCritical?: boolean } = {},
): number {
  return scoped((scope) => {
    const { handle } = new StoredPod(scope, pod, options, true);
    const flags = options.nodeCritical ? 1 : 0;
    const index = containerIndex(handle, container);
    const status = wasm.qty_oom_score_adjustment(handle, index, load(LEFT, capacity), flags, OUT);
    return exactAt(OUT, status, "give an OOM score");
  }, options);
}

export interface DownwardOptions extends StoredPodOptions {
  /** The default is 1. */
  readonly divisor?: Amount | undefined;
  /** The node's amounts, which stand in for a limit that is missing. */
  readonly allocatable?: Amounts;
}

/** What a `resourceFieldRef` to `field`, such as `"limits.memory"`, shows a container. */
export function downwardValue(
  pod: Pod,
  container: string,
  field: string,
  options: DownwardOptions = {},
): number {
  return scoped((scope) => {
    const { handle } = new StoredPod(scope, pod, options, true);
    const index = containerIndex(handle, container);
    const allocatable = scope.readList(options.allocatable);
    const divisor = load(LEFT, options.divisor ?? 1);
    const length = input.set(text("a field", field));
    const status = wasm.qty_downward_value(
      handle, index, input.pointer, length, divisor, allocatable, OUT,
    );
    return exactAt(OUT, status, `give ${quote(field)}`);
  }, options);
}
