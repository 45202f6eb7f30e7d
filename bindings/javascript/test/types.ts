// Only compiled: the package takes the client's types as they are.
import type * as k8s from "@kubernetes/client-node";
import {
  admit, budgetStatus, inventory, Inventory, nodeFit, podRequests, Policy, Quantity, ResourceList,
  rolloutBounds,
} from "libquantity";

declare const pod: k8s.V1Pod;
declare const pods: k8s.V1PodList;
declare const node: k8s.V1Node;
declare const template: k8s.V1PodTemplateSpec;
declare const deployment: k8s.V1DeploymentSpec;
declare const budget: k8s.V1PodDisruptionBudgetSpec;
declare const ranges: k8s.V1LimitRangeList;
declare const quotas: k8s.V1ResourceQuota[];
declare const resources: k8s.V1ResourceRequirements;

export const answers: [bigint | undefined, boolean, boolean, number, number] = [
  podRequests(template, { policy: ranges }).cpu?.milliValue,
  admit(pod, { policy: [ranges, quotas] }).admitted,
  nodeFit(pod, { allocatable: node.status?.allocatable, pods }).fits,
  budgetStatus(budget, { expected: 3 }).disruptionsAllowed,
  rolloutBounds(3, deployment.strategy?.rollingUpdate).peak,
];

const watched = new Inventory([pods, node]);
watched.add({ type: "MODIFIED", object: pod });
export const inventories: Inventory[] = [inventory(pods), watched];
export const reported: (boolean | number | undefined)[] = [
  watched.reportPods().workloads[0]?.replicas,
  watched.reportPods({ by: "label:team" }).groups[0]?.pods,
  watched.reportPods({ baseline: watched }).change.pods,
  watched.reportNodes({ drain: "a", node: node.status?.allocatable }).drain?.recovers,
  admit(pod, { policy: new Policy(quotas) }).admitted,
];
resources.limits = ResourceList.toStrings(ResourceList.multiply(resources.requests, 2));

// @ts-expect-error A resource may be absent.
podRequests(pod).cpu.add(1);
// @ts-expect-error There is no such rounding.
new Quantity(1).roundTo("1", { rounding: "nearest" });
// @ts-expect-error A list is immutable.
podRequests(pod).cpu = new Quantity(1);
