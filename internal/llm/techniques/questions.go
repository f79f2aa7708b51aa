package techniques

import (
	"cmp"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/technique"
	"github.com/dossier-cti/dossier/internal/llm/quiz"
)

const (
	// linesEach is on how many lines a new technique is offered, and mostOptions how many one line offers.
	linesEach, mostOptions = 2, 6
	// mostTests is how many of the sure techniques test the model.
	mostTests = 4
	// mostLines bounds the cost of a long report.
	mostLines = 90
)

// questions returns the lines on which the model's answer can change the result or test the model, with an item for each.
func (r reading) questions() (lines []int, items []quiz.Item) {
	wanted, tests := r.promising(), map[int]string{}
	for _, id := range slices.Sorted(maps.Keys(r.kept)) {
		t, best := r.kept[id], r.bestLines(id)
		switch {
		case !r.Sentences || len(best) == 0 || id != catalog.ParentOf(id):
		case r.doubtful(id):
			for _, line := range best {
				wanted[line] = append(wanted[line], t.Attack.ID)
			}
		case t.Method == technique.MethodModel && t.Confidence >= sure && len(tests) < mostTests:
			tests[best[0]], wanted[best[0]] = id, append(wanted[best[0]], t.Attack.ID)
		}
	}
	decoys := r.decoys()
	for _, line := range slices.Sorted(maps.Keys(wanted)) {
		item := quiz.Item{Passage: r.Narrative.Doc.Slice(r.Narrative.Lines[line]), Options: r.options(line, wanted[line])}
		if len(decoys) > 0 {
			item.Decoy = decoys[crc32.ChecksumIEEE([]byte(item.Passage))%uint32(len(decoys))]
			item.Options = append(item.Options, item.Decoy)
		}
		// The order of ids does not tell the likeliest.
		item.Options = slices.Compact(slices.Sorted(slices.Values(item.Options)))
		var names []string
		for _, id := range item.Options {
			if names = append(names, id+" "+r.name(id)); catalog.ParentOf(id) == tests[line] {
				item.Expected = append(item.Expected, id)
			}
		}
		item.Question = "Candidates: " + strings.Join(names, "; ")
		lines, items = append(lines, line), append(items, item)
	}
	return lines, items
}

// promising returns, by line, the techniques that are not kept and that the model's choice would lift.
func (r reading) promising() map[int][]string {
	type offer struct {
		line   int
		id     string
		chance float64
	}
	var offers []offer
	for line, chances := range r.candidates {
		for id, chance := range chances {
			if r.kept[id].ID == "" && weigh(chance, chosenOdds) >= technique.LeastConfidence {
				offers = append(offers, offer{line, id, chance})
			}
		}
	}
	slices.SortFunc(offers, func(a, b offer) int {
		return cmp.Or(cmp.Compare(b.chance, a.chance), cmp.Compare(a.line, b.line), cmp.Compare(a.id, b.id))
	})
	wanted, made := map[int][]string{}, map[string]int{}
	for _, o := range offers {
		if made[o.id] < linesEach && len(wanted[o.line]) < mostOptions && (len(wanted) < mostLines || wanted[o.line] != nil) {
			wanted[o.line] = append(wanted[o.line], o.id)
			made[o.id]++
		}
	}
	return wanted
}

// options fills up what is wanted with the line's other candidates, so that the model need not settle for a near miss.
func (r reading) options(line int, wanted []string) []string {
	const usual = 4
	for _, id := range likeliest(r.candidates[line]) {
		if len(wanted) < usual && !slices.Contains(wanted, id) {
			wanted = append(wanted, id)
		}
	}
	return wanted
}

// decoys returns the parent techniques for which nothing in the whole report speaks.
func (r reading) decoys() (ids []string) {
	hinted := map[string]bool{}
	for _, lead := range r.Survey.Leads {
		hinted[catalog.ParentOf(lead.ID)] = true
	}
	for _, chances := range r.candidates {
		for id := range chances {
			hinted[catalog.ParentOf(id)] = true
		}
	}
	for _, t := range r.Attack.Techniques {
		if t.ID == t.ParentID() && r.Survey.Covers(t.Domain) && !hinted[t.ID] && r.kept[t.ID].ID == "" {
			ids = append(ids, t.ID)
		}
	}
	return ids
}

// likeliest returns the ids in falling order of their scores.
func likeliest(scores map[string]float64) []string {
	return slices.SortedFunc(maps.Keys(scores), func(a, b string) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b)) })
}
