package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	_ "unsafe" // for go:linkname

	cadvisor "github.com/google/cadvisor/lib/model"
	"github.com/opencontainers/cgroups"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	quota "k8s.io/apiserver/pkg/quota/v1"
	"k8s.io/klog/v2"
	downward "k8s.io/kubernetes/pkg/api/v1/resource"
	"k8s.io/kubernetes/pkg/apis/scheduling"
	"k8s.io/kubernetes/pkg/kubelet/cm"
	"k8s.io/kubernetes/pkg/kubelet/eviction"
	evictionapi "k8s.io/kubernetes/pkg/kubelet/eviction/api"
	"k8s.io/kubernetes/pkg/kubelet/nodestatus"
	"k8s.io/kubernetes/pkg/kubelet/qos"
	"k8s.io/utils/ptr"
)

//go:linkname linearWeight k8s.io/kubernetes/pkg/kubelet/cm.getCPUWeight
func linearWeight(shares *uint64) uint64

//go:linkname thresholdReservation k8s.io/kubernetes/pkg/kubelet/cm.hardEvictionReservation
func thresholdReservation([]evictionapi.Threshold, v1.ResourceList) v1.ResourceList

func (d draw) threshold() string {
	return pick(d,
		fmt.Sprint(d.Intn(101), "%"),
		fmt.Sprintf("%.*f%%", 1+d.Intn(3), 30*d.Float64()),
		fmt.Sprintf("%.*f%%", d.Intn(20), 100*d.Float64()),
		fmt.Sprint(1+d.Intn(2000), pick(d, "Mi", "M", ".5Mi")))
}

func thresholdRow(d draw) row {
	text, reserved := d.threshold(), "0"
	if d.oneIn(10) {
		text = pick(d, "0%", "100%", "100.0%", "100.000001%", "100.00001%", "-1%", "-0%", "+.5%", "5.%",
			"%", "0", "-1Mi", "1K", "5 %", "16.00000095367431640625%", "16.000000953674316406250001%")
	}
	capacity := resource.NewQuantity(d.spread(50)*1024, resource.BinarySI)
	parsed, err := eviction.ParseThresholdConfig(nil, map[string]string{"memory.available": text}, nil, nil, nil)
	if err != nil {
		reserved = "error"
	} else if len(parsed) > 0 {
		reserved = evictionapi.GetThresholdQuantity(parsed[0].Value, capacity).String()
	}
	return row{text, capacity, reserved}
}

func allocatableRow(d draw) row {
	settings := map[string]string{}
	for _, signal := range []string{"memory.available", "nodefs.available", "imagefs.available"} {
		if !d.oneIn(4) {
			settings[signal] = d.threshold()
		}
	}
	thresholds := must(eviction.ParseThresholdConfig(nil, settings, nil, nil, nil))
	kube, system, node := d.list(1), d.list(1), &v1.Node{}
	machine := &cadvisor.MachineInfo{NumCores: 1 + d.Intn(64), MemoryCapacity: uint64(d.Intn(1<<26)) << 10,
		HugePages: []cadvisor.HugePagesInfo{{PageSize: 2048, NumPages: uint64(d.spread(11))}}}
	disk := v1.ResourceList{storage: d.amount(storage, 100)}

	must(0, nodestatus.MachineInfo("node", 110, 0,
		func() (*cadvisor.MachineInfo, error) { return machine, nil },
		func(klog.Logger, bool) v1.ResourceList { return disk },
		func(klog.Logger) (v1.ResourceList, v1.ResourceList, []string) { return nil, nil, nil },
		func() v1.ResourceList {
			return quota.Add(quota.Add(kube, system), thresholdReservation(thresholds, node.Status.Capacity))
		},
		nil, func() *bool { return nil }, true)(context.Background(), node))

	flag := joined(slices.Sorted(maps.Keys(settings)), ",", func(s string) string { return s + "<" + settings[s] })
	return row{listText(node.Status.Capacity), listText(kube), listText(system), flag, listText(node.Status.Allocatable)}
}

func (d draw) period() int64 { return pick(d, 100000, 1000, 1000000, 1000+d.Int63n(999000)) }

func cpuRow(d draw) row {
	cpu, period := resource.NewScaledQuantity(d.spread(22), pick(d, resource.Milli, resource.Micro)), d.period()
	return row{cpu, period, cm.MilliCPUToShares(cpu.MilliValue()), cm.MilliCPUToQuota(cpu.MilliValue(), period)}
}

const weightBlocks, sharesPerBlock = 64, 4096

// weightRow has a hash of each formula's weights over one block of shares. The blocks start at 2.
func weightRow(block int) row {
	first := uint64(2 + block*sharesPerBlock)
	var curve, linear uint32
	for shares := first; shares < first+sharesPerBlock; shares++ {
		curve = curve*31 + uint32(cgroups.ConvertCPUSharesToCgroupV2Value(shares))
		linear = linear*31 + uint32(linearWeight(&shares))
	}
	return row{first, curve, linear}
}

func containerRow(d draw) row {
	pod, allocatable, critical := d.pod(), d.list(8), 0
	allocatable["memory"] = resource.MustParse(fmt.Sprint(1+d.spread(16), "Mi"))
	if d.oneIn(20) {
		critical = 1
		pod.Spec.PriorityClassName = scheduling.SystemNodeCritical
		pod.Spec.Priority = ptr.To(scheduling.SystemCriticalPriority)
	}
	containers := slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers)
	index := d.Intn(len(containers))
	container := containers[index].DeepCopy()

	// Adding the overhead can write to a pod-level amount of the pod that it is given.
	config := cm.ResourceConfigForPod(pod.DeepCopy(), true, 100000, false, "")
	cgroup := fmt.Sprint(*config.CPUShares, ptr.Deref(config.CPUQuota, 0), ptr.Deref(config.Memory, 0))
	oom := qos.GetContainerOOMScoreAdjust(pod, container, allocatable.Memory().Value())

	name, divisor := pick(d, "memory", "memory", storage, hugepages), pick(d, "0", "1", "1k", "1Ki", "1M", "1Mi", "1Gi")
	if d.oneIn(3) {
		name, divisor = "cpu", pick(d, "0", "1", "1m")
	}
	// Only the whole kubelet puts a pod-level limit in place of a missing one.
	side := "requests."
	if pod.Spec.Resources == nil && !d.oneIn(3) {
		side = "limits."
	}
	field := v1.ResourceFieldSelector{Resource: side + string(name), Divisor: resource.MustParse(divisor)}
	downward.MergeContainerResourceLimits(container, allocatable)
	value := must(strconv.Atoi(must(downward.ExtractContainerResourceValue(&field, container))))

	return row{podText(pod), listText(allocatable), index, critical, field.Resource, divisor, cgroup, oom, value}
}
