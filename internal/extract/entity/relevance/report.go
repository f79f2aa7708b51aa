package relevance

import (
	"slices"

	"github.com/dossier-cti/dossier/internal/extract/entity/coref"
	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
)

// A report holds what entities are measured against.
type report struct {
	text       *mention.Text
	groups     []*coref.Group
	prominence []float64
	// ranked holds each family's prominences, negated and so from the greatest.
	ranked [mention.Kinds][]float64
	// titled says whether the title names an entity of each family.
	titled [mention.Kinds]bool
	// top is the greatest prominence, and subject that entity's kind.
	top     float64
	subject mention.Kind
	// lists holds, by its first token, the list that a mention is an item of.
	lists map[int]*list
	// leading holds, for each sentence, the most prominent group that it names.
	leading map[int]int
	// dated holds the sentences that give a year before the report's latest.
	dated map[int]bool
}

// A list is mentions with only commas or "and" between them. Most have one.
type list struct {
	mention.Range
	items int
}

func newReport(t *mention.Text, groups []*coref.Group) *report {
	uses := coref.Uses(groups)
	r := &report{text: t, groups: groups, lists: listsOf(t, uses), leading: map[int]int{}, dated: earlierYears(t)}
	for _, g := range groups {
		own, family := Prominence(t, g)*Chance(g), g.Kind().Family()
		r.prominence, r.ranked[family] = append(r.prominence, own), append(r.ranked[family], -own)
		r.titled[family] = r.titled[family] || inTitle(t, g)
		if own > r.top {
			r.top, r.subject = own, g.Kind()
		}
	}
	for _, ranking := range r.ranked {
		slices.Sort(ranking)
	}
	for _, use := range uses {
		sentence := t.SentenceIndex(use.First)
		if other, ok := r.leading[sentence]; !ok || r.prominence[use.Of] > r.prominence[other] {
			r.leading[sentence] = use.Of
		}
	}
	return r
}

// listsOf returns, by its first token, the list that each mention is an item of.
func listsOf(t *mention.Text, uses []coref.Use) map[int]*list {
	lists := map[int]*list{}
	var current *list
	for i, use := range uses {
		if i == 0 || !coref.InList(t, uses[i-1].Range, use.Range) {
			current = &list{Range: use.Range}
		}
		if current.End, lists[use.First] = use.End, current; current.items == 0 || uses[i-1].Of != use.Of {
			current.items++
		}
	}
	return lists
}

func earlierYears(t *mention.Text) map[int]bool {
	isYear := func(token mention.Token) bool {
		return token.Word.Class == mention.Number && len(token.Word.Text) == 4 && "2000" <= token.Word.Text && token.Word.Text < "2040" && !token.InValue()
	}
	latest, dated := "", map[int]bool{}
	for _, token := range t.Tokens {
		if isYear(token) {
			latest = max(latest, token.Word.Text)
		}
	}
	for i, token := range t.Tokens {
		if isYear(token) && token.Word.Text < latest {
			dated[t.SentenceIndex(i)] = true
		}
	}
	return dated
}
