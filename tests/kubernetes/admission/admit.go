package main

import (
	"encoding/json"
	"log"
	"regexp"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/resourcequota"
	quota "k8s.io/apiserver/pkg/quota/v1"
	"k8s.io/apiserver/pkg/quota/v1/generic"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	podutil "k8s.io/kubernetes/pkg/api/pod"
	"k8s.io/kubernetes/pkg/apis/core"
	"k8s.io/kubernetes/pkg/apis/core/helper/qos"
	_ "k8s.io/kubernetes/pkg/apis/core/install"
	"k8s.io/kubernetes/pkg/apis/core/validation"
	evaluators "k8s.io/kubernetes/pkg/quota/v1/evaluator/core"
	"k8s.io/kubernetes/plugin/pkg/admission/limitranger"
	"k8s.io/utils/clock"
)

// A creation is an object on its way into a namespace.
type creation struct {
	LimitRanges []v1.LimitRange
	Quotas      []v1.ResourceQuota
	Object      json.RawMessage

	kind     string
	internal runtime.Object
}

// decode reads a case, and gives every object its defaults, as the server's decoder does.
func decode(line []byte) *creation {
	c, scheme := &creation{}, legacyscheme.Scheme
	var header struct{ Kind string }
	must(json.Unmarshal(line, c))
	must(json.Unmarshal(c.Object, &header))
	for i := range c.LimitRanges {
		scheme.Default(&c.LimitRanges[i])
	}
	for i := range c.Quotas {
		c.Quotas[i].Status.Hard = c.Quotas[i].Spec.Hard
		scheme.Default(&c.Quotas[i])
	}

	c.kind = header.Kind
	object, err := scheme.New(v1.SchemeGroupVersion.WithKind(c.kind))
	must(err)
	must(json.Unmarshal(c.Object, object))
	names, err := meta.Accessor(object)
	must(err)
	names.SetName("a")
	names.SetNamespace("a")
	scheme.Default(object)
	c.internal, err = scheme.ConvertToVersion(object, runtime.InternalGroupVersioner)
	must(err)
	return c
}

func (c *creation) resource() string {
	return strings.ToLower(c.kind) + "s"
}

// prepare takes the steps between a pod's decoding and its validation, and records the result.
func (c *creation) prepare(pod *core.Pod, out record) {
	for i := range c.LimitRanges {
		must(limitranger.PodMutateLimitFunc(&c.LimitRanges[i], pod))
	}
	podutil.DropDisabledPodFields(pod, nil)
	podutil.DefaultPodLevelResources(pod)
	pod.Status.QOSClass = qos.GetPodQOS(pod)

	if len(c.validate()) == 0 {
		stored := &v1.Pod{}
		must(legacyscheme.Scheme.Convert(pod, stored, nil))
		out["qos"], out["totals"] = pod.Status.QOSClass, totals(stored, 0)
		if stored.Spec.Resources != nil {
			out["podLevel"] = stored.Spec.Resources
		}
	}
}

func (c *creation) validate() field.ErrorList {
	switch object := c.internal.(type) {
	case *core.Pod:
		options := podValidationOptions(&object.Spec, nil, &object.ObjectMeta, nil)
		options.ResourceIsPod = true
		return validation.ValidatePodCreate(object, options)
	case *core.PersistentVolumeClaim:
		options := validation.ValidationOptionsForPersistentVolumeClaim(object, nil)
		return validation.ValidatePersistentVolumeClaim(object, options)
	case *core.LimitRange:
		return validation.ValidateLimitRange(object)
	case *core.ResourceQuota:
		return validation.ValidateResourceQuota(object)
	}
	return nil
}

func (c *creation) breaksLimitRange() bool {
	return slices.ContainsFunc(c.LimitRanges, func(limits v1.LimitRange) bool {
		return validateLimit(&limits, c.resource(), c.internal) != nil
	})
}

func (c *creation) evaluator() quota.Evaluator {
	resource := v1.Resource(c.resource())
	switch c.kind {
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
func (c *creation) charge(out record) (isAdmitted bool) {
	var used []v1.ResourceList
	addKeys := func(name string, pattern *regexp.Regexp, text string) {
		keys, _ := out[name].([]string)
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			keys = append(keys, match[1])
		}
		out[name] = slices.Compact(slices.Sorted(slices.Values(keys)))
	}

	for i := range c.Quotas {
		// Adding the overhead can write to a pod-level amount, so each quota gets a new object.
		request := admission.NewAttributesRecord(c.internal.DeepCopyObject(), nil,
			v1.SchemeGroupVersion.WithKind(c.kind), "a", "a",
			v1.SchemeGroupVersion.WithResource(c.resource()), "", admission.Create, nil, false, nil)
		charged, err := resourcequota.CheckRequest(c.Quotas[i:i+1], request, c.evaluator(), nil)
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
	if len(used) == len(c.Quotas) && used != nil {
		out["used"] = used
	}
	return len(used) == len(c.Quotas)
}

func admit(line []byte, out record) {
	c := decode(line)
	if pod, isPod := c.internal.(*core.Pod); isPod {
		c.prepare(pod, out)
	}

	var fields []string
	for _, cause := range c.validate() {
		fields = append(fields, cause.Field)
	}
	switch {
	case fields != nil:
		out["verdict"], out["fields"] = "invalid", slices.Compact(slices.Sorted(slices.Values(fields)))
	case c.breaksLimitRange():
		out["verdict"] = "limit-range"
	case !c.charge(out):
		out["verdict"] = "quota"
	default:
		out["verdict"] = "admitted"
	}
}
