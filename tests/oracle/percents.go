package main

import (
	"math"
	"math/big"
	"regexp"
	"strconv"

	"k8s.io/apimachinery/pkg/util/intstr"

	"libquantity/tests/oracle/exact"
	"libquantity/tests/oracle/libqty"
)

var countOrPercent = regexp.MustCompile(`^([+-]?[0-9]+)(%?)$`)

func (r *run) percentText() string {
	number := pick(r, r.Int64N(101), r.Int64N(101), r.Int64N(1000), r.integer())
	text := pick(r, "", "", "", "0", "+") + strconv.FormatInt(number, 10) + pick(r, "%", "%", "%", "")
	if r.oneIn(10) {
		return r.damage(text)
	}
	return text
}

func parsePercent(text string, allowInteger bool) (number int64, isPercent bool, err exact.Error) {
	match := countOrPercent.FindStringSubmatch(text)
	if match == nil || match[2] == "" && !allowInteger {
		return 0, false, exact.Syntax
	}
	number, rangeErr := strconv.ParseInt(match[1], 10, 32)
	if rangeErr != nil {
		return 0, false, exact.Overflow
	}
	return number, match[2] == "%", exact.OK
}

func checkPercent(r *run) {
	text, total := r.percentText(), pick(r, r.Int64N(201), r.Int64N(150_001), r.integer())
	flags, theirs := uint32(0), intstr.FromString(text)
	if r.oneIn(2) {
		flags, theirs = libqty.AllowInteger, intstr.Parse(text)
	}
	r.note(quoted(text), "of", total, "flags", flags)

	number, isPercent, rightErr := parsePercent(text, flags != 0)
	ours, err := libqty.ParsePercent(text, flags)
	_, theirErr := intstr.GetScaledValueFromIntOrPercent(&theirs, 0, true)
	verify(r, "percent_parse", err, rightErr)
	compare(r, "whether intstr accepts", err == exact.OK, rightErr == exact.OK, theirErr == nil,
		percentRange.when(rightErr == exact.Overflow))
	if err != exact.OK || rightErr != exact.OK {
		return
	}

	count := exact.Int(number)
	if isPercent {
		count = exact.Mul(big.NewRat(number, 100), exact.Int(total))
	}
	mode := r.mode()
	verify(r, "percent_scale "+mode.String(), saturating(ours.Scale(total, mode)),
		scaledValue(count, 0, mode))
	for _, mode := range []exact.Mode{exact.Ceiling, exact.Floor} {
		scaled, _ := intstr.GetScaledValueFromIntOrPercent(&theirs, int(total), mode == exact.Ceiling)
		compare(r, "GetScaledValueFromIntOrPercent "+mode.String(), saturating(ours.Scale(total, mode)),
			scaledValue(count, 0, mode), integer{Value: int64(scaled)},
			percentRounding.when(math.Abs(float64(number)*float64(total)) >= 1<<53))
	}
}
