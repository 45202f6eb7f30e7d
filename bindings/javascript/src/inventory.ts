import { count, wrongType } from "./arguments.js";
import { budgetAt } from "./budgets.js";
import type { Budget } from "./budgets.js";
import { check } from "./errors.js";
import type { Finding } from "./errors.js";
import type { Pointer } from "./exports.js";
import { each } from "./objects.js";
import type { Objects } from "./objects.js";
import { qosName } from "./pods.js";
import type { Qos } from "./pods.js";
import { releaseOf } from "./policy.js";
import type { ReleaseOptions } from "./policy.js";
import type { ResourceList } from "./resource-list.js";
import { findingsAt, listAt, scoped } from "./scope.js";
import type { Read, Scope } from "./scope.js";
import { getInt32, getText, input, OUT, wasm } from "./wasm.js";

export interface InventoryOptions extends ReleaseOptions {
  /** For objects that name none. The default is `"default"`. */
  readonly namespace?: string;
  /** The number of nodes on which each DaemonSet runs. The default is to go by the objects. */
  readonly nodes?: number;
}

/** A finding, with the object that its path leads into. */
export interface ObjectFinding extends Finding {
  readonly object: object | undefined;
}

export interface Total {
  readonly pods: number;
  readonly requests: ResourceList;
  /** The sums of the limits that are set. */
  readonly limits: ResourceList;
  /** The resources whose limit is no bound, since a container has none. */
  readonly unbounded: readonly string[];
}

/** A Pod, or an object that makes pods, with the total of those. */
export interface Workload extends Total {
  readonly object: object;
  readonly qos: Qos;
  /** Whether the budgets let one of its pods be evicted now. */
  readonly isEvictable: boolean;
}

export interface Inventory {
  /** An object whose owner stands for it is not among them. */
  readonly workloads: readonly Workload[];
  readonly total: Total;
  /** The total while every workload rolls out at once. */
  readonly peak: Total;
  readonly budgets: readonly (Budget & { readonly namespace: string; readonly name: string })[];
  /** Likely slips, and what the totals assume or leave out. */
  readonly findings: readonly ObjectFinding[];
}

/** In the order of their marks' bits. */
const UNBOUNDED = ["cpu", "memory", "ephemeral-storage"];

const add: Read = (out, reader, node, findings) =>
  wasm.qty_inventory_add(out, reader, node, 0, 0, 0, 0, findings);

function newInventory(scope: Scope, options: InventoryOptions): Pointer {
  const { namespace = "" } = options;
  if (typeof namespace !== "string") throw wrongType("namespace", "a string", namespace);
  const release = releaseOf(options);
  const length = input.set(namespace);
  const make = (out: Pointer) => wasm.qty_inventory_new(out, release, input.pointer, length);
  return scope.own(make, wasm.qty_inventory_free);
}

function objectFindingsAt(scope: Scope, list: Pointer): ObjectFinding[] {
  return findingsAt(list).map((finding, index) => ({
    ...finding,
    object: scope.tree.objectAround(wasm.qty_findings_node(list, index)),
  }));
}

function totalAt(total: Pointer): Total {
  const marks = wasm.qty_total_marks(total);
  return {
    pods: Number(wasm.qty_total_pods(total)),
    requests: listAt(wasm.qty_total_requests(total)),
    limits: listAt(wasm.qty_total_limits(total)),
    unbounded: UNBOUNDED.filter((_, bit) => marks & (1 << bit)),
  };
}

function workloadsOf(scope: Scope, handle: Pointer): Workload[] {
  const total = scope.own(wasm.qty_total_new, wasm.qty_total_free);
  const workloads: Workload[] = [];
  for (let workload; (workload = wasm.qty_inventory_workload(handle, workloads.length)); ) {
    wasm.qty_total_clear(total);
    check(wasm.qty_total_add(total, workload, wasm.qty_workload_replicas(workload)), "total pods");
    workloads.push({
      object: scope.tree.objectAround(wasm.qty_workload_origin(workload)) as object,
      ...totalAt(total),
      qos: qosName(wasm.qty_workload_qos(workload)),
      isEvictable: wasm.qty_workload_is_evictable(workload) === 1,
    });
  }
  return workloads;
}

function budgetsOf(handle: Pointer): Inventory["budgets"] {
  const budgets: Inventory["budgets"][number][] = [];
  for (let name; (name = wasm.qty_inventory_budget(handle, budgets.length, OUT, OUT + 8)); ) {
    budgets.push({ namespace: getText(getInt32(OUT)), name: getText(name), ...budgetAt(OUT + 8) });
  }
  return budgets;
}

/** The pods that objects of any kinds stand for. Throws if an object cannot be read. */
export function inventory(objects: Objects, options: InventoryOptions = {}): Inventory {
  if (!objects) throw wrongType("the input", "objects", objects);
  return scoped((scope) => {
    const handle = newInventory(scope, options);
    const findings = scope.newFindings();
    for (const [object, identity] of each("the input", objects)) {
      scope.read(add, handle, object, identity, findings);
    }
    const nodes = BigInt(options.nodes === undefined ? -1 : count("nodes", options.nodes));
    check(wasm.qty_inventory_settle(handle, nodes, findings), "total the objects");
    const total = scope.own(wasm.qty_total_new, wasm.qty_total_free);
    const peak = scope.own(wasm.qty_total_new, wasm.qty_total_free);
    check(wasm.qty_inventory_totals(total, peak, handle), "total the objects");
    return {
      workloads: workloadsOf(scope, handle),
      total: totalAt(total),
      peak: totalAt(peak),
      budgets: budgetsOf(handle),
      findings: objectFindingsAt(scope, findings),
    };
  }, options);
}
