package main

import (
	"math/big"

	"gopkg.in/inf.v0"

	"libquantity/tests/oracle/exact"
)

var rounders = [exact.Modes]inf.Rounder{
	exact.Up: inf.RoundUp, exact.Down: inf.RoundDown,
	exact.Floor: inf.RoundFloor, exact.Ceiling: inf.RoundCeil,
	exact.HalfUp: inf.RoundHalfUp, exact.HalfDown: inf.RoundHalfDown,
	exact.HalfEven: inf.RoundHalfEven, exact.Unrounded: inf.RoundExact,
}

func (r *run) decimal() exact.Dec {
	dec := exact.Dec{Unscaled: r.bigInteger(), Scale: pick(r, r.between(-3, 3), r.between(-40, 40))}
	if r.oneIn(4) {
		// Quotients by these end, and often tie.
		fives := new(big.Int).Exp(big.NewInt(5), big.NewInt(r.Int64N(pick[int64](r, 3, 40))), nil)
		dec.Unscaled = fives.Lsh(fives, r.UintN(pick[uint](r, 3, 70)))
	}
	r.note(dec)
	return dec
}

// showGoDec runs one of inf.Dec's operations, which gives nil where it would lose digits.
func showGoDec(operation func(out *inf.Dec) *inf.Dec) (shown string) {
	defer func() {
		if recover() != nil {
			shown = "a panic"
		}
	}()
	if result := operation(new(inf.Dec)); result != nil {
		return fromGoDec(result).String()
	}
	return exact.Inexact.String()
}

func checkDecimals(r *run) {
	checkDecimalText(r)
	a, b := r.decimal(), r.decimal()
	checkDecimalViews(r, a, b)
	checkDecimalArithmetic(r, a, b)
	checkDecimalDivision(r, a, b)
	checkDecimalScaleLimit(r, a, b)
}

func checkDecimalText(r *run) {
	text := r.number()
	if r.oneIn(3) {
		text = r.damage(text)
	}
	r.note(quoted(text))
	right, theirs := exact.Syntax.String(), exact.Syntax.String()
	if parts, ok := exact.Split(text); ok && parts.Suffix == "" && parts.Digits() != "" {
		right = show(exact.ToScale(parts.Number(), len(parts.Fraction), exact.Unrounded))
	}
	if parsed, ok := new(inf.Dec).SetString(text); ok {
		theirs = fromGoDec(parsed).String()
	}
	compare(r, "Dec.SetString", show(r.lib.ParseDec(text)), right, theirs)
}

func checkDecimalViews(r *run, a, b exact.Dec) {
	ours, theirs := must(r.lib.NewDec(a)), goDec(a)
	compare(r, "Dec.String", ours.Text(), a.Text(), theirs.String())
	compare(r, "Dec.Sign", ours.Sign(), a.Value().Sign(), theirs.Sign())

	unscaled, fits := theirs.Unscaled()
	theirUnscaled := exact.Overflow.String()
	if fits {
		theirUnscaled = show(unscaled, exact.OK)
	}
	compare(r, "Dec.Unscaled", show(ours.Unscaled()), show(exact.Int64(a.Unscaled)), theirUnscaled)

	near := must(exact.ToScale(a.Value(), b.Scale, exact.HalfEven))
	for _, other := range []exact.Dec{b, near} {
		compare(r, "Dec.Cmp", ours.Cmp(must(r.lib.NewDec(other))), a.Value().Cmp(other.Value()),
			theirs.Cmp(goDec(other)))
	}
}

