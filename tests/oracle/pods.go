package main

import (
	"maps"
	"strconv"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	helpers "k8s.io/component-helpers/resource"

	"libquantity/tests/oracle/libqty"
)

// A podPair is one pod as both sides hold it. For pods, Go's answer is the right one.
type podPair struct {
	ours   *libqty.Pod
	theirs *v1.Pod
}

// optionalList is absent one time in n.
func (r *run) optionalList(label string, n int) listTriple {
	if r.oneIn(n) {
		return listTriple{}
	}
	return r.list(label)
}

// requirements is what Go holds for a pair of lists.
func requirements(requests, limits listTriple) *v1.ResourceRequirements {
	if requests.ours == nil && limits.ours == nil {
		return nil
	}
	return &v1.ResourceRequirements{Requests: requests.theirs, Limits: limits.theirs}
}

func (r *run) addContainer(pod podPair, kind int32, isResizing bool) {
	r.note(map[int32]string{libqty.App: "APP", libqty.Init: "INIT", libqty.Sidecar: "SIDECAR"}[kind])
	requests, limits := r.optionalList("requests", 5), r.optionalList("limits", 3)
	index := pod.ours.AddContainer(kind, requests.ours, limits.ours)
	container := v1.Container{
		Name:      strconv.Itoa(index),
		Resources: v1.ResourceRequirements{Requests: requests.theirs, Limits: limits.theirs},
	}
	if kind == libqty.Sidecar {
		container.RestartPolicy = new(v1.ContainerRestartPolicyAlways)
	}

	containers, statuses := &pod.theirs.Spec.Containers, &pod.theirs.Status.ContainerStatuses
	if kind != libqty.App {
		containers, statuses = &pod.theirs.Spec.InitContainers, &pod.theirs.Status.InitContainerStatuses
	}
	*containers = append(*containers, container)
	if isResizing && !r.oneIn(4) {
		status := v1.ContainerStatus{Name: container.Name}
		status.AllocatedResources, status.Resources = r.status(func(field int32, list *libqty.List) {
			pod.ours.SetContainerList(index, field, list)
		})
		*statuses = append(*statuses, status)
	}
}

// status makes the lists of a container's or a pod's status, and hands ours to set.
func (r *run) status(set func(int32, *libqty.List)) (v1.ResourceList, *v1.ResourceRequirements) {
	allocated := r.optionalList("allocated", 3)
	requests, limits := r.optionalList("actuated requests", 3), r.optionalList("actuated limits", 3)
	set(libqty.Allocated, allocated.ours)
	set(libqty.ActuatedRequests, requests.ours)
	set(libqty.ActuatedLimits, limits.ours)
	return allocated.theirs, requirements(requests, limits)
}

func (r *run) pod() podPair {
	pod, isResizing := podPair{r.lib.NewPod(), &v1.Pod{}}, r.oneIn(2)
	spec, status := &pod.theirs.Spec, &pod.theirs.Status
	if isResizing {
		// The modules are those of 1.37, which totals a resize otherwise than the default release.
		pod.ours.SetRelease(37)
	}
	for range r.IntN(pick(r, 3, 5, 8)) {
		r.addContainer(pod, pick[int32](r, libqty.App, libqty.Init, libqty.Sidecar), isResizing)
	}
	r.note("POD")
	if r.oneIn(2) {
		requests, limits := r.optionalList("requests", 3), r.optionalList("limits", 3)
		pod.ours.SetList(libqty.Requests, requests.ours)
		pod.ours.SetList(libqty.Limits, limits.ours)
		spec.Resources = requirements(requests, limits)
	}
	overhead := r.optionalList("overhead", 2)
	pod.ours.SetList(libqty.Overhead, overhead.ours)
	spec.Overhead = overhead.theirs

	if isResizing && r.oneIn(2) {
		status.AllocatedResources, status.Resources = r.status(pod.ours.SetList)
	}
	if isResizing && r.oneIn(2) {
		reason := pick(r, v1.PodReasonInfeasible, v1.PodReasonInfeasible, v1.PodReasonDeferred)
		r.note(reason)
		status.Conditions = []v1.PodCondition{{Type: v1.PodResizePending, Reason: reason}}
		if reason == v1.PodReasonInfeasible {
			pod.ours.SetResizeInfeasible()
		}
	}
	return pod
}

func (r *run) podOptions() (flags uint32, missing *libqty.List, theirs helpers.PodResourcesOptions) {
	option := func(flag uint32, isOn bool) bool {
		if isOn {
			flags |= flag
		}
		return isOn
	}
	theirs = helpers.PodResourcesOptions{
		ExcludeOverhead:             option(libqty.ExcludeOverhead, r.oneIn(4)),
		SkipPodLevelResources:       option(libqty.SkipPodLevel, r.oneIn(4)),
		SkipContainerLevelResources: option(libqty.SkipContainers, r.oneIn(8)),
		UseStatusResources:          option(libqty.UseStatus, !r.oneIn(3)),
		NonMissingContainerRequests: v1.ResourceList{},

		InPlacePodLevelResourcesVerticalScalingEnabled: option(libqty.UsePodStatus, r.oneIn(2)),
	}
	if option(libqty.SchedulerDefaults, r.oneIn(4)) {
		theirs.NonMissingContainerRequests[v1.ResourceCPU] = resource.MustParse("100m")
		theirs.NonMissingContainerRequests[v1.ResourceMemory] = resource.MustParse("200Mi")
	}
	if r.oneIn(4) {
		list := r.list("missing")
		missing = list.ours
		maps.Copy(theirs.NonMissingContainerRequests, list.theirs)
	}
	r.note("flags", flags)
	return flags, missing, theirs
}

func checkPod(r *run) {
	pod, out := r.pod(), r.lib.NewList()
	flags, missing, options := r.podOptions()

	// Adding the overhead can write to a pod-level amount, so Go gets a new pod for each call.
	compareTotals(r, "PodRequests", pod.ours.Requests(out, missing, flags),
		helpers.PodRequests(pod.theirs.DeepCopy(), options))
	compareTotals(r, "PodLimits", pod.ours.Limits(out, flags),
		helpers.PodLimits(pod.theirs.DeepCopy(), options))
}

// compareTotals wants the same names, values and formats.
func compareTotals(r *run, operation string, ours *libqty.List, theirs v1.ResourceList) {
	verify(r, operation, ours.Exact().String(), fromGoList(theirs).String())
}
