package train

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/relation/hedge"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// A hedgeCase is a cited sentence with its hedges.
type hedgeCase struct {
	firmness intel.Firmness
	hedges   []hedge.Hedge
	answers  [][]float64
}

func (t *trainer) fitHedges() {
	var l lesson
	var cases []hedgeCase
	for _, r := range t.reports {
		for _, p := range r.cases {
			var seen []int
			for _, s := range p.Statements {
				i := p.citation(s)
				if i < 0 || p.cited[i].Firmness == "" || slices.Contains(seen, i) {
					continue
				}
				seen = append(seen, i)
				c := hedgeCase{firmness: intel.Firmness(p.cited[i].Firmness), hedges: hedge.Near(r.cast, s.Span, p.Family())}
				c.answers = make([][]float64, len(c.hedges))
				for j, h := range c.hedges {
					l.add(r, h.Features, class(c.firmness != intel.Stated), float64(class(!h.Formal)), &c.answers[j])
				}
				cases = append(cases, c)
			}
		}
	}
	t.model.Hedge = l.fit(2, maxent.Options{L2: 3, MinCount: 2, Prior: t.base.Hedge})
	for _, c := range cases {
		found := intel.Stated
		if h, ok := hedge.Choose(c.hedges, func(i int) float64 { return c.answers[i][1] }); ok {
			found = h.Firmness
		}
		for _, firmness := range []intel.Firmness{intel.Stated, intel.Likely, intel.Possible} {
			t.scores.row(firmnessTable, string(firmness)).Judge(found == firmness, c.firmness == firmness)
		}
		t.scores.row(hedgedTable, "likely or possible").Judge(found != intel.Stated, c.firmness != intel.Stated)
	}
}
