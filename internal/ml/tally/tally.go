// Package tally counts findings against labels, and scores them.
package tally

import "fmt"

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

// Find counts a finding. Its label, if it has one, is counted apart.
func (c *Counts) Find(right bool) {
	if c.Found++; right {
		c.Right++
	}
}

// Judge counts one thing, which may be found, labelled, both or neither.
func (c *Counts) Judge(found, labelled bool) {
	if labelled {
		c.Gold++
	}
	if found {
		c.Find(labelled)
	}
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

// Cells returns precision, recall and F1 as three cells of a Markdown table.
func (c Counts) Cells() string {
	return Percent(c.Right, c.Found) + " | " + Percent(c.Right, c.Gold) + " | " + Percent(2*c.Right, c.Found+c.Gold)
}

// Percent writes a share to one decimal, and a dash for a share of nothing.
func Percent(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f", 100*float64(part)/float64(whole))
}
