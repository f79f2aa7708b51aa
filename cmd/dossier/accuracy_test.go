package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/eval"
	"github.com/dossier-cti/dossier/internal/extract"
	"github.com/dossier-cti/dossier/internal/extract/flow/train"
	"github.com/dossier-cti/dossier/internal/labels/labelstest"
	"github.com/dossier-cti/dossier/internal/read/plain"
)

// TestAccuracy fails if an F1 on the measure sets falls below its floor in testdata/floors.json.
func TestAccuracy(t *testing.T) {
	data := labelstest.Folder(t)
	var floors []struct {
		Set      string
		Flags    []string
		LabelSet string `json:"label_set"`
		// Pooled and Mean hold the least F1 of each type.
		Pooled, Mean map[string]float64
	}
	text, err := os.ReadFile(filepath.Join("testdata", "floors.json"))
	if err != nil {
		t.Fatal(err)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&floors); err != nil {
		t.Fatal(err)
	}
	for _, f := range floors {
		t.Run(filepath.Base(f.Set), func(t *testing.T) {
			args := append([]string{"eval", "--format", "json", "--gold", filepath.Join(data, f.Set+".jsonl.gz")}, f.Flags...)
			if f.LabelSet != "" {
				args = append(args, "--label-set", filepath.Join(data, f.LabelSet))
			}
			types := evaluate(t, args)
			hold(t, types, f.Pooled, func(row eval.Type) float64 { return row.Pooled.F1 })
			hold(t, types, f.Mean, func(row eval.Type) float64 { return row.Mean.F1 })
		})
	}
}

// TestSentenceTypeAccuracy holds the types to their floors, on the fifth of the labels that is kept for measuring.
func TestSentenceTypeAccuracy(t *testing.T) {
	types := evaluate(t, []string{"eval", "--format", "json", "--sentence-types", "--data", labelstest.Folder(t)})
	floors := map[string]float64{eval.SentenceTypes: 80.4, eval.SentenceTypesInExtract: 80}
	hold(t, types, floors, func(row eval.Type) float64 { return row.Pooled.F1 })
}

// TestFlowAccuracy holds the attack flows to their floors. With -v it prints the figures of docs/accuracy.md.
func TestFlowAccuracy(t *testing.T) {
	const leastCovered, leastInOrder, leastSteps = 64, 80, 70
	cat := catalog.Embedded()
	accounts, err := train.ReadAccounts(os.DirFS(labelstest.Folder(t)), "flows/chronocti-dev", cat.Attack())
	if err != nil {
		t.Fatal(err)
	}
	var tally train.Tally
	pipeline := extract.New(cat, extract.Options{})
	for _, account := range accounts {
		report, err := pipeline.Run(plain.Read(account.Text).Document())
		if err != nil {
			t.Fatal(err)
		}
		tally.Add(report.Flow, account)
	}
	covered, inOrder := tally.Shares()
	t.Logf("of %d pairs, covered %.1f, in order %.1f; steps %.1f", tally.Pairs, covered, inOrder, tally.StepsF1())
	if covered < leastCovered || inOrder < leastInOrder || tally.StepsF1() < leastSteps {
		t.Errorf("the floors are %d, %d and %d", leastCovered, leastInOrder, leastSteps)
	}
}

// evaluate runs the command, which TestMain has put on the path.
func evaluate(t *testing.T, args []string) []eval.Type {
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), "dossier", args...)
	command.Stderr = &stderr
	// The user's own catalogue and configuration would change the scores.
	command.Env = append(os.Environ(), "XDG_DATA_HOME="+t.TempDir(), "XDG_CONFIG_HOME="+t.TempDir())
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	var result eval.Result
	if err := json.Unmarshal(out, &result); err != nil {
		t.Fatal(err)
	}
	return result.Types
}

func hold(t *testing.T, types []eval.Type, floors map[string]float64, f1 func(eval.Type) float64) {
	for name, floor := range floors {
		switch i := slices.IndexFunc(types, func(row eval.Type) bool { return row.Name == name }); {
		case i < 0:
			t.Errorf("%s: not scored", name)
		case f1(types[i]) < floor:
			t.Errorf("%s: F1 %.1f is below the floor of %.1f", name, f1(types[i]), floor)
		default:
			t.Logf("%s: F1 %.1f, floor %.1f", name, f1(types[i]), floor)
		}
	}
}
