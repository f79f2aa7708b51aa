package eval

import (
	"maps"
	"slices"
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

// Counts says how many things were labelled, how many found, and how many both.
type Counts struct {
	Gold  int `json:"gold"`
	Found int `json:"found"`
	Right int `json:"right"`
}

// Add returns the sums.
func (c Counts) Add(other Counts) Counts {
	return Counts{c.Gold + other.Gold, c.Found + other.Found, c.Right + other.Right}
}

func count(marks []Mark) Counts {
	var n [Missed + 1]int
	for _, m := range marks {
		n[m.Verdict]++
	}
	return Counts{Gold: n[Right] + n[Missed], Found: n[Right] + n[Extra], Right: n[Right]}
}

// Scores are percentages.
type Scores struct {
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// Scores gives full marks for finding nothing where there is nothing, and no precision for finding nothing otherwise.
func (c Counts) Scores() Scores {
	if c.Gold == 0 && c.Found == 0 {
		return Scores{100, 100, 100}
	}
	right := 100 * float64(c.Right)
	s := Scores{Precision: right / float64(max(c.Found, 1)), Recall: 100, F1: 2 * right / float64(c.Found+c.Gold)}
	if c.Gold > 0 {
		s.Recall = right / float64(c.Gold)
	}
	return s
}
