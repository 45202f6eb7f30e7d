package main

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"libquantity/tests/oracle/exact"
)

// alphabet is every character that a quantity may contain.
const alphabet = "0123456789+-.eEinumkKMGTP"

func pick[T any](r *run, choices ...T) T {
	return choices[r.IntN(len(choices))]
}

func (r *run) oneIn(n int) bool {
	return r.IntN(n) == 0
}

// between includes both ends.
func (r *run) between(low, high int) int {
	return low + r.IntN(high-low+1)
}

func (r *run) textOf(characters string, length int) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = characters[r.IntN(len(characters))]
	}
	return string(text)
}

// digits favours the runs that cause carries, ties and trailing zeros.
func (r *run) digits(length int) string {
	return r.textOf(pick(r, "0123456789", "0123456789", "0123456789", "9", "0001", "05"), length)
}

// integer crowds the places where machine words end.
func (r *run) integer() int64 {
	sign := pick[int64](r, 1, 1, -1)
	switch r.IntN(6) {
	case 0:
		return int64(r.between(-3, 12))
	case 1:
		return sign<<r.IntN(64) + int64(r.between(-1, 1))
	case 2:
		return sign*int64(math.Pow10(r.IntN(19))) + int64(r.between(-1, 1))
	case 3:
		return sign * (math.MaxInt64/int64(math.Pow10(r.IntN(19))) + int64(r.between(-1, 1)))
	case 4:
		return sign * r.Int64N(2000)
	}
	return sign * (r.Int64() >> r.IntN(63))
}

func (r *run) bigInteger() *big.Int {
	switch r.IntN(4) {
	case 0:
		n, _ := new(big.Int).SetString(pick(r, "", "-")+r.digits(r.between(1, 60)), 10)
		return n
	case 1:
		return new(big.Int).Mul(big.NewInt(r.integer()), big.NewInt(r.integer()))
	}
	return big.NewInt(r.integer())
}

func (r *run) mode() exact.Mode {
	return exact.Mode(r.IntN(int(exact.Modes)))
}

func (r *run) format() exact.Format {
	return exact.Format(r.IntN(int(exact.Formats)))
}

func (r *run) unit() string {
	return pick(r, pick(r, exact.DecimalSuffixes, exact.BinarySuffixes)...)
}

func (r *run) suffix() string {
	if !r.oneIn(4) {
		return r.unit()
	}
	exponent := r.between(-30, 30)
	switch {
	case r.oneIn(500):
		exponent += pick(r, exact.LimitDigits-10, -exact.LimitDigits)
	case r.oneIn(20):
		exponent += pick(r, 300, -300, 60)
	}
	if exponent >= 0 {
		return pick(r, "e", "E", "e+", "e0") + strconv.Itoa(exponent)
	}
	return pick(r, "e", "E") + strconv.Itoa(exponent)
}

func (r *run) number() string {
	sign := pick(r, "", "", "", "", "-", "-", "+")
	switch r.IntN(6) {
	case 0:
		return sign + r.digits(r.between(1, 4))
	case 1:
		return sign + r.digits(r.IntN(4)) + "." + r.digits(r.IntN(4))
	case 2:
		return sign + r.digits(r.IntN(22)) + pick(r, ".", ".", "") + r.digits(r.IntN(22))
	case 3:
		digits := strings.TrimPrefix(r.bigInteger().String(), "-")
		point := r.IntN(len(digits) + 1)
		return sign + digits[:point] + "." + digits[point:]
	}
	return strconv.FormatInt(r.integer(), 10)
}

// quantityText is well formed, though it may be past a limit.
func (r *run) quantityText() string {
	return r.number() + r.suffix()
}

// extremeText is at or past the limits on length and on the exponent.
func (r *run) extremeText() string {
	if r.oneIn(10) {
		zeros := strings.Repeat("0", exact.MaxTextLength-r.IntN(12))
		return pick(r, zeros+r.number(), "1."+zeros+r.digits(1), "1"+zeros+"e-9000")
	}
	exponent := pick[int64](r, 99_999_999, 1<<31, 1<<32, 1<<40, 1<<62) + int64(r.between(-2, 2))
	return r.number() + pick(r, "e", "e-") + strconv.FormatInt(exponent, 10) + pick(r, "", "", "00")
}

// damage inserts or replaces one character.
func (r *run) damage(text string) string {
	at := r.IntN(len(text) + 1)
	stray := pick(r, r.textOf(alphabet, 1), r.textOf(" \t\n\x00,_/:Bb%\xff", 1), "µ", "１")
	return text[:at] + stray + text[min(at+r.IntN(2), len(text)):]
}
