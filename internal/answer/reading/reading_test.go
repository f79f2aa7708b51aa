package reading

import (
	"slices"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/passage"
	"github.com/dossier-cti/dossier/internal/answer/question"
	"github.com/dossier-cti/dossier/internal/answer/search"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/meaning"
	"github.com/dossier-cti/dossier/internal/ml/encoder"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/profile"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

// A fan is a reader that likes some words, alone or as the ends of a span.
type fan struct {
	passages []search.Passage
	liked    []string
}

func (f fan) Scores(texts [][]encoder.Token) (all [][][2]float32) {
	for _, p := range f.passages[:len(texts)] {
		_, places := p.Tokens()
		scores := slices.Repeat([][2]float32{{-9, -9}}, len(places))
		for i, word := range places {
			if word >= 0 && slices.Contains(f.liked, p.Document.Slice(p.Span(passage.Range{First: word, End: word + 1}))) {
				scores[i] = [2]float32{2, 2}
			}
		}
		all = append(all, scores)
	}
	return all
}

func candidates(t *testing.T, report storetest.Report, text string, liked ...string) (all []*Candidate) {
	t.Helper()
	base, cat := storetest.Open(t, storetest.File(t)), catalog.Embedded()
	report.Add(t, base)
	err := base.Read(t.Context(), store.Owner("ana"), func(v *store.View) error {
		names, err := profile.New(t.Context(), v, cat)
		if err != nil {
			return err
		}
		q, err := question.Analyse(t.Context(), text, cat, names)
		if err != nil {
			return err
		}
		sources, err := search.New(v, meaning.Embedded).Sources(t.Context(), q, store.Filter{})
		passages := search.Passages(sources, maxent.Train(nil, 2, maxent.Options{}), Windows)
		all = Candidates(fan{passages, liked}, passages)
		return err
	})
	if err != nil || len(all) == 0 {
		t.Fatalf("%d candidates, and the error %v", len(all), err)
	}
	return all
}

func TestRepeatsAndAliasesAreOneAnswer(t *testing.T) {
	r := storetest.NewReport("The lure dropped Finch.", "Mimikatz came later.", "Others call the backdoor Linnet.")
	r.Entity(intel.Malware, "Finch", "Linnet")
	all := candidates(t, r, "what did the lure drop?", "Finch", "Linnet", "Mimikatz")
	if all[0].Entity == nil || all[0].Entity.Name != "Finch" || all[1].Text != "Mimikatz" {
		t.Fatalf("the first two are %q and %q", all[0].Text, all[1].Text)
	}
	evidence := all[0].Evidence(3)
	if len(evidence) != 2 {
		t.Errorf("%d quotations, want one for each name", len(evidence))
	}
	for _, e := range evidence {
		if e.Quote != r.Document.Slice(e.Span) || !e.Contains(e.Match) {
			t.Errorf("%q is not at %v, or lacks its match", e.Quote, e.Span)
		}
	}
}

func TestAnAddressIsRefangedAndCutToWhatWasAsked(t *testing.T) {
	const url = "hxxps://cdn[.]reed[.]example/a.bin"
	for text, want := range map[string]string{
		"which URL has the payload?":    "https://cdn.reed.example/a.bin",
		"which domain has the payload?": "cdn.reed.example",
	} {
		if got := candidates(t, storetest.NewReport("The payload is at "+url+" today."), text, url)[0].Text; got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
