package main

import (
	"log"
	"regexp"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/resourcequota"
	quota "k8s.io/apiserver/pkg/quota/v1"
	"k8s.io/apiserver/pkg/quota/v1/generic"
	evaluators "k8s.io/kubernetes/pkg/quota/v1/evaluator/core"
	"k8s.io/kubernetes/plugin/pkg/admission/limitranger"
	"k8s.io/utils/clock"
)

var limitRanger = &limitranger.DefaultLimitRangerActions{}

// A request is an object on its way into a namespace, with that namespace's policy.
type request struct {
	limitRanges []v1.LimitRange
	quotas      []v1.ResourceQuota

	operation   admission.Operation
	kind        schema.GroupVersionKind
	subResource string
	object, old runtime.Object
}

func (r *request) resource() schema.GroupVersionResource {
	return r.kind.GroupVersion().WithResource(strings.ToLower(r.kind.Kind) + "s")
}

// attributes has new objects each time, since adding the overhead can write to a pod-level amount.
func (r *request) attributes() admission.Attributes {
	var old runtime.Object
	if r.old != nil {
		old = r.old.DeepCopyObject()
	}
	return admission.NewAttributesRecord(r.object.DeepCopyObject(), old, r.kind, name, name,
		r.resource(), r.subResource, r.operation, nil, false, nil)
}

func (r *request) evaluator() quota.Evaluator {
	resource := r.resource().GroupResource()
	switch r.kind.Kind {
	case "Pod":
		return evaluators.NewPodEvaluator(nil, clock.RealClock{})
	case "PersistentVolumeClaim":
		return evaluators.NewPersistentVolumeClaimEvaluator(nil)
	case "Service":
		return evaluators.NewServiceEvaluator(nil)
	case "ResourceQuota":
		return generic.NewObjectCountEvaluator(resource, nil, v1.ResourceQuotas)
	}
	return generic.NewObjectCountEvaluator(resource, nil, "")
}

var (
	exceededKey = regexp.MustCompile(`([^ ,]+)=`)
	unstatedKey = regexp.MustCompile(`([^ ]+) for:`)
)

// charge asks each quota apart, where the server would name only the first that refuses.
func (r *request) charge(out record) (isAdmitted bool) {
	var used []v1.ResourceList
	addKeys := func(name string, pattern *regexp.Regexp, text string) {
		keys, _ := out[name].([]string)
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			keys = append(keys, match[1])
		}
		out[name] = slices.Compact(slices.Sorted(slices.Values(keys)))
	}

	for i := range r.quotas {
		charged, err := resourcequota.CheckRequest(r.quotas[i:i+1], r.attributes(), r.evaluator(), nil)
		switch {
		case err == nil:
			used = append(used, charged[0].Status.Used)
		case strings.Contains(err.Error(), "exceeded quota"):
			addKeys("exceeded", exceededKey, err.Error())
		case strings.Contains(err.Error(), "must specify"):
			addKeys("unstated", unstatedKey, err.Error())
		default:
			log.Fatal(err)
		}
	}
	if len(used) == len(r.quotas) && used != nil {
		out["used"] = used
	}
	return len(used) == len(r.quotas)
}

// admit takes the server's steps in their order, and records the verdict and its causes.
func (r *request) admit(out record) {
	if !limitRanger.SupportsAttributes(r.attributes()) {
		r.limitRanges = nil
	}
	for i := range r.limitRanges {
		scheme.Default(&r.limitRanges[i])
		must(limitRanger.MutateLimit(&r.limitRanges[i], r.resource().Resource, r.object))
	}
	for i := range r.quotas {
		r.quotas[i].Status.Hard = r.quotas[i].Spec.Hard
		scheme.Default(&r.quotas[i])
	}
	isBroken := func(limits v1.LimitRange) bool {
		return validateLimit(&limits, r.resource().Resource, r.object, r.old) != nil
	}

	switch fields := r.invalidFields(); {
	case fields != nil:
		out["verdict"], out["fields"] = "invalid", fields
	case slices.ContainsFunc(r.limitRanges, isBroken):
		out["verdict"] = "limit-range"
	case !r.charge(out):
		out["verdict"] = "quota"
	default:
		out["verdict"] = "admitted"
	}
}
