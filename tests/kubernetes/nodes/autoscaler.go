package main

import (
	"context"
	"fmt"
	"strings"
	"time"
	"unsafe"

	autoscaling "k8s.io/api/autoscaling/v2"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	listers "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/kubernetes/pkg/controller/podautoscaler"
	"k8s.io/kubernetes/pkg/controller/podautoscaler/metrics"
)

// In the order of qty_target_kind.
const (
	utilization = iota
	averageValue
	wholeValue
	valuePerReplica
)

// readings stands in for the metrics servers.
type readings struct {
	metrics.MetricsClient
	pods  metrics.PodMetricsInfo
	value int64
}

func (r readings) GetResourceMetric(context.Context, v1.ResourceName, string, labels.Selector, string) (metrics.PodMetricsInfo, time.Time, error) {
	return r.pods, time.Time{}, nil
}

func (r readings) GetObjectMetric(string, string, *autoscaling.CrossVersionObjectReference, labels.Selector) (int64, time.Time, error) {
	return r.value, time.Time{}, nil
}

func milli(value int64) *resource.Quantity {
	return resource.NewMilliQuantity(value, resource.DecimalSI)
}

// tolerance gives a text, and the number that the controller makes of it once it is stored.
func (d draw) tolerance() (string, float64) {
	if d.oneIn(2) {
		return "-", 0.1
	}
	stored := resource.MustParse(milli(10 * d.Int63n(100)).String())
	return stored.String(), stored.AsApproximateFloat64()
}

// autoscalingRow writes each pod as `usage/request/unready`. The calculator knows no bounds.
func autoscalingRow(d draw) row {
	kind, target := pick(d, utilization, utilization, averageValue, wholeValue, valuePerReplica), pick(d, 50, 100, 1+d.Int63n(200))
	downText, down := d.tolerance()
	upText, up := d.tolerance()
	// The fields of Tolerances are private.
	tolerances := *(*podautoscaler.Tolerances)(unsafe.Pointer(&[2]float64{down, up}))

	// One load for all pods often lands on the very edge of a tolerance.
	count, load, noise := d.Intn(pick(d, 5, 12, 30)), d.Int63n(250), pick(d, int64(1), 1, 60)
	current := int32(max(1, count+pick(d, 0, 0, d.Intn(7)-3)))
	source := readings{pods: metrics.PodMetricsInfo{}, value: load * target / 100}
	store := cache.NewIndexer(cache.MetaNamespaceKeyFunc, cache.Indexers{cache.NamespaceIndex: cache.MetaNamespaceIndexFunc})
	var pods []string
	doubts := pick(d, 1000, 4)
	for i := range count {
		request, usage, unready := pick(d, 100, 1000, d.Int63n(500)), "-", 0
		pod := podOf(v1.ResourceList{"memory": *milli(request)})
		pod.ObjectMeta = metav1.ObjectMeta{Name: fmt.Sprint(i), Namespace: "test"}
		pod.Status = v1.PodStatus{Phase: v1.PodRunning, Conditions: []v1.PodCondition{{Type: v1.PodReady, Status: v1.ConditionTrue}}}
		if d.oneIn(doubts) {
			pod.Status.Phase, unready = v1.PodPending, 1
		}
		if kind <= averageValue && !d.oneIn(doubts) {
			value := (load + d.Int63n(noise)) * target / 100
			if kind == utilization {
				value = value * request / 100
			}
			source.pods[pod.Name], usage = metrics.PodMetric{Value: value}, milli(value).String()
		}
		must(0, store.Add(pod))
		pods = append(pods, fmt.Sprint(usage, "/", milli(request), "/", unready))
	}
	if kind >= wholeValue && d.oneIn(10) {
		current = 0
	}
	if kind == valuePerReplica {
		source.value *= int64(max(1, count))
	}

	calculator := podautoscaler.NewReplicaCalculator(source, listers.NewPodLister(store), 0, 0)
	ctx, all := context.Background(), labels.Everything()
	targetText, value := milli(target).String(), milli(source.value).String()
	var replicas int32
	var err error
	switch kind {
	case utilization:
		targetText, value = fmt.Sprint(target), "-"
		replicas, _, _, _, err = calculator.GetResourceReplicas(ctx, current, int32(target), "memory", tolerances, "test", all, "")
	case averageValue:
		value = "-"
		replicas, _, _, err = calculator.GetRawResourceReplicas(ctx, current, target, "memory", tolerances, "test", all, "")
	case wholeValue:
		replicas, _, _, err = calculator.GetObjectMetricReplicas(current, target, "", tolerances, "test", nil, all, all)
	case valuePerReplica:
		replicas, _, _, err = calculator.GetObjectPerPodMetricReplicas(current, target, "", tolerances, "test", nil, all)
	}
	answer := fmt.Sprint(replicas)
	if err != nil {
		answer = "argument"
	}
	return row{kind, targetText, downText, upText, current, value, strings.Join(pods, " "), answer}
}
