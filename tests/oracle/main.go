// Oracle compares libquantity with Kubernetes' Go modules and with exact arithmetic.
// It exits with 1 on a wrong answer, or on a difference from Go that is not documented.
package main

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"slices"
	"sync"
)

type suite struct {
	name  string
	check func(*run)
}

var suites = []suite{
	{"short-texts", checkShortTexts},
	{"seeded-texts", repeat(1_000_000, checkSeededText)},
	{"operations", repeat(1_000_000, checkOperation)},
	{"beyond-go", repeat(300_000, checkBeyondGo)},
	{"decimals", repeat(30_000, checkDecimals)},
	{"lists", repeat(50_000, checkLists)},
	{"pods", repeat(100_000, checkPod)},
	{"percents", repeat(200_000, checkPercent)},
}

func repeat(cases int, check func(*run)) func(*run) {
	return func(r *run) {
		for r.cases < cases && r.next() {
			check(r)
		}
	}
}

func runAll(chosen []suite, seed uint64) []*run {
	var group sync.WaitGroup
	runs := make([]*run, len(chosen))
	for i, suite := range chosen {
		runs[i] = &run{Rand: rand.New(rand.NewPCG(seed, 0)), differences: map[class]int{}}
		group.Go(func() { suite.check(runs[i]) })
	}
	group.Wait()
	return runs
}

// summarize prints the counts, and returns the failures and how often each class occurred.
func summarize(chosen []suite, runs []*run) (failures []string, seen map[class]int) {
	seen = map[class]int{}
	fmt.Printf("%-20s %10s %10s %10s\n", "suite", "cases", "checks", "failures")
	for i, r := range runs {
		fmt.Printf("%-20s %10d %10d %10d\n", chosen[i].name, r.cases, r.checks, len(r.failures))
		failures = append(failures, r.failures...)
		for name, count := range r.differences {
			seen[name] += count
		}
	}
	fmt.Printf("\n%-20s %10s\n", "difference from Go", "checks")
	for _, name := range slices.Sorted(maps.Keys(seen)) {
		fmt.Printf("%-20s %10d\n", name, seen[name])
	}
	return failures, seen
}

func main() {
	document := flag.String("classes", "docs/compatibility.md", "the `file` that lists the classes")
	only := flag.String("suite", "", "run only the suite of this `name`")
	seed := flag.Uint64("seed", 1, "the seed of the generated cases")
	list := flag.Bool("list", false, "print the names of the suites")
	flag.Parse()

	var chosen []suite
	for _, suite := range suites {
		if *list {
			fmt.Println(suite.name)
		} else if *only == "" || *only == suite.name {
			chosen = append(chosen, suite)
		}
	}
	if *list {
		return
	}
	if len(chosen) == 0 || flag.NArg() > 0 {
		fmt.Fprintln(os.Stderr, "oracle: no such suite; name one from -list with -suite")
		os.Exit(2)
	}

	// Little is live and much is garbage, so by default the collector would run all the time.
	debug.SetGCPercent(1600)
	failures, seen := summarize(chosen, runAll(chosen, *seed))
	failures = append(failures, auditClasses(*document, seen, *only == "" && failures == nil)...)
	for _, failure := range failures {
		fmt.Fprintln(os.Stderr, "FAIL", failure)
	}
	if len(failures) > 0 {
		os.Exit(1)
	}
}
