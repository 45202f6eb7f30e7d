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

	"k8s.io/klog/v2"
)

// A record is one line of the vectors: a seeded case, and the answers.
type record map[string]any

var (
	seed   = flag.Int("seed", 1, "chooses the objects")
	count  = flag.Int("count", 300, "how many new objects and updates; a third as many running pods")
	folder = flag.String("folder", "tests/vectors", "where the vectors go")
	// release names the vectors. The linker sets it.
	release string
)

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// generate runs a program of tests/cluster, which prints a case on each line.
func generate(program, kind string, count int, input []byte) []byte {
	generator := exec.Command("python3", "-B", filepath.Join("tests/cluster", program),
		kind, strconv.Itoa(*seed), strconv.Itoa(count))
	generator.Stdin, generator.Stderr = bytes.NewReader(input), os.Stderr
	cases, err := generator.Output()
	must(err)
	return cases
}

// store gives the valid objects of some cases, as the server would return them.
func store(cases []byte) []byte {
	var objects bytes.Buffer
	for line := range bytes.Lines(cases) {
		if object := creation(line, record{}); object != nil {
			must(json.NewEncoder(&objects).Encode(object))
		}
	}
	return objects.Bytes()
}

// write adds the answers to the cases, and saves them.
func write(topic string, cases []byte, answer func(line []byte, out record)) {
	var vectors bytes.Buffer
	for line := range bytes.Lines(cases) {
		out := record{}
		must(json.Unmarshal(line, &out))
		answer(line, out)
		must(json.NewEncoder(&vectors).Encode(out))
	}
	path := filepath.Join(*folder, topic+"-"+release+".jsonl")
	must(os.WriteFile(path, vectors.Bytes(), 0o644))
	fmt.Printf("%s: %d cases\n", path, bytes.Count(cases, []byte("\n")))
}

func main() {
	flag.Parse()
	klog.SetLogger(klog.Logger{})
	write("admission", generate("seeded.py", "new", *count, nil), create)
	write("running", generate("seeded.py", "running", *count/3, nil), measure)
	stored := store(generate("seeded_updates.py", "new", *count, nil))
	write("reviews", generate("seeded_updates.py", "requests", *count, stored), review)
}
