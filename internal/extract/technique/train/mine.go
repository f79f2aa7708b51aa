package train

import (
	"cmp"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/ml/linear"
	"github.com/dossier-cti/dossier/internal/ml/sparse"
)

const (
	// minedPerReport sentences of a report that is cited for a technique are taken for it, if they reach plausibleMargin.
	minedPerReport  = 2
	plausibleMargin = -0.6
	// doubtfulMargin is where a sentence starts to be worth learning from as a negative.
	doubtfulMargin = -0.9

	minedPositiveCost, minedNegativeCost = 0.5 * positiveCost, 0.4 * negativeCost
)

// mine labels sentences of cited reports for one technique. Real reports'
// sentences are what the labelled sets lack. A report that is cited for the
// technique gives its best sentences as positives, and any other its near
// misses as negatives. Citations are incomplete, so a clear hit there is left alone.
func mine(first linear.Classifier, technique intel.AttackRef, citations []citation) []linear.Example {
	type scored struct {
		x      sparse.Vector
		margin float32
	}
	var mined []linear.Example
	for _, c := range citations {
		if !c.Scope.judges(technique) {
			continue
		}
		cited := covers(c.Labels, technique.ID)
		var plausible []scored
		for _, x := range c.sentences {
			switch margin := first.Margin(x); {
			case cited && margin > plausibleMargin:
				plausible = append(plausible, scored{x, margin})
			case !cited && margin > doubtfulMargin && margin < 0:
				mined = append(mined, linear.Example{X: x, Cost: minedNegativeCost})
			}
		}
		slices.SortStableFunc(plausible, func(a, b scored) int { return cmp.Compare(b.margin, a.margin) })
		for _, s := range plausible[:min(len(plausible), minedPerReport)] {
			mined = append(mined, linear.Example{X: s.x, Positive: true, Cost: minedPositiveCost})
		}
	}
	return mined
}
