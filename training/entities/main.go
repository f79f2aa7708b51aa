// Command entities trains the embedded name tagger, coreference and relevance,
// and writes their weights and scores. Run it from the repository's root:
//
//	go run ./training/entities -data DIR
//
// models/entities/README.md says what DIR holds.
package main

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity/train"
	"github.com/dossier-cti/dossier/internal/labels"
)

const preface = `# Scores of the entity model

Written by ` + "`go run ./training/entities`" + `. [README.md](README.md) explains the rows.
`

func main() {
	data := flag.String("data", "", "folder with the public sets and the corpus")
	labelFile := flag.String("labels", "training/labels/entities.jsonl", "the labelled reports")
	out := flag.String("out", "models/entities", "folder to write weights.bin and SCORES.md to")
	flag.Parse()
	if *data == "" {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(os.DirFS(*data), *labelFile, *out); err != nil {
		fmt.Fprintln(os.Stderr, "entities:", err)
		os.Exit(1)
	}
}

func run(data fs.FS, labelFile, out string) error {
	reports, err := labels.ReadFile(labelFile)
	if err != nil {
		return err
	}
	if err := labels.Resolve(reports, data); err != nil {
		return err
	}
	if reports, err = train.WithoutMeasured(data, reports); err != nil {
		return err
	}
	weak, err := train.ReadPublic(data, reports)
	if err != nil {
		return err
	}
	fmt.Printf("training on %d labelled and %d weakly labelled reports\n", len(reports), len(weak))
	cat := catalog.Embedded()
	result, err := train.Train(reports, cat, train.Options{Weak: weak})
	if err != nil {
		return err
	}
	scores := []byte(preface + result.Validation.Table("Cross-validation"))
	for _, set := range []string{"reports-dev", "ladder-dev"} {
		measured, err := labels.ReadSet[labels.Report](data, "entities/"+set)
		if err != nil {
			return err
		}
		m, err := train.Measure(result.Weights, measured, cat)
		if err != nil {
			return err
		}
		scores = append(scores, m.Table(set)...)
	}
	if err := os.WriteFile(filepath.Join(out, "weights.bin"), result.Weights, 0o644); err != nil {
		return err
	}
	fmt.Printf("wrote %d bytes of weights\n", len(result.Weights))
	return os.WriteFile(filepath.Join(out, "SCORES.md"), scores, 0o644)
}
