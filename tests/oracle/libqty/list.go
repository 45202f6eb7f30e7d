package libqty

// #include <quantity/quantity.h>
import "C"

import "libquantity/tests/oracle/exact"

// What a capacity means by leaving a name out.
const (
	AbsentUnlimited = C.QTY_ABSENT_UNLIMITED
	AbsentZero      = C.QTY_ABSENT_ZERO
)

// List is a qty_list. Each method is the C function of that name.
type List struct {
	c     *C.qty_list
	scope *Scope
}

func (s *Scope) NewList() *List {
	var c *C.qty_list
	must(C.qty_list_new(&c))
	s.onRelease(func() { C.qty_list_free(c) })
	return &List{c, s}
}

func (l *List) orNull() *C.qty_list {
	if l == nil {
		return nil
	}
	return l.c
}

func (l *List) SetText(name, text string) {
	must(C.qty_list_set_text(l.c, chars(name), size(name), chars(text), size(text)))
}

// Exact reads l out, through the canonical text of each amount.
func (l *List) Exact() exact.List {
	entries := exact.List{}
	for i := range C.qty_list_count(l.c) {
		var name *C.char
		amount := Quantity{C.qty_list_at(l.c, i, &name, nil), l.scope}
		value, err, _ := exact.Parse(amount.Text())
		must(C.qty_status(err))
		value.Format = exact.Format(C.qty_get_format(amount.c))
		entries[C.GoString(name)] = value
	}
	return entries
}

func (l *List) String() string { return l.Exact().String() }

func (l *List) JSON() string {
	return l.scope.mustText(func(buffer *C.char, room C.size_t, length *C.size_t) C.qty_status {
		return C.qty_list_to_json(l.c, buffer, room, length)
	})
}

func (l *List) Equal(other *List) bool { return C.qty_list_equal(l.c, other.c) == 1 }
func (l *List) IsZero() bool           { return C.qty_list_is_zero(l.c) == 1 }
func (l *List) HasNegative() bool      { return C.qty_list_has_negative(l.c) == 1 }

func (l *List) FitCount(capacity *List, absent int32) (int64, exact.Error) {
	var count C.int64_t
	status := C.qty_list_fit_count(l.c, capacity.c, C.qty_absent(absent), &count)
	return int64(count), exact.Error(status)
}

func ValidName(name string) bool {
	return C.qty_validate_name(chars(name), size(name), nil) == C.QTY_OK
}

// The rest overwrite and return their receiver, so that a test can reuse one list for results.

func (l *List) after(status C.qty_status) *List {
	must(status)
	return l
}

func (l *List) Add(a, b *List) *List        { return l.after(C.qty_list_add(l.c, a.c, b.c)) }
func (l *List) Sub(a, b *List) *List        { return l.after(C.qty_list_sub(l.c, a.c, b.c)) }
func (l *List) SubClamped(a, b *List) *List { return l.after(C.qty_list_sub_clamped(l.c, a.c, b.c)) }
func (l *List) Max(a, b *List) *List        { return l.after(C.qty_list_max(l.c, a.c, b.c)) }
func (l *List) Min(a, b *List) *List        { return l.after(C.qty_list_min(l.c, a.c, b.c)) }
func (l *List) Mask(a, b *List) *List       { return l.after(C.qty_list_mask(l.c, a.c, b.c)) }
func (l *List) Diff(a, b *List) *List       { return l.after(C.qty_list_diff(l.c, a.c, b.c)) }
func (l *List) RemoveZeros(a *List) *List   { return l.after(C.qty_list_remove_zeros(l.c, a.c)) }
func (l *List) Negatives(a *List) *List     { return l.after(C.qty_list_negatives(l.c, a.c)) }
func (l *List) RoundAsStored(a *List) *List { return l.after(C.qty_list_round_as_stored(l.c, a.c)) }

func (l *List) MulInt64(a *List, factor int64) *List {
	return l.after(C.qty_list_mul_int64(l.c, a.c, C.int64_t(factor)))
}

func (l *List) Fits(a, capacity *List, absent int32) (excess *List, fits bool) {
	var answer C.int
	must(C.qty_list_fits(l.c, a.c, capacity.c, C.qty_absent(absent), &answer))
	return l, answer == 1
}
