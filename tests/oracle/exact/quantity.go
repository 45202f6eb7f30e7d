package exact

import (
	"math/big"
	"strconv"
	"strings"
)

// Format is a family of suffixes, numbered as qty_format.
type Format int32

const (
	DecimalSI Format = iota
	BinarySI
	DecimalExponent
	Formats
)

func (f Format) String() string {
	return [...]string{"DecimalSI", "BinarySI", "DecimalExponent"}[f]
}

// Quantity is a whole number of nano-units and a format.
type Quantity struct {
	Value  *big.Rat
	Format Format
}

// LimitDigits is the power of ten that no quantity reaches.
const LimitDigits = 10000

var (
	DecimalSuffixes = []string{"n", "u", "m", "", "k", "M", "G", "T", "P", "E"}
	BinarySuffixes  = []string{"Ki", "Mi", "Gi", "Ti", "Pi", "Ei"}

	Nano      = Pow10(-9)
	BinaryCap = Int(1<<63 - 1)
	limit     = Pow10(LimitDigits)
)

// Unit gives one of what a suffix names, and whether there is such a suffix.
func Unit(suffix string) (Quantity, bool) {
	for i, name := range DecimalSuffixes {
		if name == suffix {
			return Quantity{Pow10(3*i - 9), DecimalSI}, true
		}
	}
	for i, name := range BinarySuffixes {
		if name == suffix {
			return Quantity{Int(1024 << (10 * i)), BinarySI}, true
		}
	}
	return Quantity{}, false
}

// ToStep gives x rounded to a multiple of step, if a quantity can be that large.
func ToStep(x, step *big.Rat, mode Mode, format Format) (Quantity, Error) {
	steps, err := Round(Quo(x, step), mode)
	if err != OK {
		return Quantity{}, err
	}
	return withinLimit(Mul(FromInt(steps), step), format)
}

func withinLimit(x *big.Rat, format Format) (Quantity, Error) {
	if x.Num().BitLen() > 3*LimitDigits && Abs(x).Cmp(limit) >= 0 {
		return Quantity{}, Limit
	}
	return Quantity{x, format}, OK
}

// IsWholeNanos tells whether x has no digit finer than 1n.
func IsWholeNanos(x *big.Rat) bool {
	return x.Denom().IsInt64() && 1e9%x.Denom().Int64() == 0
}

// New gives x as the constructors do.
func New(x *big.Rat, format Format) (Quantity, Error) {
	if IsWholeNanos(x) {
		return withinLimit(x, format)
	}
	return ToStep(x, Nano, Up, format)
}

// Plus gives q + x, in the format of a sum or difference of q and other.
func (q Quantity) Plus(x *big.Rat, other Format) (Quantity, Error) {
	if q.Value.Sign() == 0 {
		return New(x, other)
	}
	return New(Add(q.Value, x), q.Format)
}

// IsPastCap tells whether text with a binary suffix could not hold q.
func (q Quantity) IsPastCap() bool {
	return q.Value.Num().BitLen() > 63 && Abs(q.Value).Cmp(BinaryCap) > 0
}

// Thousands splits a q that is not zero into digits and the largest power of 1000 that divides it,
// given as a power of ten.
func (q Quantity) Thousands() (digits string, power int) {
	nanos := new(big.Int).Mul(q.Value.Num(), Nano.Denom())
	digits, power = nanos.Quo(nanos, q.Value.Denom()).String(), -9
	for strings.HasSuffix(digits, "000") {
		digits, power = digits[:len(digits)-3], power+3
	}
	return digits, power
}

// Canonical gives the two parts of q's canonical text.
func (q Quantity) Canonical() (number, suffix string) {
	if q.Value.Sign() == 0 {
		return "0", ""
	}
	if q.Format == BinarySI && q.Value.IsInt() && !q.IsPastCap() {
		if n := q.Value.Num().Int64(); max(n, -n) >= 1024 {
			for i := 0; n%1024 == 0; i++ {
				n, suffix = n/1024, BinarySuffixes[i]
			}
			return strconv.FormatInt(n, 10), suffix
		}
	}
	digits, power := q.Thousands()
	if power > 18 || q.Format == DecimalExponent && power != 0 {
		return digits, "e" + strconv.Itoa(power)
	}
	return digits, DecimalSuffixes[power/3+3]
}

// String tells apart any two quantities that differ in value or in format.
func (q Quantity) String() string {
	number, suffix := q.Canonical()
	return number + suffix + " " + q.Format.String()
}
