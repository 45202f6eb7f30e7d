package main

import (
	"encoding/json"
	"math/big"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"libquantity/tests/oracle/exact"
	"libquantity/tests/oracle/libqty"
)

// quoted shows a text's every byte in a failure.
type quoted string

func (q quoted) String() string { return strconv.Quote(string(q)) }

func checkShortTexts(r *run) {
	var extend func(text string)
	extend = func(text string) {
		if !r.next() {
			return
		}
		checkText(r, text)
		for i := 0; len(text) < 5 && i < len(alphabet); i++ {
			extend(text + alphabet[i:i+1])
		}
	}
	extend("")
}

func checkSeededText(r *run) {
	text := r.quantityText()
	switch {
	case r.oneIn(1000):
		text = r.extremeText()
	case r.oneIn(5):
		text = r.damage(text)
	}
	if checkText(r, text) && r.oneIn(10) {
		checkJSON(r, text)
	}
}

// stallsGo tells whether Go, or reading its result, would work through a huge power of ten.
func stallsGo(exponent *big.Int) bool {
	if exponent == nil || !exponent.IsInt64() {
		return false
	}
	wrapped := int64(int32(exponent.Int64()))
	return max(wrapped, -wrapped) > 50_000
}

// checkText parses text every way, and checks the views of the result. It tells whether the text
// is within every limit.
func checkText(r *run, text string) bool {
	r.note(quoted(text))
	right, rightErr, strictErr := exact.Parse(text)
	ours, err := r.lib.Parse(text)
	oursShown, rightShown := show(ours, err), show(right, rightErr)
	if rightErr != exact.Syntax || strings.Trim(text, alphabet) != "" {
		verify(r, "diagnose", libqty.Diagnose(text, 0), rightErr)
		verify(r, "strict diagnose", libqty.Diagnose(text, libqty.Strict), strictErr)
		verify(r, "strict parse", show(r.lib.ParseWith(text, libqty.Strict)), show(right, strictErr))
	}

	parts, _ := exact.Split(text)
	if rightErr == exact.OK {
		digitErr := exact.OK
		if parts.Digits() == "" {
			digitErr = exact.Syntax
		}
		verify(r, "requiring a digit", libqty.Diagnose(text, libqty.RequireDigit), digitErr)
	}
	exponent := parts.Exponent()
	if stallsGo(exponent) {
		compare(r, "parse", oursShown, rightShown, "not asked",
			exponentRange.when(exponent.BitLen() > 31), exponentSlow)
		return false
	}
	theirs, theirErr := resource.ParseQuantity(text)
	pastLimit := rightErr == exact.Limit
	compare(r, "parse", oursShown, rightShown, showGo(theirs, theirErr),
		lengthLimit.when(len(text) > exact.MaxTextLength),
		exponentRange.when(exponent != nil && exponent.BitLen() > 31),
		magnitudeLimit.when(pastLimit && theirErr == nil))

	if err == exact.OK && rightErr == exact.OK && theirErr == nil {
		q := triple{ours, right, theirs}
		checkViews(r, q)
		checkString(r, q, text)
		checkWrittenDigits(r, q, parts)
	}
	return !pastLimit
}

// checkString covers the text that Go remembers from parsing.
func checkString(r *run, q triple, text string) {
	number, suffix := q.right.Canonical()
	theirs := q.theirs.String()
	compare(r, "String", q.ours.Text(), number+suffix, theirs,
		textEcho.when(theirs == text), textExcuse(q.right))
}

// checkWrittenDigits covers the only texts for which the scale of qty_as_dec is specified.
func checkWrittenDigits(r *run, q triple, parts exact.Text) {
	unit, ok := exact.Unit(parts.Suffix)
	digits := max(len(parts.Whole), 1) + len(parts.Fraction)
	if !ok || unit.Format != exact.DecimalSI || digits > 18 {
		return
	}
	_, power := unit.Thousands()
	if scale := len(parts.Fraction) - power; scale <= 9 {
		ours, theirs := q.ours.AsDec(), q.theirs.AsDec()
		right := must(exact.ToScale(q.right.Value, scale, exact.Unrounded))
		compare(r, "AsDec as text", ours.Text(), right.Text(), theirs.String())
		if right.Unscaled.Sign() != 0 {
			compare(r, "AsDec", ours.String(), right.String(), fromGoDec(theirs).String())
		}
	}
}

func checkJSON(r *run, text string) {
	space := func() string { return pick(r, "", "", " ", "  ", "\u00a0", "\u2003", "\u3000", `\t`) }
	padded := space() + text + space()
	token, meant := `"`+padded+`"`, strings.TrimSpace(padded)
	switch {
	case r.oneIn(50):
		token, meant = "null", "0"
	case r.oneIn(2) && text == strings.TrimSpace(text):
		token, meant = text, text
	}
	if parts, _ := exact.Split(meant); !json.Valid([]byte(token)) || stallsGo(parts.Exponent()) {
		return
	}
	r.note(quoted(token))
	var theirs resource.Quantity
	theirErr := theirs.UnmarshalJSON([]byte(token))
	right, err, _ := exact.Parse(meant)
	if err == exact.Limit {
		return // Whichever limit it is, checkText covers it.
	}
	isTooLong := len(token) > exact.MaxTextLength
	if isTooLong {
		err = exact.Limit
	}
	compare(r, "UnmarshalJSON", show(r.lib.ParseWith(token, libqty.JSON)), show(right, err),
		showGo(theirs, theirErr), lengthLimit.when(isTooLong))
}
