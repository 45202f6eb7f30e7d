// Asks the library for the JSON that the command prints.
import { count, optionsOf, text } from "./arguments.js";
import { BAD_OBJECT, check, quote } from "./errors.js";
import type { Pointer, Status } from "./exports.js";
import type { ReportFinding } from "./report-types.js";
import { ResourceList } from "./resource-list.js";
import type { Amounts } from "./resource-list.js";
import { objectError, scoped } from "./scope.js";
import { collectOutput, input, wasm } from "./wasm.js";

type Several = string | readonly string[];

/** The command's options of the same names. */
export interface ReportOptions {
  /** Codes, or families such as `"slip"`, to leave out. */
  readonly ignore?: Several | undefined;
  /** Makes a warning fail a report that has `passes`. */
  readonly strict?: boolean | undefined;
}

export type Grouping = "workload" | "namespace" | "node" | `label:${string}`;

export interface OrderOptions extends ReportOptions {
  readonly by?: Grouping | undefined;
  /** A resource. The rows with the most of it come first. */
  readonly sort?: string | undefined;
}

export interface NodesOptions extends ReportOptions {
  readonly by?: "node" | `label:${string}` | undefined;
  /** The allocatable amounts of nodes that could be added. */
  readonly node?: Amounts;
  /** Nodes to drain: each a name, or a label as `KEY=VALUE`. */
  readonly drain?: Several | undefined;
  /** The same for nodes that fail, which no budget stops. */
  readonly lose?: Several | undefined;
}

export interface QuotaOptions extends ReportOptions {
  /** Also gives quotas under which the workloads can scale and roll out. */
  readonly suggest?: boolean | undefined;
  /** What those have to spare, such as `"20%"`. */
  readonly headroom?: string | number | undefined;
}

/** In the order of qty_report_option. */
const OPTIONS = [
  "by", "sort", "explain", "ignore", "strict", "node", "drain", "lose", "suggest", "headroom",
] as const;

/** The texts to set an option to, one after another. */
function textsOf(name: (typeof OPTIONS)[number], value: unknown): string[] {
  if (value === undefined || value === null) return [];
  switch (name) {
    case "explain":
    case "strict":
    case "suggest":
      return value ? [""] : [];
    case "node":
      return [Object.entries(ResourceList.from(value as Amounts)).map((pair) => pair.join("=")).join()];
    case "headroom":
      return [typeof value === "string" ? value : `${count(name, value)}%`];
    default:
      return [value].flat().map((each) => text(name, each));
  }
}

/** @internal Throws if some of the input could not be read. */
export function report<T>(write: (reporter: Pointer) => Status, options: object | undefined): T {
  const given = optionsOf(options) as Record<string, unknown>;
  return scoped((scope) => {
    const reporter = scope.own(wasm.qty_js_reporter_new, wasm.qty_reporter_free);
    for (const [option, name] of OPTIONS.entries()) {
      for (const value of textsOf(name, given[name])) {
        const length = input.set(value);
        const status = wasm.qty_reporter_set(reporter, option, input.pointer, length);
        check(status, `take ${quote(value)} for ${name}`);
      }
    }
    const [status, json] = collectOutput(() => write(reporter));
    if (status !== BAD_OBJECT) check(status, "make a report with those options");
    const answer = JSON.parse(json) as T & { unreadable?: ReportFinding[] };
    if (!answer.unreadable) return answer;
    throw objectError(answer.unreadable.map((finding) => ({ ...finding, severity: "fatal" })));
  });
}
