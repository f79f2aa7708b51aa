package coref

import (
	"iter"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// A Reference is a pronoun or a phrase such as "the group", with the entities that it could mean.
type Reference struct {
	mention.Range
	// Groups holds indexes of groups, and Features what speaks for each.
	Groups   []int
	Features []maxent.Features
}

// Resolve returns, for each group, the places where a pronoun or phrase means it. weights says how far the report is about each.
func Resolve(t *mention.Text, groups []*Group, weights []float64, model *maxent.Model) [][]intel.Span {
	const likely = 0.5
	spans := make([][]intel.Span, len(groups))
	for r := range References(t, groups, weights) {
		if best, chance := r.Choose(model); chance >= likely {
			spans[best] = append(spans[best], t.Span(r.Range))
		}
	}
	return spans
}

// Choose returns the likeliest group, and its chance.
func (r Reference) Choose(model *maxent.Model) (group int, chance float64) {
	chances, sum := make([]float64, len(r.Groups)), 0.0
	for i, f := range r.Features {
		chances[i] = model.Probability(f)
		sum += chances[i]
	}
	best := maxent.Best(chances)
	return r.Groups[best], chances[best] / max(sum, 1)
}

// References yields the references in order. Each could mean one of the last few entities named, or the report's subject.
func References(t *mention.Text, groups []*Group, weights []float64) iter.Seq[Reference] {
	const remembered = 4
	return func(yield func(Reference) bool) {
		d := discourse{text: t, groups: groups, weights: weights, subjects: subjects(groups, weights), last: make([]mention.Range, len(groups))}
		uses := Uses(groups)
		for i := 0; i < len(t.Tokens); i++ {
			if len(uses) > 0 && uses[0].First == i {
				use := uses[0]
				d.recent = slices.Insert(slices.DeleteFunc(d.recent, func(g int) bool { return g == use.Of }), 0, use.Of)
				d.recent, d.last[use.Of] = d.recent[:min(len(d.recent), remembered)], use.Range
				i, uses = use.End-1, uses[1:]
				continue
			}
			r := Reference{Range: anaphor(t, i)}
			// "The Foo group" and "the group Foo" name their entity themselves.
			if r.Len() == 0 || len(uses) > 0 && (uses[0].First < r.End || uses[0].First == r.End && r.Len() > 1 && t.Gap(r.End) == " ") {
				continue
			}
			for _, g := range slices.Concat(d.recent, d.subjects) {
				if !slices.Contains(r.Groups, g) {
					r.Groups, r.Features = append(r.Groups, g), append(r.Features, d.describe(r.Range, g))
				}
			}
			if i = r.End - 1; len(r.Groups) > 0 && !yield(r) {
				return
			}
		}
	}
}

// subjects returns the weightiest group of each kind.
func subjects(groups []*Group, weights []float64) []int {
	var top []int
	for i, g := range groups {
		if at := slices.IndexFunc(top, func(j int) bool { return groups[j].Kind() == g.Kind() }); at < 0 {
			top = append(top, i)
		} else if weights[i] > weights[top[at]] {
			top[at] = i
		}
	}
	return top
}

// anaphor returns the pronoun or phrase that starts at a token, or an empty range.
func anaphor(t *mention.Text, i int) mention.Range {
	const longest = 4
	if s := t.SentenceOf(i); s.Block == intel.Code || s.Section == outline.References || s.Section == outline.Boilerplate {
		return mention.Range{}
	}
	switch t.Tokens[i].Word.Text {
	case "it", "its", "they", "their":
		if t.Written(mention.Range{First: i, End: i + 1}) != "IT" && !isEmptyIt(t, i) {
			return mention.Range{First: i, End: i + 1}
		}
	case "the", "this", "these":
		for n := 1; n < longest && t.Gap(i+n) == " " && t.Near(i, n).Class != mention.Function; n++ {
			if isHead(t.Near(i, n)) && (t.Gap(i+n+1) != " " || !isHead(t.Near(i, n+1))) {
				return mention.Range{First: i, End: i + n + 1}
			}
		}
	}
	return mention.Range{}
}

// isEmptyIt reports whether "it" stands for nothing, as in "it is worth noting".
func isEmptyIt(t *mention.Text, i int) bool {
	for n := 1; n <= 3 && t.Tokens[i].Word.Text == "it"; n++ {
		switch t.Near(i, n).Text {
		case "worth", "possible", "important", "unclear", "clear", "interesting", "difficult", "easy", "hard", "seems", "turns", "noted", "necessary":
			return true
		}
	}
	return false
}

func isHead(w mention.Word) bool {
	switch w.Text {
	case "threat", "app", "apps", "application", "software", "program", "module", "sample", "payload", "variant", "family", "company", "criminals", "cybercriminals", "operator", "intruders":
		return true
	}
	return w.Class == mention.MalwareNoun || w.Class == mention.ToolNoun || w.Class == mention.ActorNoun || w.Class == mention.CampaignNoun
}
