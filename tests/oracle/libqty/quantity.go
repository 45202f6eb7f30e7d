package libqty

// #include <quantity/quantity.h>
import "C"

import "libquantity/tests/oracle/exact"

// Flags for Parse and HumanText.
const (
	Strict       = C.QTY_PARSE_STRICT
	RequireDigit = C.QTY_PARSE_REQUIRE_DIGIT
	JSON         = C.QTY_PARSE_JSON
	HumanDecimal = C.QTY_HUMAN_DECIMAL
	HumanBinary  = C.QTY_HUMAN_BINARY
	AllPlaces    = C.QTY_ALL_PLACES
)

// Quantity is a qty_quantity. Each method is the C function of that name.
type Quantity struct {
	c     *C.qty_quantity
	scope *Scope
}

func (s *Scope) newQuantity() *Quantity {
	c := new(C.qty_quantity)
	s.onRelease(func() { C.qty_clear(c) })
	return &Quantity{c, s}
}

func (q *Quantity) orNull() *C.qty_quantity {
	if q == nil {
		return nil
	}
	return q.c
}

func (s *Scope) Parse(text string) (*Quantity, exact.Error) {
	out := s.newQuantity()
	return out, exact.Error(C.qty_parse(out.c, chars(text), size(text)))
}

func (s *Scope) ParseWith(text string, flags uint32) (*Quantity, exact.Error) {
	out := s.newQuantity()
	return out, exact.Error(C.qty_parse_with(out.c, chars(text), size(text), C.uint32_t(flags)))
}

func Diagnose(text string, flags uint32) exact.Error {
	var diagnosis C.qty_diagnosis
	return exact.Error(C.qty_diagnose(chars(text), size(text), C.uint32_t(flags), &diagnosis))
}

func (s *Scope) FromInt64(n int64, format exact.Format) (*Quantity, exact.Error) {
	out := s.newQuantity()
	return out, exact.Error(C.qty_from_int64(out.c, C.int64_t(n), C.qty_format(format)))
}

func (s *Scope) FromMilli(n int64, format exact.Format) (*Quantity, exact.Error) {
	out := s.newQuantity()
	return out, exact.Error(C.qty_from_milli(out.c, C.int64_t(n), C.qty_format(format)))
}

func (s *Scope) FromScaled(n int64, scale int, format exact.Format) (*Quantity, exact.Error) {
	out := s.newQuantity()
	return out, exact.Error(
		C.qty_from_scaled(out.c, C.int64_t(n), C.int32_t(scale), C.qty_format(format)))
}

func (s *Scope) FromDouble(x float64, format exact.Format) (*Quantity, exact.Error) {
	out := s.newQuantity()
	return out, exact.Error(C.qty_from_double(out.c, C.double(x), C.qty_format(format)))
}

func (q *Quantity) Text() string {
	return q.scope.mustText(func(buffer *C.char, room C.size_t, length *C.size_t) C.qty_status {
		return C.qty_to_string(q.c, buffer, room, length)
	})
}

// String writes q as exact.Quantity does.
func (q *Quantity) String() string {
	return q.Text() + " " + exact.Format(C.qty_get_format(q.c)).String()
}

func (q *Quantity) Canonicalize() (number, suffix string) {
	var letters [C.QTY_SUFFIX_SIZE]C.char
	number = q.scope.mustText(func(buffer *C.char, room C.size_t, length *C.size_t) C.qty_status {
		return C.qty_canonicalize(q.c, buffer, room, length, &letters[0])
	})
	return number, C.GoString(&letters[0])
}

func (q *Quantity) UnitText(unit string, places int, mode exact.Mode) (string, exact.Error) {
	return q.scope.text(func(buffer *C.char, room C.size_t, length *C.size_t) C.qty_status {
		return C.qty_to_unit_string(q.c, chars(unit), size(unit), C.int32_t(places),
			C.qty_rounding(mode), buffer, room, length)
	})
}

func (q *Quantity) HumanText(places int, flags uint32) (string, exact.Error) {
	return q.scope.text(func(buffer *C.char, room C.size_t, length *C.size_t) C.qty_status {
		return C.qty_to_human_string(q.c, C.int32_t(places), C.uint32_t(flags), buffer, room, length)
	})
}

func (q *Quantity) AsInt64() (int64, exact.Error) {
	var value C.int64_t
	status := C.qty_as_int64(q.c, &value)
	return int64(value), exact.Error(status)
}

func (q *Quantity) Value() (int64, exact.Error) {
	var value C.int64_t
	status := C.qty_value(q.c, &value)
	return int64(value), exact.Error(status)
}

func (q *Quantity) MilliValue() (int64, exact.Error) {
	var value C.int64_t
	status := C.qty_milli_value(q.c, &value)
	return int64(value), exact.Error(status)
}

func (q *Quantity) ScaledValue(scale int, mode exact.Mode) (int64, exact.Error) {
	var value C.int64_t
	status := C.qty_scaled_value(q.c, C.int32_t(scale), C.qty_rounding(mode), &value)
	return int64(value), exact.Error(status)
}

func (q *Quantity) Double() float64         { return float64(C.qty_to_double(q.c)) }
func (q *Quantity) Cmp(other *Quantity) int { return int(C.qty_cmp(q.c, other.c)) }
func (q *Quantity) CmpInt64(n int64) int    { return int(C.qty_cmp_int64(q.c, C.int64_t(n))) }
func (q *Quantity) Sign() int               { return int(C.qty_sign(q.c)) }
func (q *Quantity) IsZero() bool            { return C.qty_is_zero(q.c) == 1 }
func (q *Quantity) Hash() uint64            { return uint64(C.qty_hash(q.c)) }
