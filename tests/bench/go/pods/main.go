// The peer of `quantity pods`: totals the requests of a JSON list of pods, one pod at a time.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"log"
	"os"

	v1 "k8s.io/api/core/v1"
	"k8s.io/component-helpers/resource"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	decoder := json.NewDecoder(bufio.NewReaderSize(must(os.Open(os.Args[1])), 1<<16))
	for must(decoder.Token()) != json.Delim('[') {
	}
	total := v1.ResourceList{}
	for decoder.More() {
		var pod v1.Pod
		if err := decoder.Decode(&pod); err != nil {
			log.Fatal(err)
		}
		options := resource.PodResourcesOptions{UseStatusResources: true}
		for name, amount := range resource.PodRequests(&pod, options) {
			amount.Add(total[name])
			total[name] = amount
		}
	}
	fmt.Println(string(must(json.Marshal(total))))
}
