package eval

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/dossier-cti/dossier/internal/ml/calibrate"
)

func pooled(reports []Counts) Scores {
	var sum Counts
	for _, c := range reports {
		sum = sum.Add(c)
	}
	return sum.Scores()
}

func mean(reports []Counts) Scores {
	var sum Scores
	for _, c := range reports {
		s := c.Scores()
		sum = Scores{sum.Precision + s.Precision, sum.Recall + s.Recall, sum.F1 + s.F1}
	}
	n := float64(len(reports))
	return Scores{sum.Precision / n, sum.Recall / n, sum.F1 / n}
}

// estimate resamples whole reports, as one report's errors go together.
func estimate(reports []Counts, score func([]Counts) Scores) Estimate {
	const rounds, tail = 1000, 25
	random, sample := rand.New(rand.NewPCG(1, 1)), make([]Counts, len(reports))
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
	at := func(i int) Scores { return Scores{precision[i], recall[i], f1[i]} }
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
	above := Counts{Gold: count(marks).Gold}
	found := slices.DeleteFunc(slices.Clone(marks), func(m Mark) bool { return m.Verdict == Missed })
	slices.SortFunc(found, func(a, b Mark) int { return cmp.Compare(b.Confidence, a.Confidence) })
	points := []Point{}
	for i, m := range found {
		if above.Found++; m.Verdict == Right {
			above.Right++
		}
		if i == len(found)-1 || found[i+1].Confidence < m.Confidence {
			points = append(points, Point{m.Confidence, above.Scores()})
		}
	}
	return points
}
