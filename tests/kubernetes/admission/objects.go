package main

import (
	"encoding/json"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	_ "k8s.io/kubernetes/pkg/apis/apps/install"
	_ "k8s.io/kubernetes/pkg/apis/batch/install"
	_ "k8s.io/kubernetes/pkg/apis/core/install"
)

// The namespace of every object, and the name of each that is judged.
const name = "a"

var scheme = legacyscheme.Scheme

func kindOf(text []byte) schema.GroupVersionKind {
	header := metav1.TypeMeta{APIVersion: "v1"}
	must(json.Unmarshal(text, &header))
	return header.GroupVersionKind()
}

// decode gives an object its defaults and its internal form, as the server's decoder does.
func decode(text []byte) runtime.Object {
	object, err := scheme.New(kindOf(text))
	must(err)
	must(json.Unmarshal(text, object))
	scheme.Default(object)
	object, err = scheme.ConvertToVersion(object, runtime.InternalGroupVersioner)
	must(err)

	names, err := meta.Accessor(object)
	must(err)
	names.SetName(name)
	names.SetNamespace(name)
	names.SetUID("u0")
	return object
}

// readBack gives an object as it comes out of storage, where it gets its defaults again.
func readBack(object runtime.Object, kind schema.GroupVersionKind) runtime.Object {
	stored, err := scheme.ConvertToVersion(object.DeepCopyObject(), kind.GroupVersion())
	must(err)
	scheme.Default(stored)
	return stored
}
