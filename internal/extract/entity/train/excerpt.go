package train

import (
	"math/rand/v2"
	"slices"

	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/labels"
)

// excerpt cuts a note of a few sentences out of a report, from one that names something that the report is about.
// Without such notes the models would take one mention in an analyst's two lines for one mention in twenty pages.
func (v *view) excerpt(random *rand.Rand) (labels.Report, bool) {
	const longest, fewestWords = 4, 6
	t := v.text
	var starts, asides []int
	for r, name := range mention.Find(t, v.index()) {
		if s := t.SentenceOf(r.First); s.Len() < fewestWords || s.TitleCase {
			continue
		}
		if slices.ContainsFunc(v.named(name), func(l *label) bool { return l.standing == about }) {
			starts = append(starts, t.SentenceIndex(r.First))
		} else {
			asides = append(asides, t.SentenceIndex(r.First))
		}
	}
	// Sentences that also name something else are few, and teach the most.
	asides = slices.DeleteFunc(asides, func(s int) bool { _, found := slices.BinarySearch(starts, s); return !found })
	if len(asides) > 0 && random.IntN(2) == 0 {
		starts = asides
	}
	if len(starts) == 0 {
		return labels.Report{}, false
	}
	first := starts[random.IntN(len(starts))]
	last := min(first+random.IntN(1+random.IntN(longest)), len(t.Sentences)-1)
	note := v.report
	note.Text = t.Doc.Text[t.Doc.Sentences[first].Start:t.Doc.Sentences[last].End]
	note.Statements, note.References, note.Owners = nil, nil, nil
	return note, true
}