func checkDecimalArithmetic(r *run, a, b exact.Dec) {
	ourA, ourB, x, y := must(r.lib.NewDec(a)), must(r.lib.NewDec(b)), a.Value(), b.Value()
	check := func(operation, ours string, right *big.Rat, scale int, theirs *inf.Dec) {
		compare(r, operation, ours, show(exact.ToScale(right, scale, exact.Unrounded)),
			fromGoDec(theirs).String())
	}
	finer := max(a.Scale, b.Scale)
	check("Dec.Neg", show(ourA.Neg()), exact.Neg(x), a.Scale, new(inf.Dec).Neg(goDec(a)))
	check("Dec.Abs", show(ourA.Abs()), exact.Abs(x), a.Scale, new(inf.Dec).Abs(goDec(a)))
	check("Dec.Add", show(ourA.Add(ourB)), exact.Add(x, y), finer, new(inf.Dec).Add(goDec(a), goDec(b)))
	check("Dec.Sub", show(ourA.Sub(ourB)), exact.Sub(x, y), finer, new(inf.Dec).Sub(goDec(a), goDec(b)))
	check("Dec.Mul", show(ourA.Mul(ourB)), exact.Mul(x, y), a.Scale+b.Scale,
		new(inf.Dec).Mul(goDec(a), goDec(b)))
	check("Dec.SetScale", show(ourA.WithScale(b.Scale)), exact.Shift(x, a.Scale-b.Scale), b.Scale,
		goDec(a).SetScale(inf.Scale(b.Scale)))

	scale := pick(r, a.Scale-1, a.Scale-r.IntN(25), r.between(-45, 45))
	r.note("rounded to", scale)
	for mode := range exact.Modes {
		compare(r, "Dec.Round "+mode.String(), show(ourA.Round(scale, mode)),
			show(exact.ToScale(x, scale, mode)), showGoDec(func(out *inf.Dec) *inf.Dec {
				return out.Round(goDec(a), inf.Scale(scale), rounders[mode])
			}))
	}
}

func checkDecimalDivision(r *run, a, b exact.Dec) {
	ourA, ourB, byZero := must(r.lib.NewDec(a)), must(r.lib.NewDec(b)), b.Unscaled.Sign() == 0
	check := func(operation, ours string, right func(*big.Rat) string, theirs string) {
		expected := exact.DivisionByZero.String()
		if !byZero {
			expected = right(exact.Quo(a.Value(), b.Value()))
		}
		compare(r, operation, ours, expected, theirs, decimalByZero.when(byZero))
	}
	check("Dec.QuoExact", show(ourA.QuoExact(ourB)),
		func(x *big.Rat) string { return show(exact.Terminating(x, a.Scale-b.Scale)) },
		showGoDec(func(out *inf.Dec) *inf.Dec { return out.QuoExact(goDec(a), goDec(b)) }))

	scale := pick(r, a.Scale-b.Scale, r.between(-45, 45))
	r.note("divided to", scale)
	for mode := range exact.Modes {
		check("Dec.QuoRound "+mode.String(), show(ourA.QuoRound(ourB, scale, mode)),
			func(x *big.Rat) string { return show(exact.ToScale(x, scale, mode)) },
			showGoDec(func(out *inf.Dec) *inf.Dec {
				return out.QuoRound(goDec(a), goDec(b), inf.Scale(scale), rounders[mode])
			}))
	}
}

// checkDecimalScaleLimit multiplies decimals whose scales add up to about the limit.
func checkDecimalScaleLimit(r *run, a, b exact.Dec) {
	a.Scale = pick(r, 1, -1) * (exact.MaxDecimalScale - r.IntN(3))
	r.note("then at scale", a.Scale)
	product := exact.Dec{Unscaled: new(big.Int).Mul(a.Unscaled, b.Unscaled), Scale: a.Scale + b.Scale}
	err := exact.OK
	if max(product.Scale, -product.Scale) > exact.MaxDecimalScale {
		err = exact.Limit
	}
	compare(r, "Dec.Mul", show(must(r.lib.NewDec(a)).Mul(must(r.lib.NewDec(b)))), show(product, err),
		fromGoDec(new(inf.Dec).Mul(goDec(a), goDec(b))).String(), decimalLimit.when(err == exact.Limit))
}
