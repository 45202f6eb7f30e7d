package exact

import (
	"math/big"
	"strconv"
	"strings"
)

// MaxTextLength is the length of the longest quantity text.
const MaxTextLength = 16384

// Text is the parts of a quantity as it was written.
type Text struct {
	Sign, Whole, Fraction, Suffix string
}

const digits = "0123456789"

// take removes from the front of text up to `most` bytes that are in set, and returns them.
func take(text *string, set string, most int) string {
	n := 0
	for n < min(len(*text), most) && strings.IndexByte(set, (*text)[n]) >= 0 {
		n++
	}
	taken := (*text)[:n]
	*text = (*text)[n:]
	return taken
}

// Split divides text, and tells whether it has the shape of a quantity.
func Split(text string) (parts Text, ok bool) {
	rest, all := text, len(text)
	parts.Sign = take(&rest, "+-", 1)
	parts.Whole = take(&rest, digits, all)
	if take(&rest, ".", 1) != "" {
		parts.Fraction = take(&rest, digits, all)
	}
	parts.Suffix = rest
	take(&rest, "eEinumkKMGTP", all)
	take(&rest, "+-", 1)
	take(&rest, digits, all)
	return parts, text != "" && rest == ""
}

// Digits gives the number's digits without the point.
func (t Text) Digits() string {
	return t.Whole + t.Fraction
}

// Exponent gives n where the suffix is e<n>, and otherwise nil.
func (t Text) Exponent() *big.Int {
	if len(t.Suffix) < 2 || t.Suffix[0] != 'e' && t.Suffix[0] != 'E' {
		return nil
	}
	exponent, _ := new(big.Int).SetString(t.Suffix[1:], 10)
	return exponent
}

// Number gives the value of what comes before the suffix.
func (t Text) Number() *big.Rat {
	unscaled, _ := new(big.Int).SetString(t.Sign+"0"+t.Digits(), 10)
	return Shift(FromInt(unscaled), -len(t.Fraction))
}

func (t Text) unit() (Quantity, Error) {
	if unit, ok := Unit(t.Suffix); ok {
		return unit, OK
	}
	exponent := t.Exponent()
	if exponent == nil {
		return Quantity{}, Suffix
	}
	if exponent.BitLen() > 31 {
		return Quantity{}, Limit
	}
	// Past this reach every number is too large, or below 1n, so a further power changes nothing.
	reach := len(t.Digits()) + 10
	power := max(-reach, min(int(exponent.Int64()), reach+LimitDigits))
	return Quantity{Pow10(power), DecimalExponent}, OK
}

// needsDigit tells whether Kubernetes refuses this suffix on its own.
func (t Text) needsDigit() bool {
	exponent := t.Exponent()
	return t.Suffix == "Pi" || t.Suffix == "Ei" || exponent != nil && exponent.Int64() < -9
}

// Parse reads text. Where Kubernetes would guess, round or cap, strict is the reason to refuse.
func Parse(text string) (q Quantity, err, strict Error) {
	if len(text) > MaxTextLength {
		return q, Limit, Limit
	}
	parts, ok := Split(text)
	if !ok {
		return q, Syntax, Syntax
	}
	unit, err := parts.unit()
	if err == OK && parts.Digits() == "" && parts.needsDigit() {
		err = Syntax
	}
	if err != OK {
		return q, err, err
	}

	written := Quantity{Mul(parts.Number(), unit.Value), unit.Format}
	if written.Format == BinarySI && written.IsPastCap() {
		return Quantity{Mul(BinaryCap, Int(int64(written.Value.Sign()))), BinarySI}, OK, Overflow
	}
	if q, err = New(written.Value, written.Format); err != OK {
		return q, err, err
	}
	if q.Format == BinarySI && q.Value.Sign() != 0 && Abs(q.Value).Cmp(Int(1)) < 0 {
		q.Format = DecimalSI
	}
	switch {
	case parts.Digits() == "":
		strict = Syntax
	case q.Value.Cmp(written.Value) != 0:
		strict = Inexact
	}
	return q, OK, strict
}

// Shortest gives the value of the shortest digits that read back as the finite x.
func Shortest(x float64) *big.Rat {
	value, _ := new(big.Rat).SetString(strconv.FormatFloat(x, 'e', -1, 64))
	return value
}
