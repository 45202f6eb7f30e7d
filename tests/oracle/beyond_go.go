package main

import (
	"math"
	"math/big"
	"strconv"

	"libquantity/tests/oracle/exact"
	"libquantity/tests/oracle/libqty"
)

// checkBeyondGo tries one of the operations that Go lacks against exact arithmetic alone.
func checkBeyondGo(r *run) {
	pick(r, checkExtremes, checkRounding, checkProducts, checkRatios, checkUnitText, checkHumanText,
		checkFromDouble)(r)
}

func checkExtremes(r *run) {
	a, b := r.operands()
	smaller, larger := a.right, a.right
	switch a.right.Value.Cmp(b.right.Value) {
	case -1:
		larger = b.right
	case 1:
		smaller = b.right
	}
	verify(r, "min", show(a.ours.Min(b.ours)), smaller.String())
	verify(r, "max", show(a.ours.Max(b.ours)), larger.String())
	verify(r, "abs", show(a.ours.Abs()), show(exact.New(exact.Abs(a.right.Value), a.right.Format)))
	dec, _, _ := exact.Parse(a.ours.AsDec().String())
	verify(r, "as_dec", dec.Value != nil && dec.Value.Cmp(a.right.Value) == 0, true)
}

// A rounding is a step, which may be left out or not be positive, and a mode.
type rounding struct {
	step  *libqty.Quantity
	value *big.Rat
	mode  exact.Mode
}

func (r *run) rounding() rounding {
	mode := r.mode()
	r.note(mode, "step")
	switch r.IntN(3) {
	case 0:
		return rounding{nil, exact.Nano, mode}
	case 1:
		text := pick(r, "1", "2", "10", "250") + r.unit()
		right, _, _ := exact.Parse(text)
		r.note(text)
		return rounding{must(r.lib.Parse(text)), right.Value, mode}
	}
	step := r.operand()
	return rounding{step.ours, step.right.Value, mode}
}

func (to rounding) apply(value *big.Rat, format exact.Format) (exact.Quantity, exact.Error) {
	if to.value.Sign() <= 0 {
		return exact.Quantity{}, exact.Argument
	}
	return exact.ToStep(value, to.value, to.mode, format)
}

func checkRounding(r *run) {
	a, to, scale := r.operand(), r.rounding(), r.between(-12, 24)
	r.note(scale)
	verify(r, "scaled_value", saturating(a.ours.ScaledValue(scale, to.mode)),
		scaledValue(a.right.Value, scale, to.mode))

	check := func(operation string, to rounding, ours *libqty.Quantity, same bool, err exact.Error) {
		right, rightErr := to.apply(a.right.Value, a.right.Format)
		if verify(r, operation, show(ours, err), show(right, rightErr)) && err == exact.OK {
			verify(r, "whether exact in "+operation, same, right.Value.Cmp(a.right.Value) == 0)
		}
	}
	ours, same, err := a.ours.RoundToStep(to.step, to.mode)
	check("round_to_step", to, ours, same, err)
	ours, same, err = a.ours.Round(scale, to.mode)
	check("round", rounding{nil, exact.Pow10(scale), to.mode}, ours, same, err)
}

func checkProducts(r *run) {
	a, to, dec, n, d := r.operand(), r.rounding(), r.decimal(), r.integer(), r.integer()
	r.note(n, d)
	times := func(factor *big.Rat) string {
		return show(to.apply(exact.Mul(a.right.Value, factor), a.right.Format))
	}
	verify(r, "mul_percent", show(a.ours.MulPercent(n, to.step, to.mode)), times(big.NewRat(n, 100)))
	verify(r, "mul_dec", show(a.ours.MulDec(must(r.lib.NewDec(dec)), to.step, to.mode)),
		times(dec.Value()))

	ratio, quotient := exact.DivisionByZero.String(), exact.DivisionByZero.String()
	if d != 0 {
		ratio, quotient = times(big.NewRat(n, d)), times(big.NewRat(1, d))
	} else if to.value.Sign() <= 0 {
		return // Two arguments are bad, and either error would do.
	}
	verify(r, "mul_ratio", show(a.ours.MulRatio(n, d, to.step, to.mode)), ratio)
	verify(r, "div_int64", show(a.ours.DivInt64(d, to.step, to.mode)), quotient)
}

func toPlaces(value *big.Rat, places int, mode exact.Mode) (exact.Dec, exact.Error) {
	if places == libqty.AllPlaces {
		return exact.Terminating(value, 0)
	}
	return exact.ToScale(value, places, mode)
}

func (r *run) places() int {
	return pick(r, libqty.AllPlaces, 0, r.IntN(4), r.IntN(40))
}

