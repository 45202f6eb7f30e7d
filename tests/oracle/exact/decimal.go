package exact

import (
	"fmt"
	"math/big"
)

// Dec is Unscaled * 10^-Scale.
type Dec struct {
	Unscaled *big.Int
	Scale    int
}

// MaxDecimalScale bounds the magnitude of a decimal's scale.
const MaxDecimalScale = 1000000

// ToScale gives x rounded to `scale` digits after the point.
func ToScale(x *big.Rat, scale int, mode Mode) (Dec, Error) {
	unscaled, err := Round(Shift(x, scale), mode)
	return Dec{unscaled, scale}, err
}

// Terminating gives x at the least scale, from `scale` up, that holds it exactly.
func Terminating(x *big.Rat, scale int) (Dec, Error) {
	places, ends := Shift(x, scale).FloatPrec()
	if !ends {
		return Dec{}, Inexact
	}
	return ToScale(x, scale+places, Unrounded)
}

// Value gives the number that d stands for.
func (d Dec) Value() *big.Rat {
	return Shift(FromInt(d.Unscaled), -d.Scale)
}

// Text writes d without an exponent.
func (d Dec) Text() string {
	return d.Value().FloatString(max(d.Scale, 0))
}

// String tells apart any two decimals that differ in value or in scale.
func (d Dec) String() string {
	return fmt.Sprintf("%ve%d", d.Unscaled, -d.Scale)
}
