package train_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/technique/train"
	"github.com/dossier-cti/dossier/internal/labels"
)

func addLabelled(t *testing.T, corpus *train.Corpus, lines string) error {
	t.Helper()
	reports, err := labels.Read(strings.NewReader(lines))
	if err != nil {
		t.Fatal(err)
	}
	return corpus.AddLabelled(reports, publicFolder(t), catalog.Embedded().Attack())
}

func TestAddLabelled(t *testing.T) {
	const lines = `{"set": "techniques/attack-cited", "id": "read", "whole": true, "sentences": [[7, 20, "T1636.004"], [21, 30]]}
		{"set": "techniques/attack-cited", "id": "sampled", "sentences": [[0, 8]]}`
	corpus := train.Corpus{Cited: []train.Report{{Name: "read"}, {Name: "sampled"}}}
	if err := addLabelled(t, &corpus, lines); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, e := range corpus.Examples {
		got = append(got, fmt.Sprint(e.Text, e.Labels, e.Scope.Domain, e.Origins))
	}
	if want := []string{"It reads SMS.[T1636.004]mobile[read]", "It rests.[]mobile[read]", "It naps.[]enterprise[sampled]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if len(corpus.Cited) != 1 || corpus.Cited[0].Name != "sampled" {
		t.Errorf("still to be mined: %v", corpus.Cited)
	}
}

func TestLabelsThatDoNotFitTheDataAreRefused(t *testing.T) {
	for line, want := range map[string]string{
		`{"set": "techniques/attack-cited", "id": "read", "sentences": [[7, 31]]}`: "outside its text",
		`{"set": "techniques/attack-cited", "id": "gone"}`:                         "gone",
		`{"set": "corpus/reports", "id": "read"}`:                                  "corpus/reports.jsonl.gz",
	} {
		err := addLabelled(t, new(train.Corpus), line)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v", line, err)
		}
	}
}
