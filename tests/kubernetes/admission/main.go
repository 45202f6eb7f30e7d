// Records what Kubernetes' own code says of seeded objects, as vectors for tests/unit/admission.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

// A record is one line of the vectors: a case from seeded.py, and the answers.
type record map[string]any

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// write adds the answers to seeded cases of one kind, and saves them.
func write(path, kind string, seed, count int, answer func(line []byte, out record)) {
	generator := exec.Command("python3", "-B", "tests/cluster/seeded.py",
		kind, strconv.Itoa(seed), strconv.Itoa(count))
	generator.Stderr = os.Stderr
	cases, err := generator.Output()
	must(err)

	var vectors bytes.Buffer
	for line := range bytes.Lines(cases) {
		out := record{}
		must(json.Unmarshal(line, &out))
		answer(line, out)
		must(json.NewEncoder(&vectors).Encode(out))
	}
	must(os.WriteFile(path, vectors.Bytes(), 0o644))
	fmt.Printf("%s: %d cases\n", path, count)
}

func main() {
	seed := flag.Int("seed", 1, "chooses the objects")
	count := flag.Int("count", 300, "how many new objects; a third as many running pods")
	folder := flag.String("folder", "tests/vectors", "where the vectors go")
	flag.Parse()

	write(filepath.Join(*folder, "admission-"+release+".jsonl"), "new", *seed, *count, admit)
	write(filepath.Join(*folder, "running-"+release+".jsonl"), "running", *seed, *count/3, measure)
}
