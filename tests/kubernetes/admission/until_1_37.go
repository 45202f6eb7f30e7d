//go:build !kubernetes1.38

package main

import (
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	helpers "k8s.io/component-helpers/resource"
)

func validateLimit(limits *v1.LimitRange, resource string, object, _ runtime.Object) error {
	return limitRanger.ValidateLimit(limits, resource, object)
}

// Resources from claims are at most an alpha feature.
func countClaims(*helpers.PodResourcesOptions) {}
