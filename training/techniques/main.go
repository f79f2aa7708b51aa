// Command techniques trains the heads of the embedded ATT&CK classifier, and writes
// their weights and scores. Run it from the repository's root:
//
//	go run ./training/techniques -data DIR
//
// With -examples it writes what the encoder is fine-tuned on instead.
// models/techniques/README.md says what DIR holds.
package main

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/technique/train"
	"github.com/dossier-cti/dossier/internal/models"
	"github.com/dossier-cti/dossier/internal/training"
)

func main() {
	data := flag.String("data", "", "folder with techniques/, attack/ and corpus/")
	out := flag.String("out", "models/techniques", "folder to write weights.bin and SCORES.md to")
	examples := flag.String("examples", "", "folder to write the encoder's examples to, instead of training")
	flag.Parse()
	var err error
	switch {
	case *data == "":
		flag.Usage()
		os.Exit(2)
	case *examples != "":
		err = writeExamples(os.DirFS(*data), *examples)
	default:
		err = writeModel(os.DirFS(*data), *out)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "techniques:", err)
		os.Exit(1)
	}
}

// writeExamples writes a file for each stage of fine-tuning. Only the second has the model-labelled sentences.
func writeExamples(data fs.FS, folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	attack := catalog.Embedded().Attack()
	for name, read := range map[string]func(fs.FS, *catalog.Attack) (*train.Corpus, error){
		"public.jsonl": train.ReadPublic, "all.jsonl": training.TechniqueCorpus,
	} {
		corpus, err := read(data, attack)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, name), train.EncoderExamples(corpus, attack), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func writeModel(data fs.FS, folder string) error {
	outcomes, err := training.Run(training.Job{
		Catalog: catalog.Embedded(), Public: data, Only: []models.Name{models.Techniques}, Progress: func(step string) { fmt.Println(step) },
	})
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(folder, "weights.bin"), outcomes[0].Weights, 0o644); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "SCORES.md"), []byte(outcomes[0].Scores), 0o644)
}
