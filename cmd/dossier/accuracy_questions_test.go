package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/internal/answer/train"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/labels/labelstest"
)

// TestQuestionAccuracy holds the answers to their floors. With -v it prints the figures of docs/accuracy.md.
func TestQuestionAccuracy(t *testing.T) {
	least := train.Figures{Right: 84, Evidence: 89, Precision: 80, Declined: 70}
	data := os.DirFS(labelstest.Folder(t))
	measured, err := labels.ReadSet[train.Report](data, "entities/reports-dev")
	must(t, err)
	corpus, err := labels.ReadSet[train.Report](data, "corpus/reports")
	must(t, err)
	const others = 200
	stored := measured
	for i := range others {
		stored = append(stored, corpus[i*len(corpus)/others])
	}
	base, tally := baseOf(t, stored), train.Tally{}
	for _, r := range measured {
		for _, q := range r.Questions {
			reply, err := base.Ask(t.Context(), q.Question, dossier.AskOptions{})
			must(t, err)
			tally.Add(q, reply.Answers)
		}
	}
	got := tally.Figures()
	if t.Log(got); got.Right < least.Right || got.Evidence < least.Evidence || got.Precision < least.Precision || got.Declined < least.Declined {
		t.Errorf("the floors are %v", least)
	}
}

func baseOf(t *testing.T, reports []train.Report) *dossier.Base {
	base, err := dossier.OpenBase(t.Context(), filepath.Join(t.TempDir(), "reports.db"), dossier.BaseOptions{Create: true})
	must(t, err)
	t.Cleanup(func() { must(t, base.Close()) })
	extractor := dossier.New(dossier.Options{})
	defer extractor.Close()
	ingester, err := dossier.NewIngester(base, extractor)
	must(t, err)
	for _, r := range reports {
		_, err := ingester.Original(t.Context(), r.Original())
		must(t, err)
	}
	return base
}
