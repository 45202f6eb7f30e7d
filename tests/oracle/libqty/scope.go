// Package libqty calls the installed libquantity through its public headers.
package libqty

/*
#cgo pkg-config: quantity
#include <quantity/quantity.h>
*/
import "C"

import (
	"unsafe"

	"libquantity/tests/oracle/exact"
)

// Scope owns the C objects made through it, and through them. It is for one goroutine.
type Scope struct {
	releases []func()
	buffer   []byte
}

// Release frees every object made so far.
func (s *Scope) Release() {
	for _, release := range s.releases {
		release()
	}
	s.releases = s.releases[:0]
}

func (s *Scope) onRelease(release func()) {
	s.releases = append(s.releases, release)
}

type writer func(buffer *C.char, size C.size_t, length *C.size_t) C.qty_status

// text collects what a call writes, growing the buffer to just the size that it asks for.
func (s *Scope) text(write writer) (string, exact.Error) {
	var length C.size_t
	attempt := func() C.qty_status {
		start := unsafe.Pointer(unsafe.SliceData(s.buffer))
		return write((*C.char)(start), C.size_t(len(s.buffer)), &length)
	}
	status := attempt()
	if status == C.QTY_ERROR_BUFFER {
		s.buffer = make([]byte, length+1)
		status = attempt()
	}
	if status != C.QTY_OK {
		return "", exact.Error(status)
	}
	return string(s.buffer[:length]), exact.OK
}

func (s *Scope) mustText(write writer) string {
	text, err := s.text(write)
	must(C.qty_status(err))
	return text
}

// must is for calls that have no reason to fail.
func must(status C.qty_status) {
	if status != C.QTY_OK {
		panic("libquantity: " + exact.Error(status).String())
	}
}

func chars(text string) *C.char {
	return (*C.char)(unsafe.Pointer(unsafe.StringData(text)))
}

func size(text string) C.size_t {
	return C.size_t(len(text))
}
