// Only compiled: the package takes the client's types as they are.
import type * as k8s from "@kubernetes/client-node";
import {
  admit, budgetStatus, nodeFit, podRequests, Quantity, ResourceList, rolloutBounds,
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
resources.limits = ResourceList.toStrings(ResourceList.multiply(resources.requests, 2));

// @ts-expect-error A resource may be absent.
podRequests(pod).cpu.add(1);
// @ts-expect-error There is no such rounding.
new Quantity(1).roundTo("1", { rounding: "nearest" });
// @ts-expect-error A list is immutable.
podRequests(pod).cpu = new Quantity(1);
