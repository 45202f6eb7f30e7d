package main

import (
	"fmt"
	"maps"
	"math/rand"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"
)

const (
	hugepages = "hugepages-2Mi"
	device    = "example.com/device"
	storage   = v1.ResourceEphemeralStorage
)

type draw struct{ *rand.Rand }

func pick[T any](d draw, choices ...T) T { return choices[d.Intn(len(choices))] }

func (d draw) oneIn(n int) bool { return d.Intn(n) == 0 }

// spread is a number of up to this many bits, with small ones as likely as large ones.
func (d draw) spread(bits int) int64 { return d.Int63n(2 << d.Intn(bits)) }

// amount suits one container, or with a larger size a node.
func (d draw) amount(name v1.ResourceName, size int) resource.Quantity {
	switch name {
	case v1.ResourceCPU:
		return *resource.NewMilliQuantity(int64(d.Intn(1500*size)), resource.DecimalSI)
	case hugepages:
		return resource.MustParse(fmt.Sprint(2*d.Intn(20*size), "Mi"))
	case device:
		return resource.MustParse(fmt.Sprint(d.Intn(2 * size)))
	}
	return resource.MustParse(fmt.Sprint(d.Intn(2000*size), pick(d, "Mi", "Mi", "M", ".1Mi")))
}

func (d draw) list(size int) v1.ResourceList {
	list := v1.ResourceList{}
	for i, name := range []v1.ResourceName{"cpu", "memory", storage, hugepages, device} {
		if common := i < 2 || size > 1; common != d.oneIn(6) {
			list[name] = d.amount(name, size)
		}
	}
	return list
}

func (d draw) resources(size int, style int) v1.ResourceRequirements {
	requests, limits := d.list(size), v1.ResourceList{}
	if style == 0 {
		return v1.ResourceRequirements{}
	}
	for _, name := range slices.Sorted(maps.Keys(requests)) {
		limit := requests[name].DeepCopy()
		if style > 1 {
			limit.Add(d.amount(name, size))
		}
		if style == 1 || !d.oneIn(5) {
			limits[name] = limit
		}
	}
	return v1.ResourceRequirements{Requests: requests, Limits: limits}
}

// pod is BestEffort in style 0, and often Guaranteed in style 1.
func (d draw) pod() *v1.Pod {
	pod, style := &v1.Pod{}, d.Intn(6)
	for i := range 1 + d.Intn(3) {
		container := v1.Container{Name: fmt.Sprint(i), Resources: d.resources(1, style)}
		if i == 0 || d.oneIn(3) {
			pod.Spec.Containers = append(pod.Spec.Containers, container)
			continue
		}
		if !d.oneIn(3) {
			container.RestartPolicy = ptr.To(v1.ContainerRestartPolicyAlways)
		}
		pod.Spec.InitContainers = append(pod.Spec.InitContainers, container)
	}
	if d.oneIn(4) {
		level := d.resources(4, 1+d.Intn(2))
		for _, name := range []v1.ResourceName{storage, device, hugepages} {
			delete(level.Requests, name)
			delete(level.Limits, name)
		}
		pod.Spec.Resources = &level
	}
	if d.oneIn(5) {
		pod.Spec.Overhead = v1.ResourceList{"cpu": d.amount("cpu", 1), "memory": d.amount("memory", 1)}
	}
	return pod
}

func joined[T any](items []T, separator string, text func(T) string) string {
	var parts []string
	for _, item := range items {
		parts = append(parts, text(item))
	}
	return strings.Join(parts, separator)
}

func listText(list v1.ResourceList) string {
	return joined(slices.Sorted(maps.Keys(list)), ",", func(name v1.ResourceName) string {
		return fmt.Sprint(name, "=", ptr.To(list[name]))
	})
}

// podText is the form that `pod` in tests/unit/support/pods.c reads, init containers first.
func podText(pod *v1.Pod) string {
	word := func(list v1.ResourceList) string {
		if len(list) == 0 {
			return " -"
		}
		return " " + listText(list)
	}
	text := ""
	for i, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		kind := "app"
		if container.RestartPolicy != nil {
			kind = "sidecar"
		} else if i < len(pod.Spec.InitContainers) {
			kind = "init"
		}
		text += kind + word(container.Resources.Requests) + word(container.Resources.Limits) + "; "
	}
	level := ptr.Deref(pod.Spec.Resources, v1.ResourceRequirements{})
	return text + "pod" + word(level.Requests) + word(level.Limits) + " - - -" + word(pod.Spec.Overhead)
}
