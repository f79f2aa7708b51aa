package classifier

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/ml/calibrate"
	"github.com/dossier-cti/dossier/internal/ml/wire"
)

// SupportSize is how many of a report's sentences bear on a label's confidence.
const SupportSize = 3

// Support returns what a [Scale] takes, given a report's margins for one label in falling order.
func Support(margins []float64) []float64 {
	// The log makes a gain count for most just above the floor. A clear sentence gains little by being clearer.
	const softness = 0.5
	support := make([]float64, SupportSize)
	for i, margin := range margins[:min(len(margins), SupportSize)] {
		support[i] = math.Log1p(max(margin-floor, 0) / softness)
	}
	return support
}

// A Scale turns a report's [Support] for a label into a confidence.
type Scale struct {
	Curve calibrate.Curve
	// Leanings holds how much more readily than the curve says, in log odds, labelled reports bear out a label.
	// A sub-technique's adds to its parent's.
	Leanings map[string]float64
}

// LogOdds returns the log of the odds that a report with such support has the label.
func (s Scale) LogOdds(label string, support []float64) float64 {
	odds := s.Curve.LogOdds(support) + s.Leanings[label]
	if parent, _, ok := strings.Cut(label, "."); ok {
		odds += s.Leanings[parent]
	}
	return odds
}

// Confidence returns the chance that a report with such support has the label.
func (s Scale) Confidence(label string, support []float64) float64 {
	return calibrate.Chance(s.LogOdds(label, support))
}

func (s Scale) append(data []byte) []byte {
	labels := slices.Sorted(maps.Keys(s.Leanings))
	leanings := make([]float64, len(labels))
	for i, label := range labels {
		leanings[i] = s.Leanings[label]
	}
	return wire.Append(appendLabels(s.Curve.Append(data), labels), leanings)
}

func readScale(r *wire.Reader) Scale {
	s := Scale{calibrate.Read(r, SupportSize), map[string]float64{}}
	labels, leanings := readLabels(r), wire.Read[float64](r)
	if r.Require(len(labels) == len(leanings)) {
		for i, label := range labels {
			r.Require((i == 0 || labels[i-1] < label) && math.Abs(leanings[i]) < math.Inf(1))
			s.Leanings[label] = leanings[i]
		}
	}
	return s
}
