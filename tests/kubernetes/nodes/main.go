// Writes what Kubernetes' own packages answer for seeded cases of nodes, cgroups and autoscaling.
// The unit test node_vectors replays the tables. For a larger comparison, write them elsewhere with
// -out and -cases, and give that test the same folder and number.
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand"
	"os"
	"path/filepath"
	"strings"

	"k8s.io/klog/v2"
)

type row []any

type table struct {
	name    string
	columns string
	next    func(draw) row
}

var tables = []table{
	{"thresholds", "threshold capacity reserved", thresholdRow},
	{"allocatable", "capacity kube system thresholds allocatable", allocatableRow},
	{"fits", "allocatable added removed requests available lacking count", fitRow},
	{"cpu", "cpu period shares quota", cpuRow},
	{"containers", "pod allocatable index critical field divisor cgroup oom downward", containerRow},
	{"autoscaling", "kind target down up current value pods replicas", autoscalingRow},
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func write(folder, name, columns string, count int, at func(int) row) {
	var text strings.Builder
	text.WriteString(strings.ReplaceAll(columns, " ", "\t") + "\n")
	for i := range count {
		text.WriteString(joined(at(i), "\t", func(cell any) string { return fmt.Sprint(cell) }) + "\n")
	}
	must(0, os.WriteFile(filepath.Join(folder, name+".tsv"), []byte(text.String()), 0o644))
}

func main() {
	seed := flag.Int64("seed", 1, "the seed of the cases")
	cases := flag.Int("cases", 300, "the rows of each table")
	folder := flag.String("out", "tests/vectors/nodes", "where the tables go")
	rounds := flag.Int("time", 0, "instead, time the scheduler for this many rounds")
	flag.Parse()
	klog.SetLogger(klog.Logger{})

	if *rounds > 0 {
		timeScheduler(*rounds)
		return
	}
	for _, t := range tables {
		d := draw{rand.New(rand.NewSource(*seed))}
		write(*folder, t.name, t.columns, *cases, func(int) row { return t.next(d) })
	}
	write(*folder, "weights", "first curve linear", weightBlocks, weightRow)
}
