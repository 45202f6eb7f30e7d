package main

import (
	"encoding/json"

	v1 "k8s.io/api/core/v1"
	helpers "k8s.io/component-helpers/resource"
	evaluators "k8s.io/kubernetes/pkg/quota/v1/evaluator/core"
	"k8s.io/utils/clock"
)

// The library's flags for totals.
const (
	excludeOverhead = 1 << iota
	skipPodLevel
	skipContainers
	useStatus
	usePodStatus
)

func totals(pod *v1.Pod, flags int) record {
	options := helpers.PodResourcesOptions{
		ExcludeOverhead:             flags&excludeOverhead != 0,
		SkipPodLevelResources:       flags&skipPodLevel != 0,
		SkipContainerLevelResources: flags&skipContainers != 0,
		UseStatusResources:          flags&useStatus != 0,

		InPlacePodLevelResourcesVerticalScalingEnabled: flags&usePodStatus != 0,
	}
	countClaims(&options)
	// Adding the overhead can write to a pod-level amount, so each call gets a new pod.
	return record{
		"flags":    flags,
		"requests": helpers.PodRequests(pod.DeepCopy(), options),
		"limits":   helpers.PodLimits(pod.DeepCopy(), options),
	}
}

// measure takes a pod as it is, without defaults. The length of its text picks the options.
func measure(line []byte, out record) {
	var input struct{ Object v1.Pod }
	must(json.Unmarshal(line, &input))

	flags := []int{
		useStatus | usePodStatus, useStatus | usePodStatus, useStatus | usePodStatus, useStatus,
		len(line) % (2 * usePodStatus),
	}
	usage, err := evaluators.PodUsageFunc(input.Object.DeepCopy(), clock.RealClock{})
	must(err)
	out["totals"], out["usage"] = totals(&input.Object, flags[len(line)%len(flags)]), usage
}
