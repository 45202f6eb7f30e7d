// Go's side of the benchmarks: OPERATION FILE, as compare.py describes.
package main

import (
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"
)

const passes = 9

// An operation prepares its inputs, and returns one pass over them and the items in it.
type operation func(lines []string) (pass func() uint64, items int)

var operations = map[string]operation{
	"parse":       parse,
	"format":      format,
	"add":         add,
	"cmp":         compare,
	"batch_parse": batchParse,
	"percent":     percent,
}

func main() {
	if len(os.Args) != 3 || operations[os.Args[1]] == nil {
		log.Fatal("usage: bench OPERATION FILE")
	}
	data, err := os.ReadFile(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	pass, items := operations[os.Args[1]](strings.Split(strings.TrimSpace(string(data)), "\n"))
	checksum := pass()
	runtime.GC()

	times := make([]time.Duration, passes)
	for i := range times {
		start := time.Now()
		checksum = pass()
		times[i] = time.Since(start)
	}
	slices.Sort(times)
	fmt.Printf("%.4f %d\n", float64(times[passes/2])/float64(items), checksum)
}
