package train

import (
	"slices"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/technique/classifier"
	"github.com/dossier-cti/dossier/internal/ml/calibrate"
)

const (
	// curveStrength holds a curve near the usual one until some dozens of findings speak against it.
	curveStrength = 2
	// leaningStrength halves the leaning of a label that was in doubt in about sixteen reports.
	leaningStrength = 4
	// reliabilityParts is how many parts the reports are dealt into, so that none is judged by leanings that it shaped.
	reliabilityParts = 5
)

// The usual curves are near those that the public reports give. A small corpus leans on them.
func usualTechniqueCurve() calibrate.Curve { return calibrate.Curve{-3.3, 3, 0.5, 1} }
func usualTacticCurve() calibrate.Curve    { return calibrate.Curve{-3, 2.5, 0.5, 1} }

// fitScale returns the scale that suits the outcomes, and how it fares on those of reports that the encoder has not seen.
func fitScale(usual calibrate.Curve, outcomes []outcome) (classifier.Scale, calibrate.Reliability) {
	// Familiar reports were read by words alone. They need a curve of their own, and give the model only leanings.
	samples, part := map[bool][]calibrate.Sample{}, map[*Report]int{}
	for _, o := range outcomes {
		samples[o.report.Familiar] = append(samples[o.report.Familiar], o.Sample)
		if _, ok := part[o.report]; !ok {
			part[o.report] = len(part) % reliabilityParts
		}
	}
	curves := map[bool]calibrate.Curve{
		false: calibrate.Adapt(usual, curveStrength, samples[false]), true: calibrate.Adapt(usual, curveStrength, samples[true]),
	}
	var reliability calibrate.Reliability
	for held := range reliabilityParts {
		rest := slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return part[o.report] == held })
		scale := classifier.Scale{Curve: curves[false], Leanings: leanings(curves, rest)}
		for _, o := range outcomes {
			if part[o.report] == held && !o.report.Familiar {
				reliability.Add(scale.Confidence(o.label, o.Scores), o.Right)
			}
		}
	}
	return classifier.Scale{Curve: curves[false], Leanings: leanings(curves, outcomes)}, reliability
}

// leanings lets the people who labelled the reports set how readily each label is given.
// The other examples teach what a technique looks like, but are more thorough than people are.
func leanings(curves map[bool]calibrate.Curve, outcomes []outcome) map[string]float64 {
	all := map[string]float64{}
	// Parents go first, as a sub-technique's leaning adds to its parent's.
	for _, subs := range []bool{false, true} {
		forecasts := map[string][]calibrate.Forecast{}
		for _, o := range outcomes {
			if subs == (catalog.ParentOf(o.label) != o.label) {
				scale := classifier.Scale{Curve: curves[o.report.Familiar], Leanings: all}
				forecasts[o.label] = append(forecasts[o.label], calibrate.Forecast{LogOdds: scale.LogOdds(o.label, o.Scores), Right: o.Right})
			}
		}
		for label, own := range forecasts {
			all[label] = calibrate.Shift(own, leaningStrength)
		}
	}
	return all
}
