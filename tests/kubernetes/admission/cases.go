package main

import (
	"encoding/json"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission"
)

// creation judges the new object of a case, and gives it as it would be stored, if it is valid.
func creation(line []byte, out record) runtime.Object {
	var input struct {
		LimitRanges []v1.LimitRange
		Quotas      []v1.ResourceQuota
		Object      json.RawMessage
	}
	must(json.Unmarshal(line, &input))
	r := request{
		limitRanges: input.LimitRanges,
		quotas:      input.Quotas,
		operation:   admission.Create,
		kind:        kindOf(input.Object),
		object:      decode(input.Object),
	}
	if r.admit(out); out["verdict"] == "invalid" {
		return nil
	}
	return readBack(r.object, r.kind)
}

func create(line []byte, out record) {
	if pod, isPod := creation(line, out).(*v1.Pod); isPod {
		out["qos"], out["totals"] = pod.Status.QOSClass, totals(pod, 0)
		if pod.Spec.Resources != nil {
			out["podLevel"] = pod.Spec.Resources
		}
	}
}

func review(line []byte, out record) {
	var input struct {
		Policy  []json.RawMessage
		Request struct {
			Operation         admission.Operation
			SubResource       string
			Object, OldObject json.RawMessage
		}
	}
	must(json.Unmarshal(line, &input))
	r := request{
		operation:   input.Request.Operation,
		kind:        kindOf(input.Request.Object),
		subResource: input.Request.SubResource,
		object:      decode(input.Request.Object),
		old:         decode(input.Request.OldObject),
	}
	for _, text := range input.Policy {
		switch kindOf(text).Kind {
		case "LimitRange":
			r.limitRanges = appendDecoded(r.limitRanges, text)
		case "ResourceQuota":
			r.quotas = appendDecoded(r.quotas, text)
		}
	}
	r.admit(out)
}

func appendDecoded[T any](list []T, text []byte) []T {
	var item T
	must(json.Unmarshal(text, &item))
	return append(list, item)
}
