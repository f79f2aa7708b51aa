// Command relations trains the embedded model of victims and relations, and
// writes its weights and scores. Run it from the repository's root, after the entity model's recipe:
//
//	go run ./training/relations -data DIR
//
// models/relations/README.md says what DIR holds.
package main

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/dossier-cti/dossier/internal/catalog"
	entities "github.com/dossier-cti/dossier/internal/extract/entity/train"
	"github.com/dossier-cti/dossier/internal/extract/relation/train"
	"github.com/dossier-cti/dossier/internal/labels"
)

const preface = "# Scores of the relation model\n\nWritten by `go run ./training/relations`, from cross-validation on %d reports. [README.md](README.md) explains the tables.\n"

func main() {
	data := flag.String("data", "", "folder with the texts of the labelled reports, and the measure sets")
	labelFile := flag.String("labels", "training/labels/entities.jsonl", "the labelled reports")
	out := flag.String("out", "models/relations", "folder to write weights.bin and SCORES.md to")
	flag.Parse()
	if *data == "" {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(os.DirFS(*data), *labelFile, *out); err != nil {
		fmt.Fprintln(os.Stderr, "relations:", err)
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
	if reports, err = entities.WithoutMeasured(data, reports); err != nil {
		return err
	}
	result, err := train.Train(reports, catalog.Embedded(), train.Options{})
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(out, "weights.bin"), result.Weights, 0o644); err != nil {
		return err
	}
	fmt.Printf("wrote %d bytes of weights from %d reports\n", len(result.Weights), len(reports))
	return os.WriteFile(filepath.Join(out, "SCORES.md"), []byte(fmt.Sprintf(preface, len(reports))+result.Validation.Markdown()), 0o644)
}
