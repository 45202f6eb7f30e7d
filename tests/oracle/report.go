package main

import (
	"flag"
	"fmt"
	"math/rand/v2"

	"libquantity/tests/oracle/exact"
	"libquantity/tests/oracle/libqty"
)

var maxFailures = flag.Int("failures", 10, "stop a suite once it has this `many`")

// A run is one suite under way: its random numbers, its C objects and its findings.
type run struct {
	*rand.Rand
	lib         libqty.Scope
	inputs      []any
	cases       int
	checks      int
	differences map[class]int
	failures    []string
}

// next starts a case, and tells whether to go on with it.
func (r *run) next() bool {
	r.lib.Release()
	r.inputs = r.inputs[:0]
	if len(r.failures) >= *maxFailures {
		return false
	}
	r.cases++
	return true
}

// note records inputs of the case, to be shown if it fails.
func (r *run) note(inputs ...any) {
	r.inputs = append(r.inputs, inputs...)
}

func (r *run) fail(operation, format string, answers ...any) {
	r.failures = append(r.failures, fmt.Sprintf("%s of %.3000s: ", operation, fmt.Sprint(r.inputs))+
		fmt.Sprintf(format, answers...))
}

// verify fails unless our answer is the right one.
func verify[T comparable](r *run, operation string, ours, right T) bool {
	r.checks++
	if ours != right {
		r.fail(operation, "we give %.500v, expected %.500v", fmt.Sprint(ours), fmt.Sprint(right))
	}
	return ours == right
}

// excuse fails unless Go agrees with us, or one of the classes applies.
func excuse[T comparable](r *run, operation string, ours, theirs T, classes ...class) {
	if ours == theirs {
		return
	}
	for _, name := range classes {
		if name != "" {
			r.differences[name]++
			return
		}
	}
	r.fail(operation, "we give %.500v, Go gives %.500v, and no class covers that",
		fmt.Sprint(ours), fmt.Sprint(theirs))
}

// compare is verify and then excuse, so that no class can cover a wrong answer of ours.
func compare[T comparable](r *run, operation string, ours, right, theirs T, classes ...class) {
	if verify(r, operation, ours, right) {
		excuse(r, operation, ours, theirs, classes...)
	}
}

// show gives a result, or else its error, as text.
func show[T any](result T, err exact.Error) string {
	if err != exact.OK {
		return err.String()
	}
	return fmt.Sprint(result)
}

// An integer is a result whose value also counts on overflow, where it saturates.
type integer struct {
	Value int64
	Err   exact.Error
}

func saturating(value int64, err exact.Error) integer {
	if err != exact.OK && err != exact.Overflow {
		value = 0
	}
	return integer{value, err}
}

// must unwraps the result of a call that sets a case up.
func must[T any](result T, err exact.Error) T {
	if err != exact.OK {
		panic("setting up a case: " + err.String())
	}
	return result
}
