import { wrongType } from "./arguments.js";
import { check } from "./errors.js";
import type { Pointer } from "./exports.js";
import { each } from "./objects.js";
import type { Objects } from "./objects.js";
import { StoredPod } from "./pods.js";
import type { Pod } from "./pods.js";
import type { PolicyOptions, ReleaseOptions } from "./policy.js";
import type { Amounts, ResourceList } from "./resource-list.js";
import { listAt, scoped } from "./scope.js";
import type { Scope } from "./scope.js";
import { getCount, getInt32, OUT, wasm } from "./wasm.js";

/** A node, as the scheduler accounts for it. */
export interface NodeState {
  /** Its `status.allocatable`. What it does not list is zero, `pods` included. */
  readonly allocatable: Amounts;
  /** The pods that are on it. Finished ones take nothing. */
  readonly pods?: Objects | undefined;
}

export interface Fit {
  readonly fits: boolean;
  /** The resources of which the node has too little, each with how much is lacking. */
  readonly lacking: ResourceList;
  /** How many pods like this one fit. */
  readonly count: number;
}

function readNode(scope: Scope, state: NodeState, options: ReleaseOptions): Pointer {
  const { allocatable, pods } = state;
  if (!allocatable) throw wrongType("allocatable", "a node's status.allocatable", allocatable);
  const amounts = scope.readList(allocatable);
  const node = scope.own((out) => wasm.qty_node_new(out, amounts), wasm.qty_node_free);
  for (const [pod] of each("a node's pods", pods)) {
    scoped((inner) => {
      const stored = new StoredPod(inner, pod, { release: options.release, usePodStatus: true });
      if (wasm.qty_pod_is_finished(stored.handle)) return;
      check(wasm.qty_node_add_pods(node, stored.requests(), 1n), "put a pod on the node");
    }, options);
  }
  return node;
}

/** What a node has free. An amount is negative where its pods ask for more than it has. */
export function nodeAvailable(node: NodeState, options: ReleaseOptions = {}): ResourceList {
  return scoped((scope) => {
    const account = readNode(scope, node, options);
    return listAt(wasm.qty_node_available(account));
  }, options);
}

/** Whether a node has the resources for one more pod. Taints and affinity are not weighed. */
export function nodeFit(pod: Pod, node: NodeState, options: PolicyOptions = {}): Fit {
  return scoped((scope) => {
    const account = readNode(scope, node, options);
    const requests = new StoredPod(scope, pod, options).requests();
    const lacking = scope.newList();
    check(wasm.qty_node_fits(lacking, account, requests, OUT), "fit a pod");
    const fits = getInt32(OUT) === 1;
    check(wasm.qty_node_fit_count(account, requests, OUT), "count pods");
    const count = getCount(OUT);
    return { fits, lacking: listAt(lacking), count };
  }, options);
}
