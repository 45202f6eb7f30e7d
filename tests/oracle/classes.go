package main

import (
	"os"
	"regexp"
	"slices"
)

// A class is a kind of difference from Go, named as in docs/compatibility.md.
type class string

const (
	textPastExa     class = "text-past-exa"
	textPastCap     class = "text-past-cap"
	textEcho        class = "text-echo"
	int64Refused    class = "int64-refused"
	valueNegative   class = "value-negative"
	valueOverflow   class = "value-overflow"
	doubleRounding  class = "double-rounding"
	doubleRange     class = "double-range"
	negateMinInt64  class = "negate-min-int64"
	finerThanNano   class = "finer-than-nano"
	exponentRange   class = "exponent-range"
	exponentSlow    class = "exponent-slow"
	magnitudeLimit  class = "magnitude-limit"
	lengthLimit     class = "length-limit"
	decimalLimit    class = "decimal-limit"
	decimalByZero   class = "decimal-by-zero"
	percentRange    class = "percent-range"
	percentRounding class = "percent-rounding"
)

// when makes the class an excuse only under a condition.
func (c class) when(condition bool) class {
	if condition {
		return c
	}
	return ""
}

var classRow = regexp.MustCompile("(?m)^\\| `([a-z0-9]+(?:-[a-z0-9]+)+)` \\|")

// auditClasses names each class that was seen and that the document does not list. After a whole
// run, it also names each that is listed and was not seen.
func auditClasses(document string, seen map[class]int, whole bool) (problems []string) {
	text, err := os.ReadFile(document)
	if err != nil {
		return []string{err.Error()}
	}
	var listed []class
	for _, row := range classRow.FindAllSubmatch(text, -1) {
		listed = append(listed, class(row[1]))
		if whole && seen[class(row[1])] == 0 {
			problems = append(problems, string(row[1])+" is in "+document+" but did not occur")
		}
	}
	for name := range seen {
		if !slices.Contains(listed, name) {
			problems = append(problems, string(name)+" occurred but is not in "+document)
		}
	}
	return problems
}
