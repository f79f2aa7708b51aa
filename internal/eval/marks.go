package eval

import (
	"maps"
	"slices"

	"github.com/dossier-cti/dossier/internal/ml/tally"
)

// A Verdict is how a label or finding fared.
type Verdict uint8

// The verdicts.
const (
	// Right is found and labelled.
	Right Verdict = iota
	// Extra is found, and not labelled.
	Extra
	// Missed is labelled, and not found.
	Missed
)

// A Mark is the verdict on one thing in one report.
type Mark struct {
	Name    string
	Verdict Verdict
	// Confidence is the finding's.
	Confidence float64
}

// findings holds the highest confidence with which each thing was found.
type findings map[string]float64

func (f findings) add(name string, confidence float64) { f[name] = max(f[name], confidence) }

// against marks the findings, and what they miss. An optional thing that is not wanted counts neither way.
func (f findings) against(wanted, optional []string) []Mark {
	verdicts := map[string]Verdict{}
	for name := range f {
		verdicts[name] = Extra
	}
	for _, name := range optional {
		delete(verdicts, name)
	}
	for _, name := range wanted {
		verdicts[name] = Missed
		if _, found := f[name]; found {
			verdicts[name] = Right
		}
	}
	var marks []Mark
	for _, name := range slices.Sorted(maps.Keys(verdicts)) {
		marks = append(marks, Mark{name, verdicts[name], f[name]})
	}
	return marks
}

func count(marks []Mark) tally.Counts {
	var n [Missed + 1]int
	for _, m := range marks {
		n[m.Verdict]++
	}
	return tally.Counts{Gold: n[Right] + n[Missed], Found: n[Right] + n[Extra], Right: n[Right]}
}
