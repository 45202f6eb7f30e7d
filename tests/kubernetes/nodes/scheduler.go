package main

import (
	"context"
	"fmt"
	"math"
	"time"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/klog/v2"
	"k8s.io/kubernetes/pkg/scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/noderesources"
)

func newNode(allocatable v1.ResourceList) *framework.NodeInfo {
	node := framework.NewNodeInfo()
	node.SetNode(&v1.Node{Status: v1.NodeStatus{Allocatable: allocatable}})
	return node
}

func podOf(containers ...v1.ResourceList) *v1.Pod {
	pod := &v1.Pod{}
	for _, requests := range containers {
		pod.Spec.Containers = append(pod.Spec.Containers, v1.Container{Resources: v1.ResourceRequirements{Requests: requests}})
	}
	return pod
}

func lacks(pod *v1.Pod, node *framework.NodeInfo) []noderesources.InsufficientResource {
	return noderesources.Fits(pod, node, nil, noderesources.ResourceRequestsOptions{EnablePodLevelResources: true})
}

func inUnits(name v1.ResourceName, count int64) resource.Quantity {
	if name == v1.ResourceCPU {
		return *resource.NewMilliQuantity(count, resource.DecimalSI)
	}
	return *resource.NewQuantity(count, resource.DecimalSI)
}

func fitRow(d draw) row {
	allocatable, requests := d.list(6), d.list(1)
	allocatable["pods"] = resource.MustParse(pick(d, "2", "4", "110"))
	node, added, removed := newNode(allocatable), []v1.ResourceList{}, []v1.ResourceList{}
	for i := range d.Intn(5) {
		added = append(added, d.list(1))
		pod := podOf(added[i])
		pod.UID = types.UID(fmt.Sprint(i))
		node.AddPod(pod)
		if d.oneIn(4) {
			removed = append(removed, added[i])
			must(0, node.RemovePod(klog.Background(), pod))
		}
	}
	has, used := node.Allocatable, node.Requested
	available := fmt.Sprint(has.MilliCPU-used.MilliCPU, has.Memory-used.Memory, has.AllowedPodNumber-len(node.Pods))

	pod, lacking, count := podOf(requests), v1.ResourceList{}, 0
	for _, lack := range lacks(pod, node) {
		lacking[lack.ResourceName] = inUnits(lack.ResourceName, lack.Requested+lack.Used-lack.Capacity)
	}
	for ; len(lacks(pod, node)) == 0; count++ {
		node.AddPod(pod)
	}
	each := func(list v1.ResourceList) string { return listText(list) + ";" }
	return row{listText(allocatable), joined(added, "", each), joined(removed, "", each),
		listText(requests), available, listText(lacking), count}
}

// timeScheduler is the peer of tests/bench/nodes/fits.c, which describes the case and the output.
func timeScheduler(rounds int) {
	amounts := func(millicores, mebibytes int) v1.ResourceList {
		return v1.ResourceList{
			"cpu":    resource.MustParse(fmt.Sprint(millicores, "m")),
			"memory": resource.MustParse(fmt.Sprint(mebibytes, "Mi")),
		}
	}
	nodes := make([]*framework.NodeInfo, 5000)
	for i := range nodes {
		allocatable := amounts(3920*(1+i%4), 15000*(1+i%4))
		allocatable["pods"] = resource.MustParse("110")
		nodes[i] = newNode(allocatable)
		for range i % 41 {
			nodes[i].AddPod(podOf(amounts(250, 512)))
		}
	}
	pod, ctx := podOf(amounts(500, 1024), amounts(100, 128)), context.Background()
	plugin, state := &noderesources.Fit{}, framework.NewCycleState()

	measure := func(name string, fits func(*framework.NodeInfo) bool) {
		best, count := math.Inf(1), 0
		for range rounds {
			start := time.Now()
			count = 0
			plugin.PreFilter(ctx, state, pod, nil)
			for _, node := range nodes {
				if fits(node) {
					count++
				}
			}
			best = min(best, float64(time.Since(start))/float64(len(nodes)))
		}
		fmt.Printf("%s\t%.1f\t%d\n", name, best, count)
	}
	measure("node_fits", func(node *framework.NodeInfo) bool { return len(lacks(pod, node)) == 0 })
	measure("node_filter", func(node *framework.NodeInfo) bool { return plugin.Filter(ctx, state, pod, node) == nil })
}
