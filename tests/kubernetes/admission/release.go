//go:build !next

package main

import (
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	helpers "k8s.io/component-helpers/resource"
	podutil "k8s.io/kubernetes/pkg/api/pod"
	"k8s.io/kubernetes/plugin/pkg/admission/limitranger"
)

const release = "1.37"

var podValidationOptions = podutil.GetValidationOptionsFromPodSpecAndMeta

func validateLimit(limits *v1.LimitRange, resource string, object runtime.Object) error {
	return (&limitranger.DefaultLimitRangerActions{}).ValidateLimit(limits, resource, object)
}

// Resources from claims are an alpha feature in this release.
func countClaims(*helpers.PodResourcesOptions) {}
