//go:build next

package main

import (
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	helpers "k8s.io/component-helpers/resource"
	"k8s.io/kubernetes/pkg/apis/core/validation"
	"k8s.io/kubernetes/plugin/pkg/admission/limitranger"
)

const release = "1.38"

var podValidationOptions = validation.GetValidationOptionsFromPodSpecAndMeta

func validateLimit(limits *v1.LimitRange, resource string, object runtime.Object) error {
	return (&limitranger.DefaultLimitRangerActions{}).ValidateLimit(limits, resource, object, nil)
}

// The library counts resources from claims as a part of the status.
func countClaims(options *helpers.PodResourcesOptions) {
	options.UseExtraNodeAllocatableResources = options.UseStatusResources
}
