package main

import (
	"math/big"

	"k8s.io/apimachinery/pkg/api/resource"

	"libquantity/tests/oracle/exact"
	"libquantity/tests/oracle/libqty"
)

// operand gives a quantity on which all sides agree: parsed, or built in either of Go's forms.
func (r *run) operand() triple {
	for {
		if r.oneIn(3) {
			n, scale, format := r.integer(), pick(r, 0, 0, -3, r.between(-9, 20)), r.format()
			right := must(exact.New(exact.Shift(exact.Int(n), scale), format))
			theirs := resource.NewScaledQuantity(n, resource.Scale(scale))
			theirs.Format = goFormat(format)
			if r.oneIn(4) {
				theirs.ToDec()
			}
			r.note(right)
			return triple{must(r.lib.FromScaled(n, scale, format)), right, *theirs}
		}
		text := r.quantityText()
		if right, err, _ := exact.Parse(text); err == exact.OK {
			r.note(quoted(text))
			return triple{must(r.lib.Parse(text)), right, resource.MustParse(text)}
		}
	}
}

// neighbour gives a quantity at or next to a or -a, so that sums cancel and comparisons are close.
func (r *run) neighbour(a triple) triple {
	value := exact.Add(exact.Mul(a.right.Value, exact.Int(pick[int64](r, 1, 1, -1))),
		exact.Shift(exact.Int(int64(r.between(-1, 1))), pick(r, -9, -3, 0)))
	right, err := exact.New(value, r.format())
	if err != exact.OK {
		return a
	}
	r.note(right)
	dec := must(exact.Terminating(value, 0))
	return triple{must(must(r.lib.NewDec(dec)).Quantity(right.Format)), right,
		*resource.NewDecimalQuantity(*goDec(dec), goFormat(right.Format))}
}

func (r *run) operands() (a, b triple) {
	a = r.operand()
	if r.oneIn(5) {
		return a, r.neighbour(a)
	}
	return a, r.operand()
}

func checkOperation(r *run) {
	pick(r, checkAdd, checkSub, checkNeg, checkMul, checkCmp, checkRoundUp, checkScaledValue,
		checkFromInteger, checkFromDecimal)(r)
}

// A result is an operation's outcome on one side.
type result[T any] struct {
	value T
	err   exact.Error
}

func outcome[T any](value T, err exact.Error) result[T] {
	return result[T]{value, err}
}

// checkResult compares the outcomes of an operation, and now and then every view of them.
func checkResult(r *run, operation string, ours result[*libqty.Quantity],
	right result[exact.Quantity], theirs resource.Quantity, difference class) {
	oursShown, theirsShown := show(ours.value, ours.err), showGo(theirs, nil)
	rightShown := show(right.value, right.err)
	compare(r, operation, oursShown, rightShown, theirsShown,
		difference, magnitudeLimit.when(right.err == exact.Limit))
	if oursShown == theirsShown && oursShown == rightShown && r.oneIn(4) {
		r.note("after " + operation)
		checkViews(r, triple{ours.value, right.value, theirs})
	}
}

func checkAdd(r *run) {
	a, b := r.operands()
	sum := a.theirs.DeepCopy()
	sum.Add(b.theirs)
	checkResult(r, "Add", outcome(a.ours.Add(b.ours)),
		outcome(a.right.Plus(b.right.Value, b.right.Format)), sum, "")
}

func checkSub(r *run) {
	a, b := r.operands()
	difference := a.theirs.DeepCopy()
	difference.Sub(b.theirs)
	checkResult(r, "Sub", outcome(a.ours.Sub(b.ours)),
		outcome(a.right.Plus(exact.Neg(b.right.Value), b.right.Format)), difference,
		negateMinInt64.when(holdsMinInt64(b.theirs)))
}

func checkNeg(r *run) {
	a := r.operand()
	negated := a.theirs.DeepCopy()
	negated.Neg()
	checkResult(r, "Neg", outcome(a.ours.Neg()),
		outcome(exact.New(exact.Neg(a.right.Value), a.right.Format)), negated,
		negateMinInt64.when(holdsMinInt64(a.theirs)))
}

func checkMul(r *run) {
	a, factor := r.operand(), r.integer()
	r.note(factor)
	product := a.theirs.DeepCopy()
	product.Mul(factor)
	checkResult(r, "Mul", outcome(a.ours.MulInt64(factor)),
		outcome(exact.New(exact.Mul(a.right.Value, exact.Int(factor)), a.right.Format)), product, "")
}

func checkCmp(r *run) {
	a, b := r.operands()
	n := pick(r, r.integer(), scaledValue(a.right.Value, 0, r.mode()).Value)
	r.note(n)
	compare(r, "CmpInt64", a.ours.CmpInt64(n), a.right.Value.Cmp(exact.Int(n)), a.theirs.CmpInt64(n))
	order := a.right.Value.Cmp(b.right.Value)
	compare(r, "Cmp", a.ours.Cmp(b.ours), order, a.theirs.Cmp(b.theirs))
	if order == 0 {
		verify(r, "hash", a.ours.Hash(), b.ours.Hash())
	}
}

func checkRoundUp(r *run) {
	a, scale := r.operand(), r.between(-12, 24)
	r.note(scale)
	theirs := a.theirs.DeepCopy()
	theirsUnchanged := theirs.RoundUp(resource.Scale(scale))
	ours, unchanged, err := a.ours.Round(scale, exact.Up)
	right := outcome(exact.ToStep(a.right.Value, exact.Pow10(scale), exact.Up, a.right.Format))
	checkResult(r, "RoundUp", outcome(ours, err), right, theirs, "")
	if right.err == exact.OK {
		compare(r, "whether RoundUp is exact", unchanged,
			right.value.Value.Cmp(a.right.Value) == 0, theirsUnchanged)
	}
}

func checkScaledValue(r *run) {
	a, scale := r.operand(), r.between(-12, 24)
	r.note(scale)
	checkScaled(r, "ScaledValue", a, scale, saturating(a.ours.ScaledValue(scale, exact.Up)),
		a.theirs.ScaledValue(resource.Scale(scale)))
}

func checkConstructor(r *run, name string, ours result[*libqty.Quantity], value *big.Rat,
	format exact.Format, theirs *resource.Quantity) {
	checkResult(r, name, ours, outcome(exact.New(value, format)), *theirs,
		finerThanNano.when(!exact.IsWholeNanos(value)))
}

func checkFromInteger(r *run) {
	n, scale, format := r.integer(), r.between(-30, 30), r.format()
	if r.oneIn(500) {
		scale += exact.LimitDigits
	}
	r.note(n, scale, format)
	checkConstructor(r, "NewQuantity", outcome(r.lib.FromInt64(n, format)),
		exact.Int(n), format, resource.NewQuantity(n, goFormat(format)))
	checkConstructor(r, "NewMilliQuantity", outcome(r.lib.FromMilli(n, format)),
		big.NewRat(n, 1000), format, resource.NewMilliQuantity(n, goFormat(format)))
	checkConstructor(r, "NewScaledQuantity", outcome(r.lib.FromScaled(n, scale, exact.DecimalSI)),
		exact.Shift(exact.Int(n), scale), exact.DecimalSI,
		resource.NewScaledQuantity(n, resource.Scale(scale)))
}

func checkFromDecimal(r *run) {
	dec, format := r.decimal(), r.format()
	r.note(format)
	checkConstructor(r, "NewDecimalQuantity", outcome(must(r.lib.NewDec(dec)).Quantity(format)),
		dec.Value(), format, resource.NewDecimalQuantity(*goDec(dec), goFormat(format)))
}
