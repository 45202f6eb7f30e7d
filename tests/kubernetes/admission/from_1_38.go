//go:build kubernetes1.38

package main

import (
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	helpers "k8s.io/component-helpers/resource"
)

func validateLimit(limits *v1.LimitRange, resource string, object, old runtime.Object) error {
	return limitRanger.ValidateLimit(limits, resource, object, old)
}

// The library counts resources from claims as a part of the status.
func countClaims(options *helpers.PodResourcesOptions) {
	options.UseExtraNodeAllocatableResources = options.UseStatusResources
}
