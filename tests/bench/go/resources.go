package main

import (
	"strconv"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	quota "k8s.io/apiserver/pkg/quota/v1"
	helpers "k8s.io/component-helpers/resource"
)

func parseList(text string) v1.ResourceList {
	list := v1.ResourceList{}
	for pair := range strings.SplitSeq(text, ",") {
		name, amount, _ := strings.Cut(pair, "=")
		list[v1.ResourceName(name)] = resource.MustParse(amount)
	}
	return list
}

func parseLists(lines []string) []v1.ResourceList {
	lists := make([]v1.ResourceList, len(lines))
	for i, line := range lines {
		lists[i] = parseList(line)
	}
	return lists
}

func listAdd(lines []string) (func() uint64, int) {
	lists := parseLists(lines)
	return func() (names uint64) {
		for i := 0; i+1 < len(lists); i += 2 {
			names += uint64(len(quota.Add(lists[i], lists[i+1])))
		}
		return names
	}, len(lists) / 2
}

// The quota helper makes a new map each time. For a running total, a loop in place is faster.
func listAccumulate(lines []string) (func() uint64, int) {
	lists := parseLists(lines)
	total := v1.ResourceList{}
	return func() uint64 {
		clear(total)
		for _, list := range lists {
			for name, amount := range list {
				sum := total[name]
				sum.Add(amount)
				total[name] = sum
			}
		}
		return uint64(total.Cpu().MilliValue())
	}, len(lists)
}

func parsePod(line string) *v1.Pod {
	pod := &v1.Pod{}
	always := v1.ContainerRestartPolicyAlways
	for text := range strings.SplitSeq(line, " ") {
		container := v1.Container{Resources: v1.ResourceRequirements{Requests: parseList(text[2:])}}
		if text[0] == 's' {
			container.RestartPolicy = &always
		}
		if text[0] == 'a' {
			pod.Spec.Containers = append(pod.Spec.Containers, container)
		} else {
			pod.Spec.InitContainers = append(pod.Spec.InitContainers, container)
		}
	}
	return pod
}

// statuses gives each container what it asks for; in a pod that is being shrunk, still twice that.
func statuses(containers []v1.Container, prefix string, isShrinking bool) []v1.ContainerStatus {
	all := make([]v1.ContainerStatus, len(containers))
	for i := range containers {
		held := containers[i].Resources.Requests.DeepCopy()
		if isShrinking {
			held = quota.Add(held, held)
		}
		containers[i].Name = prefix + strconv.Itoa(i)
		all[i] = v1.ContainerStatus{
			Name:               containers[i].Name,
			AllocatedResources: held,
			Resources:          &v1.ResourceRequirements{Requests: held.DeepCopy()},
		}
	}
	return all
}

func totalRequests(lines []string, useStatus bool) (func() uint64, int) {
	pods := make([]*v1.Pod, len(lines))
	for i, line := range lines {
		pod := parsePod(line)
		if useStatus {
			pod.Status.ContainerStatuses = statuses(pod.Spec.Containers, "app", i%10 == 0)
			pod.Status.InitContainerStatuses = statuses(pod.Spec.InitContainers, "init", i%10 == 0)
		}
		pods[i] = pod
	}
	options := helpers.PodResourcesOptions{Reuse: v1.ResourceList{}, UseStatusResources: useStatus}
	return func() (names uint64) {
		for _, pod := range pods {
			names += uint64(len(helpers.PodRequests(pod, options)))
		}
		return names
	}, len(pods)
}

func podRequests(lines []string) (func() uint64, int) { return totalRequests(lines, false) }

func podStatuses(lines []string) (func() uint64, int) { return totalRequests(lines, true) }
