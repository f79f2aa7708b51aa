// Command examples writes what the sentence encoder is fine-tuned on. training/encoder/rebuild runs it:
//
//	go run ./training/examples -data DIR -out FOLDER
//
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
	"github.com/dossier-cti/dossier/internal/training"
)

func main() {
	data := flag.String("data", "", "folder with techniques/, attack/ and corpus/")
	out := flag.String("out", "", "folder to write the examples to")
	flag.Parse()
	if *data == "" || *out == "" {
		flag.Usage()
		os.Exit(2)
	}
	if err := writeExamples(os.DirFS(*data), *out); err != nil {
		fmt.Fprintln(os.Stderr, "examples:", err)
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
