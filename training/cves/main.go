// Command cves trains the models that read a CVE's description, and writes their weights and scores.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/vuln/infer"
	"github.com/dossier-cti/dossier/internal/vuln/infer/corpus"
	"github.com/dossier-cti/dossier/internal/vuln/infer/gain"
	"github.com/dossier-cti/dossier/internal/vuln/infer/product"
	"github.com/dossier-cti/dossier/internal/vuln/infer/rating"
	"github.com/dossier-cti/dossier/internal/vuln/infer/technique"
	"github.com/dossier-cti/dossier/training/labels"
)

func main() {
	data := flag.String("data", "", "the folder of public sets")
	out := flag.String("out", filepath.Join("models", "cves"), "the folder to write to")
	flag.Parse()
	log.SetFlags(0)
	if err := run(os.DirFS(*data), *out); err != nil {
		log.Fatal(err)
	}
}

func run(data fs.FS, out string) error {
	records, err := corpus.Training(data)
	if err != nil {
		return err
	}
	weaknesses, err := corpus.Weaknesses(data)
	if err != nil {
		return err
	}
	scores := bytes.NewBufferString("# Scores of the CVE models\n\nWritten by `training/rebuild DATA cves`.\n\n## Gains\n\n")
	m, descriptions := &infer.Model{Ratings: rating.Train(records, weaknesses), Products: product.Train(records)}, corpus.Descriptions(records)
	if m.Gains, err = gain.Train(labels.Gains(), descriptions, scores); err != nil {
		return err
	}
	fmt.Fprint(scores, "\n## Techniques\n\n")
	if m.Techniques, err = trainTechniques(data, descriptions, m, scores); err != nil {
		return err
	}
	older, trial := slices.DeleteFunc(slices.Clone(records), corpus.Record.Newest), *m
	trial.Ratings, trial.Products = rating.Train(older, weaknesses), product.Train(older)
	writeTrial(scores, &trial, records)
	return errors.Join(os.WriteFile(filepath.Join(out, "weights.bin"), m.Encode(), 0o644), os.WriteFile(filepath.Join(out, "SCORES.md"), scores.Bytes(), 0o644))
}

// trainTechniques learns parent techniques under their present ids. The mappings are too few for sub-techniques.
func trainTechniques(data fs.FS, descriptions map[string]string, m *infer.Model, scores io.Writer) (*technique.Model, error) {
	mappings, err := corpus.Mappings(data, descriptions)
	if err != nil {
		return nil, err
	}
	attack := catalog.Embedded().Attack()
	var examples []technique.Example
	for _, mapping := range mappings {
		var e technique.Example
		e.Reading, e.Cues = m.Classify(mapping.Description)
		for _, id := range mapping.Techniques {
			ref, known := attack.Current(id)
			if parent, _, _ := strings.Cut(ref.ID, "."); known && !slices.Contains(e.Techniques, parent) {
				e.Techniques = append(e.Techniques, parent)
			}
		}
		if e.Techniques != nil {
			examples = append(examples, e)
		}
	}
	return technique.Train(examples, scores), nil
}
