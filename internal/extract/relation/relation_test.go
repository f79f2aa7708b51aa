package relation

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/extract/relation/pair"
	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/read/plain"
)

// input takes each word such as "malware7" for a threat of that kind. Those that end in 0 are set aside.
func input(text string) (in Input, err error) {
	doc := plain.Read(text).Document()
	in.Input, err = entity.NewInput(doc)
	byName := map[string]int{}
	for word := range prose.Words(doc.Text, intel.Span{End: len(doc.Text)}) {
		name := doc.Slice(word)
		kind := intel.EntityKind(strings.TrimRight(name, "0123456789"))
		if !kind.IsThreat() {
			continue
		}
		if _, seen := byName[name]; !seen {
			e := intel.Entity{Finding: intel.Finding{ID: name, Confidence: 0.9}, Kind: kind, Name: name}
			if strings.HasSuffix(name, "0") {
				e.SetAside = "background"
			}
			byName[name], in.Entities = len(in.Entities), append(in.Entities, entity.Found{Entity: e})
		}
		in.Entities[byName[name]].Mentions = append(in.Entities[byName[name]].Mentions, word)
	}
	in.Entities = append(in.Entities, entity.Vulnerabilities(in.Input)...)
	return in, err
}

func TestAnyTextGivesOnlyRelationsThatSTIXAllows(t *testing.T) {
	extractor, related := New(catalog.Embedded()), 0
	words := strings.Fields("actor0 actor1 actor2 malware0 malware1 malware2 tool1 campaign1 uses drops downloads targeted exploits by in of a variant " +
		"attributed to likely not , . : - \n\n Peru Russian state-sponsored EMEA hospitals Linux CVE-2021-26084 é servers")
	rapid.Check(t, func(t *rapid.T) {
		in, err := input(strings.Join(rapid.SliceOfN(rapid.SampledFrom(append(words, "\n\n", "\t")), 5, 60).Draw(t, "words"), " "))
		if err != nil {
			t.Fatal(err)
		}
		victims, relations, err := extractor.Extract(in)
		if err != nil {
			t.Fatal(err)
		}
		kinds, seen := map[string]intel.EntityKind{}, map[string]bool{}
		for _, e := range intel.Kept(slices.Concat(in.Entities, victims)) {
			kinds[e.ID] = e.Kind
		}
		for _, r := range relations {
			e := r.Evidence[0]
			if !slices.Contains(pair.Types(kinds[r.Source], kinds[r.Target]), r.Type) || r.Source == r.Target || seen[r.ID] ||
				e.Quote != in.Doc.Slice(e.Span) || r.Firmness == "" || r.Confidence <= 0 || r.Confidence >= 1 {
				t.Fatalf("malformed: %+v", r)
			}
			seen[r.ID] = true
		}
		related += len(relations)
	})
	if related == 0 {
		t.Error("no text gave a relation")
	}
}

func TestWorkOnThousandsOfNamesIsBounded(t *testing.T) {
	extractor := New(catalog.Embedded())
	allocations := func(names int) float64 {
		var text strings.Builder
		for i := range names {
			fmt.Fprintf(&text, "actor%d uses malware%d against Peru and ", i, i)
		}
		in, err := input(text.String())
		return testing.AllocsPerRun(1, func() {
			if _, relations, failed := extractor.Extract(in); err != nil || failed != nil || len(relations) == 0 {
				t.Fatal("no relations", err, failed)
			}
		})
	}
	if few, many := allocations(600), allocations(6000); many > 2*few {
		t.Errorf("%.0f allocations grew to %.0f", few, many)
	}
}
