package libqty

// #include <quantity/quantity.h>
import "C"

import "libquantity/tests/oracle/exact"

func (q *Quantity) Add(other *Quantity) (*Quantity, exact.Error) {
	out := q.scope.newQuantity()
	return out, exact.Error(C.qty_add(out.c, q.c, other.c))
}

func (q *Quantity) Sub(other *Quantity) (*Quantity, exact.Error) {
	out := q.scope.newQuantity()
	return out, exact.Error(C.qty_sub(out.c, q.c, other.c))
}

func (q *Quantity) Min(other *Quantity) (*Quantity, exact.Error) {
	out := q.scope.newQuantity()
	return out, exact.Error(C.qty_min(out.c, q.c, other.c))
}

func (q *Quantity) Max(other *Quantity) (*Quantity, exact.Error) {
	out := q.scope.newQuantity()
	return out, exact.Error(C.qty_max(out.c, q.c, other.c))
}

func (q *Quantity) Neg() (*Quantity, exact.Error) {
	out := q.scope.newQuantity()
	return out, exact.Error(C.qty_neg(out.c, q.c))
}

func (q *Quantity) Abs() (*Quantity, exact.Error) {
	out := q.scope.newQuantity()
	return out, exact.Error(C.qty_abs(out.c, q.c))
}

func (q *Quantity) MulInt64(n int64) (*Quantity, exact.Error) {
	out := q.scope.newQuantity()
	return out, exact.Error(C.qty_mul_int64(out.c, q.c, C.int64_t(n)))
}

func (q *Quantity) Round(scale int, mode exact.Mode) (*Quantity, bool, exact.Error) {
	var unchanged C.int
	out := q.scope.newQuantity()
	status := C.qty_round(out.c, q.c, C.int32_t(scale), C.qty_rounding(mode), &unchanged)
	return out, unchanged == 1, exact.Error(status)
}

func (q *Quantity) RoundToStep(step *Quantity, mode exact.Mode) (*Quantity, bool, exact.Error) {
	var unchanged C.int
	out := q.scope.newQuantity()
	status := C.qty_round_to_step(out.c, q.c, step.orNull(), C.qty_rounding(mode), &unchanged)
	return out, unchanged == 1, exact.Error(status)
}

func (q *Quantity) MulRatio(n, d int64, step *Quantity, mode exact.Mode) (*Quantity, exact.Error) {
	out := q.scope.newQuantity()
	return out, exact.Error(
		C.qty_mul_ratio(out.c, q.c, C.int64_t(n), C.int64_t(d), step.orNull(), C.qty_rounding(mode)))
}

func (q *Quantity) MulPercent(n int64, step *Quantity, mode exact.Mode) (*Quantity, exact.Error) {
	out := q.scope.newQuantity()
	return out, exact.Error(
		C.qty_mul_percent(out.c, q.c, C.int64_t(n), step.orNull(), C.qty_rounding(mode)))
}

func (q *Quantity) DivInt64(n int64, step *Quantity, mode exact.Mode) (*Quantity, exact.Error) {
	out := q.scope.newQuantity()
	return out, exact.Error(
		C.qty_div_int64(out.c, q.c, C.int64_t(n), step.orNull(), C.qty_rounding(mode)))
}

func (q *Quantity) RatioToDouble(other *Quantity) (float64, exact.Error) {
	var value C.double
	status := C.qty_ratio_to_double(q.c, other.c, &value)
	return float64(value), exact.Error(status)
}

func (q *Quantity) FitCount(capacity *Quantity) (int64, exact.Error) {
	var value C.int64_t
	status := C.qty_fit_count(q.c, capacity.c, &value)
	return int64(value), exact.Error(status)
}
