// Package exact gives the right answers slowly, with math/big and the plainest possible steps.
// It uses neither the library under test nor Kubernetes.
package exact

import (
	"math/big"
	"sync"
)

// Error is a refusal, numbered as qty_status.
type Error int32

const (
	OK Error = iota
	Syntax
	Suffix
	Limit
	Overflow
	Inexact
	Memory
	Buffer
	Argument
	DivisionByZero
	Name
	Offsets
)

func (e Error) String() string {
	return [...]string{"ok", "syntax error", "suffix error", "limit error", "overflow", "inexact",
		"out of memory", "short buffer", "bad argument", "division by zero", "bad name",
		"bad offsets"}[e]
}

// Mode is a way of rounding, numbered as qty_rounding.
type Mode int32

const (
	Up Mode = iota
	Down
	Floor
	Ceiling
	HalfUp
	HalfDown
	HalfEven
	Unrounded
	Modes
)

func (m Mode) String() string {
	return [...]string{"up", "down", "floor", "ceiling", "half-up", "half-down", "half-even",
		"exact"}[m]
}

// Round gives the integer that mode chooses for x.
func Round(x *big.Rat, mode Mode) (*big.Int, Error) {
	inner, rest := new(big.Int).QuoRem(x.Num(), x.Denom(), new(big.Int))
	if rest.Sign() == 0 {
		return inner, OK
	}
	if mode == Unrounded {
		return nil, Inexact
	}
	half := rest.Lsh(rest, 1).CmpAbs(x.Denom())
	outward := [...]bool{
		Up:       true,
		Down:     false,
		Floor:    x.Sign() < 0,
		Ceiling:  x.Sign() > 0,
		HalfUp:   half >= 0,
		HalfDown: half > 0,
		HalfEven: half > 0 || half == 0 && inner.Bit(0) == 1,
	}
	if outward[mode] {
		inner.Add(inner, big.NewInt(int64(x.Sign())))
	}
	return inner, OK
}

// Int64 gives x, or the nearest int64 and Overflow.
func Int64(x *big.Int) (int64, Error) {
	switch {
	case x.IsInt64():
		return x.Int64(), OK
	case x.Sign() < 0:
		return -1 << 63, Overflow
	}
	return 1<<63 - 1, Overflow
}

var powers sync.Map

// Pow10 gives 10^n, for n of either sign. The result is shared, and must not be changed.
func Pow10(n int) *big.Rat {
	if known, ok := powers.Load(n); ok {
		return known.(*big.Rat)
	}
	power := FromInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(n, -n))), nil))
	if n < 0 {
		power.Inv(power)
	}
	powers.Store(n, power)
	return power
}

// These leave their operands unchanged, unlike the methods of big.Rat.

func Int(n int64) *big.Rat        { return new(big.Rat).SetInt64(n) }
func FromInt(n *big.Int) *big.Rat { return new(big.Rat).SetInt(n) }
func Abs(x *big.Rat) *big.Rat     { return new(big.Rat).Abs(x) }
func Neg(x *big.Rat) *big.Rat     { return new(big.Rat).Neg(x) }
func Add(x, y *big.Rat) *big.Rat  { return new(big.Rat).Add(x, y) }
func Sub(x, y *big.Rat) *big.Rat  { return new(big.Rat).Sub(x, y) }
func Mul(x, y *big.Rat) *big.Rat  { return new(big.Rat).Mul(x, y) }
func Quo(x, y *big.Rat) *big.Rat  { return new(big.Rat).Quo(x, y) }

// Shift gives x * 10^n.
func Shift(x *big.Rat, n int) *big.Rat { return Mul(x, Pow10(n)) }
