package main

import (
	"context"
	"errors"
	"log"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apiserver/pkg/admission"
	endpoints "k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/kubernetes/pkg/registry/apps/daemonset"
	"k8s.io/kubernetes/pkg/registry/apps/deployment"
	"k8s.io/kubernetes/pkg/registry/apps/statefulset"
	"k8s.io/kubernetes/pkg/registry/batch/cronjob"
	"k8s.io/kubernetes/pkg/registry/batch/job"
	"k8s.io/kubernetes/pkg/registry/core/limitrange"
	"k8s.io/kubernetes/pkg/registry/core/persistentvolumeclaim"
	"k8s.io/kubernetes/pkg/registry/core/pod"
	"k8s.io/kubernetes/pkg/registry/core/resourcequota"
)

// The server's strategies, by kind and subresource. A Service is only charged.
var strategies = map[string]rest.RESTUpdateStrategy{
	"Pod":                   pod.Strategy,
	"Pod/resize":            pod.ResizeStrategy,
	"Pod/status":            pod.StatusStrategy,
	"PersistentVolumeClaim": persistentvolumeclaim.Strategy,
	"LimitRange":            limitrange.Strategy,
	"ResourceQuota":         resourcequota.Strategy,
	"Deployment":            deployment.Strategy,
	"StatefulSet":           statefulset.Strategy,
	"DaemonSet":             daemonset.Strategy,
	"Job":                   job.Strategy,
	"CronJob":               cronjob.Strategy,
}

func (r *request) context() context.Context {
	resource := r.resource()
	return endpoints.WithRequestInfo(endpoints.WithNamespace(context.Background(), name),
		&endpoints.RequestInfo{
			IsResourceRequest: true,
			APIGroup:          resource.Group,
			APIVersion:        resource.Version,
			Resource:          resource.Resource,
			Subresource:       r.subResource,
		})
}

// prepare makes the object ready for storage, and validates it.
func (r *request) prepare() error {
	key := r.kind.Kind
	if r.subResource != "" {
		key += "/" + r.subResource
	}
	if key == "Service" {
		return nil
	}
	names, err := meta.Accessor(r.object)
	must(err)
	if r.operation == admission.Create {
		rest.FillObjectMetaSystemFields(names)
		names.SetUID("u0")
		return rest.BeforeCreate(strategies[key].(rest.RESTCreateStrategy), r.context(), r.object)
	}
	oldNames, err := meta.Accessor(r.old)
	must(err)
	names.SetResourceVersion("1")
	oldNames.SetResourceVersion("1")
	return rest.BeforeUpdate(strategies[key], r.context(), r.object, r.old)
}

// invalidFields prepares the object, and lists what validation finds fault with.
func (r *request) invalidFields() (fields []string) {
	err := r.prepare()
	var refusal *apierrors.StatusError
	if err == nil {
		return nil
	}
	if !errors.As(err, &refusal) || !apierrors.IsInvalid(err) {
		log.Fatal(err)
	}
	for _, cause := range refusal.ErrStatus.Details.Causes {
		fields = append(fields, cause.Field)
	}
	return slices.Compact(slices.Sorted(slices.Values(fields)))
}