func fitCount(each, capacity *big.Rat) integer {
	switch {
	case each.Sign() == 0:
		return integer{Err: exact.DivisionByZero}
	case each.Sign() < 0:
		return integer{Err: exact.Argument}
	case capacity.Sign() < 0:
		return integer{}
	}
	return scaledValue(exact.Quo(capacity, each), 0, exact.Floor)
}

func checkRatios(r *run) {
	a, b := r.operands()
	places, mode := r.places(), r.mode()
	r.note(places, mode)
	verify(r, "fit_count", saturating(b.ours.FitCount(a.ours)), fitCount(b.right.Value, a.right.Value))

	decimal, double := exact.DivisionByZero.String(), exact.DivisionByZero.String()
	if b.right.Value.Sign() != 0 {
		ratio := exact.Quo(a.right.Value, b.right.Value)
		nearest, _ := ratio.Float64()
		decimal, double = show(toPlaces(ratio, places, mode)), show(nearest, exact.OK)
	}
	verify(r, "ratio", show(a.ours.Ratio(b.ours, places, mode)), decimal)
	verify(r, "ratio_to_double", show(a.ours.RatioToDouble(b.ours)), double)
}

func unitText(q exact.Quantity, suffix string, places int, mode exact.Mode) (string, exact.Error) {
	unit, _ := exact.Unit(suffix)
	if unit.Format == exact.BinarySI && q.IsPastCap() {
		return "", exact.Overflow
	}
	number, err := toPlaces(exact.Quo(q.Value, unit.Value), places, mode)
	if err != exact.OK {
		return "", err
	}
	text := number.Text() + suffix
	if _, err, strict := exact.Parse(text); err != exact.OK || strict == exact.Overflow {
		return "", strict
	}
	return text, exact.OK
}

func checkUnitText(r *run) {
	a, unit, places, mode := r.operand(), r.unit(), r.places(), r.mode()
	r.note(quoted(unit), places, mode)
	verify(r, "to_unit_string", show(a.ours.UnitText(unit, places, mode)),
		show(unitText(a.right, unit, places, mode)))
}

// humanText gives q in the largest unit that it reaches once rounded, and whether that is exact.
func humanText(q exact.Quantity, places int, binary bool) (text string, isExact bool) {
	if q.Value.Sign() == 0 {
		return "0", true
	}
	base, suffixes, number := exact.Int(1000), exact.DecimalSuffixes, exact.Shift(q.Value, 9)
	if binary && exact.Abs(q.Value).Cmp(exact.Int(1)) >= 0 && !q.IsPastCap() {
		base, suffixes, number = exact.Int(1024), append([]string{""}, exact.BinarySuffixes...), q.Value
	}
	steps := 0
	for ; exact.Abs(number).Cmp(base) >= 0; steps++ {
		number = exact.Quo(number, base)
	}
	rounded := must(exact.ToScale(number, places, exact.HalfEven)).Value()
	isExact = rounded.Cmp(number) == 0
	if exact.Abs(rounded).Cmp(base) == 0 {
		rounded, steps = exact.Quo(rounded, base), steps+1
	}
	suffix := "e" + strconv.Itoa(3*steps-9)
	if steps < len(suffixes) {
		suffix = suffixes[steps]
	}
	return must(exact.Terminating(rounded, 0)).Text() + suffix, isExact
}

func checkHumanText(r *run) {
	a, places := r.operand(), r.IntN(5)
	r.note(places)
	decimal, decimalIsExact := humanText(a.right, places, false)
	binary, binaryIsExact := humanText(a.right, places, true)
	automatic := decimal
	if a.right.Format == exact.BinarySI || binaryIsExact && !decimalIsExact {
		automatic = binary
	}
	check := func(flags uint32, right string) {
		_, err, _ := exact.Parse(right)
		verify(r, "to_human_string", show(a.ours.HumanText(places, flags)), show(right, err))
	}
	check(0, automatic)
	check(libqty.HumanDecimal, decimal)
	check(libqty.HumanBinary, binary)
}

func checkFromDouble(r *run) {
	written, _ := strconv.ParseFloat(r.number(), 64)
	x := pick(r, written, written*0.1, float64(r.integer()), math.Float64frombits(r.Uint64()),
		math.Ldexp(1, r.between(-40, 1024)), math.Ldexp(r.Float64(), r.between(-35, 80)))
	format := r.format()
	r.note(x, format)
	right := exact.Argument.String()
	if !math.IsNaN(x) && !math.IsInf(x, 0) {
		right = show(exact.New(exact.Shortest(x), format))
	}
	verify(r, "from_double", show(r.lib.FromDouble(x, format)), right)
}
