// Command techniques trains the embedded ATT&CK classifier, and writes its
// weights and scores. Run it from the repository's root:
//
//	go run ./training/techniques -data DIR
//
// models/techniques/README.md says what DIR holds.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/technique"
	"github.com/dossier-cti/dossier/internal/extract/technique/train"
)

func main() {
	data := flag.String("data", "", "folder with techniques/ and attack/")
	out := flag.String("out", "models/techniques", "folder to write weights.bin and SCORES.md to")
	flag.Parse()
	if *data == "" {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*data, *out); err != nil {
		fmt.Fprintln(os.Stderr, "techniques:", err)
		os.Exit(1)
	}
}

func run(data, out string) error {
	cat := catalog.Embedded()
	corpus, err := train.ReadPublic(os.DirFS(data), cat.Attack())
	if err != nil {
		return err
	}
	sets, err := train.ReadMeasureSets(os.DirFS(data), cat.Attack())
	if err != nil {
		return err
	}
	fmt.Printf("training on %d examples and %d cited reports; this takes a few minutes\n", len(corpus.Examples), len(corpus.Cited))
	result, err := train.Train(corpus, cat.Attack())
	if err != nil {
		return err
	}
	weights := result.Model.Encode()
	extractor := technique.NewWithWeights(cat, weights)
	measurements := make([]train.Measurement, len(sets))
	for i, set := range sets {
		if measurements[i], err = train.Measure(extractor, cat.Attack(), set); err != nil {
			return err
		}
	}
	if err := os.WriteFile(filepath.Join(out, "weights.bin"), weights, 0o644); err != nil {
		return err
	}
	fmt.Printf("wrote %s: %d terms, %d bytes\n", extractor.Version(), result.Model.Vocabulary.Len(), len(weights))
	return os.WriteFile(filepath.Join(out, "SCORES.md"), []byte(train.ScoreTable(result, measurements, cat.Attack())), 0o644)
}
