package main

import (
	"math"
	"math/big"

	"k8s.io/apimachinery/pkg/api/resource"

	"libquantity/tests/oracle/exact"
	"libquantity/tests/oracle/libqty"
)

// A triple is one quantity as each of the three sides holds it.
type triple struct {
	ours   *libqty.Quantity
	right  exact.Quantity
	theirs resource.Quantity
}

// checkViews compares all that can be read from a quantity on which the three sides agree.
func checkViews(r *run, q triple) {
	compare(r, "Sign", q.ours.Sign(), q.right.Value.Sign(), q.theirs.Sign())
	compare(r, "IsZero", q.ours.IsZero(), q.right.Value.Sign() == 0, q.theirs.IsZero())
	checkCanonical(r, q)
	checkAsInt64(r, q)
	checkScaled(r, "Value", q, 0, saturating(q.ours.Value()), q.theirs.Value())
	checkScaled(r, "MilliValue", q, -3, saturating(q.ours.MilliValue()), q.theirs.MilliValue())
	checkDouble(r, q)
}

// textExcuse is for quantities whose text from Go would read back as another value.
func textExcuse(q exact.Quantity) class {
	if q.Format == exact.BinarySI && q.Value.IsInt() {
		return textPastCap.when(q.IsPastCap())
	}
	_, suffix := q.Canonical()
	return textPastExa.when(q.Format != exact.DecimalExponent && len(suffix) > 2)
}

func checkCanonical(r *run, q triple) {
	number, suffix := q.ours.Canonicalize()
	rightNumber, rightSuffix := q.right.Canonical()
	theirNumber, theirSuffix := q.theirs.CanonicalizeBytes(nil)
	compare(r, "CanonicalizeBytes", [2]string{number, suffix}, [2]string{rightNumber, rightSuffix},
		[2]string{string(theirNumber), string(theirSuffix)}, textExcuse(q.right))

	inGo, err := resource.ParseQuantity(number + suffix)
	verify(r, "reading our text in Go", err == nil && inGo.Cmp(q.theirs) == 0, true)
	back, status := r.lib.Parse(number + suffix)
	verify(r, "reading our text back", status == exact.OK && back.Cmp(q.ours) == 0, true)
	verify(r, "hash after reading back", back.Hash(), q.ours.Hash())
}

func checkAsInt64(r *run, q triple) {
	right := integer{Err: exact.Inexact}
	if q.right.Value.IsInt() {
		right = saturating(exact.Int64(q.right.Value.Num()))
	}
	ours, err := q.ours.AsInt64()
	theirs, ok := q.theirs.AsInt64()
	theirErr := exact.OK
	if !ok {
		// Go gives no reason, so any refusal agrees with ours.
		theirErr = max(right.Err, exact.Overflow)
	}
	compare(r, "AsInt64", show(ours, err), show(right.Value, right.Err), show(theirs, theirErr),
		int64Refused.when(!ok))
}

func scaledValue(value *big.Rat, scale int, mode exact.Mode) integer {
	rounded, err := exact.Round(exact.Shift(value, -scale), mode)
	if err != exact.OK {
		return integer{Err: err}
	}
	return saturating(exact.Int64(rounded))
}

func checkScaled(r *run, operation string, q triple, scale int, ours integer, theirs int64) {
	right := scaledValue(q.right.Value, scale, exact.Up)
	compare(r, operation, ours, right, integer{Value: theirs},
		valueOverflow.when(right.Err == exact.Overflow),
		valueNegative.when(q.right.Value.Sign() < 0 && holdsDecimal(q.theirs)))
}

func checkDouble(r *run, q triple) {
	right, _ := q.right.Value.Float64()
	theirs := q.theirs.AsApproximateFloat64()
	// Go converts its digits and its power of ten apart, and either may be past a double's range.
	held := fromGoDec(q.theirs.AsDec())
	isExtreme := max(held.Scale, -held.Scale) > 307 || held.Unscaled.BitLen() > 1023
	compare(r, "AsApproximateFloat64", q.ours.Double(), right, theirs,
		doubleRounding.when(math.Abs(theirs/right-1) < 1e-15),
		doubleRange.when(isExtreme))
}
