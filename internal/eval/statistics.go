package eval

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/dossier-cti/dossier/internal/ml/calibrate"
	"github.com/dossier-cti/dossier/internal/ml/tally"
)

func pooled(reports []tally.Counts) tally.Scores {
	var sum tally.Counts
	for _, c := range reports {
		sum = sum.Add(c)
	}
	return sum.Scores()
}

func mean(reports []tally.Counts) tally.Scores {
	var sum tally.Scores
	for _, c := range reports {
		s := c.Scores()
		sum = tally.Scores{Precision: sum.Precision + s.Precision, Recall: sum.Recall + s.Recall, F1: sum.F1 + s.F1}
	}
	n := float64(len(reports))
	return tally.Scores{Precision: sum.Precision / n, Recall: sum.Recall / n, F1: sum.F1 / n}
}

// estimate resamples whole reports, as one report's errors go together.
func estimate(reports []tally.Counts, score func([]tally.Counts) tally.Scores) Estimate {
	const rounds, tail = 1000, 25
	random, sample := rand.New(rand.NewPCG(1, 1)), make([]tally.Counts, len(reports))
	var precision, recall, f1 [rounds]float64
	for round := range rounds {
		for i := range sample {
			sample[i] = reports[random.IntN(len(reports))]
		}
		s := score(sample)
		precision[round], recall[round], f1[round] = s.Precision, s.Recall, s.F1
	}
	slices.Sort(precision[:])
	slices.Sort(recall[:])
	slices.Sort(f1[:])
	at := func(i int) tally.Scores { return tally.Scores{Precision: precision[i], Recall: recall[i], F1: f1[i]} }
	return Estimate{score(reports), at(tail), at(rounds - 1 - tail)}
}

func calibration(marks []Mark) []Band {
	var reliability calibrate.Reliability
	for _, m := range marks {
		if m.Verdict != Missed {
			reliability.Add(m.Confidence, m.Verdict == Right)
		}
	}
	bands := []Band{}
	for i, band := range reliability {
		if band.Predictions > 0 {
			bands = append(bands, Band{float64(i) / float64(len(reliability)), band.Predictions, band.Right})
		}
	}
	return bands
}

// curve lowers a threshold over the kept findings, so its last point is the result as it stands.
func curve(marks []Mark) []Point {
	above := tally.Counts{Gold: count(marks).Gold}
	found := slices.DeleteFunc(slices.Clone(marks), func(m Mark) bool { return m.Verdict == Missed })
	slices.SortFunc(found, func(a, b Mark) int { return cmp.Compare(b.Confidence, a.Confidence) })
	points := []Point{}
	for i, m := range found {
		above.Find(m.Verdict == Right)
		if i == len(found)-1 || found[i+1].Confidence < m.Confidence {
			points = append(points, Point{m.Confidence, above.Scores()})
		}
	}
	return points
}
