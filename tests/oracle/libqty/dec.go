package libqty

// #include <quantity/dec.h>
import "C"

import (
	"fmt"

	"libquantity/tests/oracle/exact"
)

// Dec is a qty_dec. Each method is the C function of that name.
type Dec struct {
	c     *C.qty_dec
	scope *Scope
}

func (s *Scope) newDec() *Dec {
	var c *C.qty_dec
	must(C.qty_dec_new(&c))
	s.onRelease(func() { C.qty_dec_free(c) })
	return &Dec{c, s}
}

func (s *Scope) ParseDec(text string) (*Dec, exact.Error) {
	out := s.newDec()
	return out, exact.Error(C.qty_dec_parse(out.c, chars(text), size(text)))
}

func (s *Scope) NewDec(d exact.Dec) (*Dec, exact.Error) {
	out, scale := s.newDec(), C.int32_t(d.Scale)
	if d.Unscaled.IsInt64() {
		return out, exact.Error(C.qty_dec_from_unscaled(out.c, C.int64_t(d.Unscaled.Int64()), scale))
	}
	text := d.Unscaled.String()
	return out, exact.Error(C.qty_dec_from_unscaled_text(out.c, chars(text), size(text), scale))
}

func (d *Dec) Text() string {
	return d.scope.mustText(func(buffer *C.char, room C.size_t, length *C.size_t) C.qty_status {
		return C.qty_dec_to_string(d.c, buffer, room, length)
	})
}

// String writes d as exact.Dec does.
func (d *Dec) String() string {
	unscaled := d.scope.mustText(func(buffer *C.char, room C.size_t, length *C.size_t) C.qty_status {
		return C.qty_dec_to_unscaled_string(d.c, buffer, room, length)
	})
	return fmt.Sprintf("%se%d", unscaled, -C.qty_dec_get_scale(d.c))
}

func (d *Dec) Unscaled() (int64, exact.Error) {
	var value C.int64_t
	status := C.qty_dec_get_unscaled(d.c, &value)
	return int64(value), exact.Error(status)
}

func (d *Dec) WithScale(scale int) (*Dec, exact.Error) {
	out := d.scope.newDec()
	must(C.qty_dec_copy(out.c, d.c))
	return out, exact.Error(C.qty_dec_set_scale(out.c, C.int32_t(scale)))
}

func (d *Dec) Cmp(other *Dec) int { return int(C.qty_dec_cmp(d.c, other.c)) }
func (d *Dec) Sign() int          { return int(C.qty_dec_sign(d.c)) }

func (d *Dec) Neg() (*Dec, exact.Error) {
	out := d.scope.newDec()
	return out, exact.Error(C.qty_dec_neg(out.c, d.c))
}

func (d *Dec) Abs() (*Dec, exact.Error) {
	out := d.scope.newDec()
	return out, exact.Error(C.qty_dec_abs(out.c, d.c))
}

func (d *Dec) Add(other *Dec) (*Dec, exact.Error) {
	out := d.scope.newDec()
	return out, exact.Error(C.qty_dec_add(out.c, d.c, other.c))
}

func (d *Dec) Sub(other *Dec) (*Dec, exact.Error) {
	out := d.scope.newDec()
	return out, exact.Error(C.qty_dec_sub(out.c, d.c, other.c))
}

func (d *Dec) Mul(other *Dec) (*Dec, exact.Error) {
	out := d.scope.newDec()
	return out, exact.Error(C.qty_dec_mul(out.c, d.c, other.c))
}

func (d *Dec) QuoExact(other *Dec) (*Dec, exact.Error) {
	out := d.scope.newDec()
	return out, exact.Error(C.qty_dec_quo_exact(out.c, d.c, other.c))
}

func (d *Dec) Round(scale int, mode exact.Mode) (*Dec, exact.Error) {
	out := d.scope.newDec()
	return out, exact.Error(C.qty_dec_round(out.c, d.c, C.int32_t(scale), C.qty_rounding(mode)))
}

func (d *Dec) QuoRound(other *Dec, scale int, mode exact.Mode) (*Dec, exact.Error) {
	out := d.scope.newDec()
	return out, exact.Error(
		C.qty_dec_quo_round(out.c, d.c, other.c, C.int32_t(scale), C.qty_rounding(mode)))
}

func (d *Dec) Quantity(format exact.Format) (*Quantity, exact.Error) {
	out := d.scope.newQuantity()
	return out, exact.Error(C.qty_from_dec(out.c, d.c, C.qty_format(format)))
}

func (q *Quantity) AsDec() *Dec {
	out := q.scope.newDec()
	must(C.qty_as_dec(out.c, q.c))
	return out
}

func (q *Quantity) MulDec(factor *Dec, step *Quantity, mode exact.Mode) (*Quantity, exact.Error) {
	out := q.scope.newQuantity()
	return out, exact.Error(C.qty_mul_dec(out.c, q.c, factor.c, step.orNull(), C.qty_rounding(mode)))
}

func (q *Quantity) Ratio(other *Quantity, places int, mode exact.Mode) (*Dec, exact.Error) {
	out := q.scope.newDec()
	return out, exact.Error(C.qty_ratio(out.c, q.c, other.c, C.int32_t(places), C.qty_rounding(mode)))
}
