package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/llm/ground"
	"github.com/dossier-cti/dossier/internal/llm/llmtest"
	"github.com/dossier-cti/dossier/internal/llm/passages"
	"github.com/dossier-cti/dossier/internal/vuln/measure"
)

// expert returns a model that knows the gold. It serves one report at a time.
func expert(gold string) (llmtest.Model, error) {
	data, err := os.ReadFile(gold)
	if err != nil {
		return nil, err
	} else if measure.Resembles(data) {
		operators, err := measure.ReadGold(data)
		var t llmtest.Truth
		for i := range operators {
			t.Operators = append(t.Operators, &operators[i].Operator)
		}
		return llmtest.Expert(t), err
	}
	reports, err := labels.ReadSet[report](os.DirFS(filepath.Dir(gold)), strings.TrimSuffix(filepath.Base(gold), ".jsonl.gz"))
	texts := make([]string, len(reports))
	for i, r := range reports {
		texts[i] = ground.Fold(r.Text)
	}
	var model llmtest.Model
	return func(r llmtest.Request) any {
		// A quiz does not say which report it is about, but follows the requests that do.
		if lines := r.Lines(); len(lines) > 0 && lines[0].Number == 1 {
			model = llmtest.Expert(truthOf(reports[origin(lines, texts)]))
		}
		return model(r)
	}, err
}

// origin returns the index of the text that holds most of the first lines. Reading changes a few of them.
func origin(lines []passages.Line, texts []string) int {
	held := make([]int, len(texts))
	for _, line := range lines[:min(len(lines), 30)] {
		folded := ground.Fold(line.Text)
		for i, text := range texts {
			if strings.Contains(text, folded) {
				held[i] += len(folded)
			}
		}
	}
	return slices.Index(held, slices.Max(held))
}

// A report has, in some sets, the techniques of each sentence.
type report struct {
	labels.Report
	Passages []struct {
		Text       string
		Techniques []string
	}
}

func truthOf(r report) llmtest.Truth {
	cat := catalog.Embedded()
	t := llmtest.Truth{Facts: map[string]string{}}
	for _, kind := range []intel.EntityKind{intel.Malware, intel.Actor} {
		for _, names := range r.Threats(kind).About {
			t.Names = append(t.Names, llmtest.Name{Name: names[0], Kind: string(kind), Aliases: names[1:]})
		}
	}
	for _, code := range r.Countries {
		t.Names = append(t.Names, llmtest.Name{Name: cat.CountryName(code), Kind: "country"})
	}
	for _, code := range r.Sectors {
		sector, _ := cat.Sector(code)
		t.Names = append(t.Names, llmtest.Name{Name: sector.Name, Kind: "sector", English: code})
	}
	for _, l := range r.Relations {
		t.Links = append(t.Links, llmtest.Link{Source: l.Subject, Type: strings.Replace(l.Type, "delivers", "drops", 1), Target: l.Object})
	}
	for _, id := range r.Techniques {
		ref, _ := cat.Attack().Current(id)
		t.Techniques = append(t.Techniques, catalog.ParentOf(ref.ID))
	}
	for _, p := range r.Passages {
		if len(p.Techniques) > 0 {
			ref, _ := cat.Attack().Current(p.Techniques[0])
			t.Passages, t.Facts[p.Text] = append(t.Passages, p.Text), "The attacker used "+ref.Name+"."
		}
	}
	return t
}
