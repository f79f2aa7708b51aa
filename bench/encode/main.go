// Command encode runs the encoder alone, for bench/encoder.py to time.
//
//	encode WEIGHTS REPORTS.json
//
// The second file lists each report's sentences. The output is the number of tokens read.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"

	"github.com/dossier-cti/dossier/internal/ml/encoder"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: encode WEIGHTS REPORTS.json")
	}
	model := must(encoder.Decode(must(os.ReadFile(os.Args[1]))))
	var reports [][]string
	if err := json.Unmarshal(must(os.ReadFile(os.Args[2])), &reports); err != nil {
		log.Fatal(err)
	}
	tokens := 0
	for _, sentences := range reports {
		model.Vectors(sentences)
		for _, sentence := range sentences {
			tokens += len(model.Tokens(sentence))
		}
	}
	fmt.Println(tokens)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
