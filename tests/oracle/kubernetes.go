package main

import (
	"errors"
	"math"
	"reflect"

	"gopkg.in/inf.v0"
	"k8s.io/apimachinery/pkg/api/resource"

	"libquantity/tests/oracle/exact"
)

// These read Go's values. They take copies, since Go's accessors change how a quantity is stored.

func goFormat(format exact.Format) resource.Format {
	return resource.Format(format.String())
}

func goDec(d exact.Dec) *inf.Dec {
	return inf.NewDecBig(d.Unscaled, inf.Scale(d.Scale))
}

func fromGoDec(d *inf.Dec) exact.Dec {
	return exact.Dec{Unscaled: d.UnscaledBig(), Scale: int(d.Scale())}
}

func fromGo(q resource.Quantity) exact.Quantity {
	format := exact.DecimalSI
	switch q.Format {
	case resource.BinarySI:
		format = exact.BinarySI
	case resource.DecimalExponent:
		format = exact.DecimalExponent
	}
	return exact.Quantity{Value: fromGoDec(q.AsDec()).Value(), Format: format}
}

// showGo writes q as exact.Quantity does, whatever Go's own formatting would make of it.
func showGo(q resource.Quantity, err error) string {
	switch {
	case errors.Is(err, resource.ErrSuffix):
		return exact.Suffix.String()
	case err != nil:
		return exact.Syntax.String()
	}
	value := fromGo(q)
	if !exact.IsWholeNanos(value.Value) {
		return value.Value.String()
	}
	return value.String()
}

var decimalField, _ = reflect.TypeFor[resource.Quantity]().FieldByName("d")

// holdsDecimal tells whether Go keeps q as an inf.Dec, and not as an int64 and a scale.
func holdsDecimal(q resource.Quantity) bool {
	return !reflect.ValueOf(q).FieldByIndex(decimalField.Index).IsZero()
}

// holdsMinInt64 tells whether Go keeps q as the one int64 that has no negation.
func holdsMinInt64(q resource.Quantity) bool {
	if holdsDecimal(q) {
		return false
	}
	return q.AsDec().UnscaledBig().Int64() == math.MinInt64
}
