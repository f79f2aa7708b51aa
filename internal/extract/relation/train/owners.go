package train

import (
	"math"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/extract/relation/cast"
	"github.com/dossier-cti/dossier/internal/extract/relation/owner"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// An ownerCase is a passage in a labelled stretch, with whether each candidate owns it.
type ownerCase struct {
	passage owner.Passage
	right   []bool
	answers [][]float64
	// leadIsRight scores the plain rule that everything is the weightiest threat's.
	leadIsRight bool
}

func (t *trainer) fitOwners() {
	var l lesson
	var cases []ownerCase
	for _, r := range t.reports {
		known := map[*cast.Member]keys{}
		for _, m := range r.cast.Members {
			if m.Kind.IsThreat() {
				known[m] = r.keys(m)
			}
		}
		for _, passage := range []owner.Passage{owner.Behaviour, owner.Indicator} {
			spans := r.passages(passage)
			for _, span := range spans {
				owns := func(m *cast.Member) bool {
					return r.owns(known[m], span) && (m.Kind != intel.Tool || passage == owner.Indicator)
				}
				if !slices.ContainsFunc(r.cast.Members, owns) {
					continue
				}
				candidates := owner.Candidates(r.cast, span, passage)
				c := ownerCase{passage: passage, answers: make([][]float64, len(candidates)), leadIsRight: owns(r.cast.Members[0])}
				for i, candidate := range candidates {
					c.right = append(c.right, owns(candidate.Member))
					// A report's passages are much alike, so many of them teach little more than a few.
					l.add(r, candidate.Features, class(c.right[i]), 1/math.Sqrt(float64(len(spans))), &c.answers[i])
				}
				cases = append(cases, c)
			}
		}
	}
	t.model.Owner = l.fit(2, maxent.Options{L2: 4, MinCount: 5, Rounds: 60, Prior: t.base.Owner})
	for _, c := range cases {
		row := t.scores.row(ownerTable, string(c.passage))
		row.Gold++
		if best, chance, ok := owner.Best(yes(c.answers)); ok {
			row.Find(c.right[best])
			t.scores.calibration(ownerTable).Add(chance, c.right[best])
		}
		lead := t.scores.row(leadTable, string(c.passage))
		lead.Gold++
		lead.Find(c.leadIsRight)
	}
}

// passages returns an even sample of a report's indicators, or of the sentences that may tell of behaviour.
func (r *report) passages(passage owner.Passage) []intel.Span {
	const sample, shortest = 30, 40
	var all, some []intel.Span
	if passage == owner.Indicator {
		for _, o := range r.in.Observables {
			if o.Indicator {
				all = append(all, o.Evidence[0].Match)
			}
		}
	} else {
		all = slices.DeleteFunc(slices.Clone(r.in.Doc.Sentences), func(s intel.Span) bool {
			section := r.in.Outline.At(s.Start)
			return s.Len() < shortest || section != outline.Narrative && section != outline.AttackTable
		})
	}
	for i := 0; i < len(all); i += len(all)/sample + 1 {
		some = append(some, all[i])
	}
	return some
}

func (g gold) owns(member keys, span intel.Span) bool {
	for _, stretch := range g.Owners {
		if stretch.Overlaps(span) && member.has(stretch.Name) {
			return true
		}
	}
	return false
}
