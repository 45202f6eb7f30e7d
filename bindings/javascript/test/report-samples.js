// Writes real reports as TypeScript, so that tsc finds any key that their types lack or get wrong.
import { writeFileSync } from "node:fs";
import { Inventory } from "libquantity";
import { budget, cluster, metrics, pod, web } from "./cluster.js";

const before = new Inventory(cluster);
const now = new Inventory([
  cluster, budget(2), web("1500m", 9), pod("lone", "a", "100m", {}), metrics("web-1-x", "250m"),
]);

const samples = [
  ["PodsReport", now.reportPods({ explain: true })],
  ["PodsReport", new Inventory([cluster, pod("web-1-z", "a", "2")]).reportPods()],
  ["GroupsReport", now.reportPods({ by: "node" })],
  ["ChangesReport", now.reportPods({ baseline: before })],
  ["ChangesReport", now.reportPods({ baseline: before, by: "namespace" })],
  ["CheckReport", now.reportCheck()],
  ["NodesReport", now.reportNodes({ drain: "a", node: { cpu: 4, memory: "8Gi" } })],
  ["NodesReport", now.reportNodes({ lose: "a", by: "label:zone" })],
  ["NodesReport", before.reportNodes({ drain: "a" })],
  ["QuotaReport", now.reportQuota({ suggest: true })],
  ["TopReport", now.reportTop()],
  ["TopReport", now.reportTop({ by: "workload" })],
];

const lines = samples.map(
  ([type, report], index) => `export const sample${index}: types.${type} = ${JSON.stringify(report, null, 1)};`,
);
writeFileSync("report-samples.ts", ['import type * as types from "libquantity";', ...lines].join("\n"));
