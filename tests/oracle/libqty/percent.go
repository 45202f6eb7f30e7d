package libqty

// #include <quantity/percent.h>
import "C"

import "libquantity/tests/oracle/exact"

// AllowInteger is a flag for ParsePercent.
const AllowInteger = C.QTY_PERCENT_ALLOW_INTEGER

// IntOrPercent is a qty_int_or_percent.
type IntOrPercent struct {
	c C.qty_int_or_percent
}

func ParsePercent(text string, flags uint32) (IntOrPercent, exact.Error) {
	var out IntOrPercent
	status := C.qty_percent_parse(&out.c, chars(text), size(text), C.uint32_t(flags))
	return out, exact.Error(status)
}

func (p IntOrPercent) Scale(total int64, mode exact.Mode) (int64, exact.Error) {
	var count C.int64_t
	status := C.qty_percent_scale(&p.c, C.int64_t(total), C.qty_rounding(mode), &count)
	return int64(count), exact.Error(status)
}
